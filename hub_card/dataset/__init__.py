"""The builder of the Chinese-Uyghur pairs dataset."""

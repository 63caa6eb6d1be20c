"""Rules over plain Chinese and Uyghur strings. Nothing here imports torch."""

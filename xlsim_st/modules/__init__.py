"""The paper's parts as sentence-transformers modules."""

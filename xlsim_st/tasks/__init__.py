"""Check, search, mine and align, as functions over plain strings."""

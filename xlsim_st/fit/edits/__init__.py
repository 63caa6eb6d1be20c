"""Generators of negations, opposites and changed numbers, for training."""

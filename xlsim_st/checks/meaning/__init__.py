"""The learnt check: whether two sides say the same thing, and which words do not."""

"""Reads the quantities of a Chinese text and of a Uyghur one, and compares them."""

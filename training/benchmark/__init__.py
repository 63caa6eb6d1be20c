"""Measures the models beside LaBSE."""

"""Trains the shipped judges."""

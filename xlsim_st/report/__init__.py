"""Findings drawn for people and for CI."""

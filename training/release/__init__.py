"""Trains the shipped models."""

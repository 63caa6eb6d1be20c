"""The endpoints for programs, a file for each protocol."""

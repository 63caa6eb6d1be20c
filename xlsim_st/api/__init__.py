"""The public functions: each opens a model and runs a task."""

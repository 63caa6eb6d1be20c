"""Training: losses, the trainer and evaluators. Needs the `train` extra."""

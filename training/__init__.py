"""Building the dataset and the models, measuring them and publishing them. Not installed."""

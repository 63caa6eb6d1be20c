"""Publishing the models and the dataset to the Hugging Face Hub."""

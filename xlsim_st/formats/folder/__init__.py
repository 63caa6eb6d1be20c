"""A folder of catalogues, or two, in one run."""

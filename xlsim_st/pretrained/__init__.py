"""The shipped models: assembling, loading and exporting them."""

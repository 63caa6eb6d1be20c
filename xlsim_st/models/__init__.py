"""The shipped models: assembling, the cache and exports."""

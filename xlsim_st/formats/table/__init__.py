"""Named columns, whichever file they come from."""

"""An index on disk: its rows, their words and their vectors. It embeds nothing."""

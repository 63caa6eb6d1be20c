"""The judge: a small network that compares the token states of two sentences and scores every word."""

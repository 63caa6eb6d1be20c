"""Training the judge, from nothing or further on a user's pairs."""

"""HTTP: the API, and the review page."""

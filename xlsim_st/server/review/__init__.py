"""The review page's side of the server: a reviser's files, findings and decisions."""

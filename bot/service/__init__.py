"""Use cases. Each is a plain function of a `Store`, and runs as one transaction."""

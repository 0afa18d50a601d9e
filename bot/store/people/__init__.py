"""A person's preferences, and their data."""

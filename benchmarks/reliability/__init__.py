"""The real process under load, with a large database, and under kills. Needs Linux."""

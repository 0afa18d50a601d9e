"""All SQL. Use cases see it as a `Store`, inside one transaction."""

"""Reviews, hints and puzzles. The chat process may import `findings`, `library` and `sight`."""

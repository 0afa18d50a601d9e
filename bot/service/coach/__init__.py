"""Use cases for learning: reviews, hints and puzzles."""

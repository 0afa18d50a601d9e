"""The words and scenes of reviews, hints and puzzles."""

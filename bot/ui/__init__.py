"""Game state to words and scenes: all that players read is written here."""

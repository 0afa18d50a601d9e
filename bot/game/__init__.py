"""The rules: pure, immutable, with no I/O and no notion of now."""

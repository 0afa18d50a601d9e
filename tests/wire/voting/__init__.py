"""A whole channel that votes, on the stand-in."""

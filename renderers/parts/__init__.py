"""The parts of a board's picture, and where each view puts them."""

"""Finding an opponent: challenges, pairing, rematches and blocks."""

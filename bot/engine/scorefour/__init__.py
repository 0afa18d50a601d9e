"""Two-player Score Four on bitboards, compiled with Numba."""

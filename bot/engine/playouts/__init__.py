"""The top level in 3T and with three players: playouts, and exact search near the end."""

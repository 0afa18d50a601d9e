"""qubic-bot: three-dimensional tic-tac-toe for Discord."""

"""What `qubic-bot run` puts around the bot: the connection, its pulse, backups and metrics."""

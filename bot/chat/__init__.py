"""Discord: commands, buttons and delivery. Nothing below this package imports discord."""

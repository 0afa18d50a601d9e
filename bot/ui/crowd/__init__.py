"""The words, buttons and picture of a game that a channel plays by vote."""

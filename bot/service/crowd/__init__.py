"""The crowd: a whole channel plays the computer, or one of its members, by vote."""

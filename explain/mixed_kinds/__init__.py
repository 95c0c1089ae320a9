"""The exercise kinds that draw on more than one game."""

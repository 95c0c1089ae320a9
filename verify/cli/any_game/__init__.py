"""The commands and options that every game has. Nothing here names a game."""

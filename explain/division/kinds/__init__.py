"""The exercise kinds that need no game's rules."""

"""The exercise kinds that draw on several games. Each game's part is in that game's folder."""

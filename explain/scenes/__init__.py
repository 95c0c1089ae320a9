"""Pictures of play, with their alternative texts."""

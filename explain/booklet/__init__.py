"""What the games' rule booklets share."""

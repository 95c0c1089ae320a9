"""What the games' practice tables share."""

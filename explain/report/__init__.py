"""What the games' chapters in the verification report share."""

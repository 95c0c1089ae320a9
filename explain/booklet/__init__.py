"""What the games' rule booklets share."""

PLAYERS = 3
"""How many a booklet is for, unless the user says."""
FORMATS = ("html", "pdf")

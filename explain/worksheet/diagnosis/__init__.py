"""The diagnostic test: its pool of sums, the shortest choice among them, and its sheets."""

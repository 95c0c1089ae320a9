"""Endgames with one winning move, for exercises, booklets and the practice table."""

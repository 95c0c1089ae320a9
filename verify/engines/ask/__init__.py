"""Answers an author's own question about every game: its language, its meaning and its search."""

"""Bokmål and nynorsk: the texts, their grammar, and how numbers are written."""

"""Compiled play with hidden hands: whole games, deals of the unseen cards, and looking ahead."""

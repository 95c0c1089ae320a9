"""Enumerates and solves any turn-taking game, one state at a time."""

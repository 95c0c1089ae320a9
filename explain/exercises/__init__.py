"""The exercise kinds, one file a family."""

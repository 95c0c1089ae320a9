"""The exercise kinds about Delkonge."""

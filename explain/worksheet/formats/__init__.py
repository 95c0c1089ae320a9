"""The files that a class set can be written as, one module for each format."""

"""How many states can play reach? Counts, and models for other checkers."""

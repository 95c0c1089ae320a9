"""The practice tables: one offline page for each game."""

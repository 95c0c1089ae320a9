"""What happens at a table? Players, samples of games, and what each reading is worth."""

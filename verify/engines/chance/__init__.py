"""Games with dice, drawn cards or scores: whether they end, and what each seat can secure."""

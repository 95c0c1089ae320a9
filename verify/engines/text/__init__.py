"""Questions a rule text in logic: its readings, its gaps, and whether play follows it."""

"""What should I play? Advice for a player who sees one hand and the cards played."""

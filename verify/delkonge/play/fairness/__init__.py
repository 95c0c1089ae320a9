"""Is the game fair? Each seat's chance, and the variants that even the seats out."""

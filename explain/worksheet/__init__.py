"""Class sets: what is asked for, its code, its exercises and its pages."""

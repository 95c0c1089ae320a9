"""Marks a class's answers: reads them, finds signs of misconceptions, and follows them up."""

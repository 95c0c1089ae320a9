"""Delkonge: answer the card on the table with a divisor or a multiple."""

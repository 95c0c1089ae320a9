"""Asks Z3: queries, the terms that they are built from, induction, and settling a rule text."""

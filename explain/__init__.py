"""Booklets and exercises, made from what `verify` proved."""

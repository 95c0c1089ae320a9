"""Kongens gull: share the gold, and push your luck."""

"""The rule booklets, as data."""

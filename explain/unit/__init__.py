"""Teaching units: some weeks of lessons, each with its plan, sheets and key, and then a test."""

YEARS = (4, 6, 8)
"""Those that have a ready-made unit."""
FORMATS = ("html", "pdf", "docx", "json")

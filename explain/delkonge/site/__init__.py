"""Delkonge's parts of the site: its lesson plan, and its chapter of the report."""

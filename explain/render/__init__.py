"""Turns documents into pages, HTML, PDF and PNG."""

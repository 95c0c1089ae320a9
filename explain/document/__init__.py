"""Booklets and handouts as data, apart from any file format."""

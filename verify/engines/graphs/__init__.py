"""Lays out small game graphs, and writes them as DOT, GraphML and SVG."""

"""Seeded samples with their intervals, on this machine or on a cluster."""

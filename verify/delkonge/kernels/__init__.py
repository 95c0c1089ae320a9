"""Compiled searches. They hold no rules, and get every move from tables."""

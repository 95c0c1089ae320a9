"""Compiled solvers. They hold no rules, and get every division from tables."""

"""Runs jobs under limits: in this process, or in others that can be killed at a limit."""

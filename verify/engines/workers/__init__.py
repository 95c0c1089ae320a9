"""Runs work in other processes, so that it can be killed at a limit."""

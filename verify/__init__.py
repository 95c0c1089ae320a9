"""Regelvakt's model checker."""

"""Operators for random variables and statistics."""

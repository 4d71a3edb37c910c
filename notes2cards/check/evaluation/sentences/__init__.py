"""Operators for sentences of a fixed form."""

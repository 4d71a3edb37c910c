"""Readers turn the text of one note into a `Document`."""

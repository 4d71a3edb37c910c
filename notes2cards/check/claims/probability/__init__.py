"""Claims about random variables and statistics."""

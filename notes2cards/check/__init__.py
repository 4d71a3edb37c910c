"""The checker: from a `Document` to findings about its mathematics."""

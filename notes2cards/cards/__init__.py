"""Which parts of a `Document` become cards, their fronts and their identity."""

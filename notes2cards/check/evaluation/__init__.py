"""From expressions to numbers, and from numbers to verdicts."""

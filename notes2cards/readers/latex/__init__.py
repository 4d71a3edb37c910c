"""LaTeX notes to the IR."""

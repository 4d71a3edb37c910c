"""Claims about sentences of a fixed form."""

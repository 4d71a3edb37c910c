"""The Lint stage: warnings about notation, on the same trees as the claims."""

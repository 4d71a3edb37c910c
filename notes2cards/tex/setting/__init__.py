"""The steps by which `tex.mathjax` rewrites a formula, each on a list of tokens."""

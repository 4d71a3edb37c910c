"""From the TeX of a formula to chains of expressions."""

"""Sums, limits, derivatives and integrals, evaluated numerically."""

"""Operators for differential equations, series, inequalities, sets, arrays and units."""

"""Claims about differential equations, series, inequalities, sets, arrays and units."""

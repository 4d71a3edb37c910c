"""Cards written for other tools."""

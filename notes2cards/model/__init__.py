"""The IR that readers produce and that cards, checks and writers consume."""

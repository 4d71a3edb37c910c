"""Writers turn cards into decks and pages, and findings into reports."""

"""Pictures and diagrams, as files that Anki can show."""

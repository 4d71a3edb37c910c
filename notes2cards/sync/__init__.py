"""Keeping a running Anki in step with the notes, through the AnkiConnect add-on."""

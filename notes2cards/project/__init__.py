"""A folder of notes: its root, settings, files, cache and ledger, and the pipeline over them."""

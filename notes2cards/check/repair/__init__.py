"""The Repair stage: the single edits that make a refuted claim true."""

"""The Verify stage: from a claim to a verdict."""

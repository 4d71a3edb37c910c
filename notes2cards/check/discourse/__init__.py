"""The Annotate stage: from a document to scopes, with what the prose says about each formula."""

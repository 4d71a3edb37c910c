"""The Bind stage: the definitions that are in force at each chain of a scope."""

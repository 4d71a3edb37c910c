"""The live page: a server on loopback, and a run of the pipeline at each save."""

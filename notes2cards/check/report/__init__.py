"""The Report stage: the severity, location and message of a refuted claim."""

"""Failures that the user can put right, and the limits that cause some of them."""

from pathlib import Path

MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 60
"""Groups, environments, quotes and lists inside one another."""
MAX_MACRO_DEPTH = 100
MAX_MACRO_GROWTH = 1_000_000
"""Characters that one use of a macro may expand to."""
MAX_INCLUDE_DEPTH = 16
r"""`\input`s or embeds inside one another."""


class UserError(Exception):
    """Stops the run. The message names the file, the cause and what to do."""


class UnreadableFileError(UserError):
    """`cause` completes a sentence whose subject is the file."""

    def __init__(self, file: Path, cause: str) -> None:
        super().__init__(file, cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.args[0]} {self.cause}"


class IncompleteRunError(UserError):
    """The run finished, but without some of its notes. `result` is its result for the others."""

    def __init__(self, message: str, result: object = None) -> None:
        super().__init__(message)
        self.result = result

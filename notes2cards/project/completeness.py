"""Failing a run that has finished without reading all of its notes."""

from notes2cards.model.errors import IncompleteRunError
from notes2cards.model.findings import Diagnostic
from notes2cards.model.report import Notice, Report

INTERNAL_ERROR = "internal-error"
UNREADABLE_FILE = "unreadable-file"
TOO_DEEP = "too-deep"
MAX_LISTED_PATH_COUNT = 5


def is_read_failure(diagnostic: Diagnostic) -> bool:
    return diagnostic.loses_cards and diagnostic.code in (INTERNAL_ERROR, UNREADABLE_FILE, TOO_DEEP)


def require_no_internal_error(report: Report, result: object = None) -> None:
    """Raise `IncompleteRunError`, carrying `result`, if an internal error lost a note."""
    notices = [notice for notice in report.diagnostics if notice.rule == INTERNAL_ERROR]
    _raise_if_any(notices, "an internal error prevented reading", result)


def require_all_read(report: Report) -> None:
    """Raise `IncompleteRunError`, carrying `report`, if any file was not read in full."""
    _raise_if_any(report.read_failures, "the check is incomplete, as it could not read", report)


def _raise_if_any(notices: list[Notice], message: str, result: object) -> None:
    paths = list(dict.fromkeys(notice.excerpt.location.path for notice in notices))
    if paths:
        omitted_count = len(paths) - MAX_LISTED_PATH_COUNT
        suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
        listed_paths = ", ".join(paths[:MAX_LISTED_PATH_COUNT])
        raise IncompleteRunError(f"{message} {listed_paths}{suffix}", result)

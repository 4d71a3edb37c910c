"""Saving the ledgers of an assembled deck."""

import errno

from notes2cards.model.errors import UserError
from notes2cards.model.report import Notice, Report
from notes2cards.project.assembly import Deck, Part
from notes2cards.project.atomic import replacing
from notes2cards.project.checkouts import get_provenance, is_registered, save_checkout
from notes2cards.project.ledger import read_ledger
from notes2cards.project.notices import about_file
from notes2cards.project.root import LEDGER_FILE
from notes2cards.project.settings import SETTINGS_FILE
from notes2cards.project.shipped import save_shipped

_READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


def require_current(deck: Deck) -> None:
    """Refuse a deck that its ledgers, as they are on disk, do not account for."""
    for part in filter(_keeps_ledger, deck.parts):
        if not _is_saved(part):
            file = part.project.root / LEDGER_FILE
            raise UserError(
                f"{file} is {'out of date' if file.exists() else 'missing'}, and --locked forbids "
                "writing it. Run `notes2cards build` and commit that file"
            )


def save_ledgers(deck: Deck) -> list[str]:
    """Returns the paths of the ledgers that are new."""
    parts = [part for part in deck.parts if _keeps_ledger(part)]
    created = [part.project.shown(LEDGER_FILE) for part in parts if _save_ledger(part, deck.report)]
    for part in deck.parts:
        if part.project.top_deck not in part.shipped.decks:
            part.shipped.decks.append(part.project.top_deck)
        save_shipped(part.project.root, part.shipped)
    return created


def _save_ledger(part: Part, report: Report) -> bool:
    """Return whether the file was created."""
    project, ledger = part.project, part.ledger
    file, data, is_read_only = project.root / LEDGER_FILE, ledger.encode(), False
    before = file.read_bytes() if file.exists() else None
    report.diagnostics[:0] = _diagnose_copy(part)
    try:
        # CRLF line ends, or the shorter records of 0.1.0, are no reason to write.
        if data != before and not _is_saved(part):
            with replacing(file) as staged:
                staged.write(data)
    except OSError as error:
        if error.errno not in _READ_ONLY:
            raise UserError(f"cannot write {file}: {error.strerror}") from None
        is_read_only = True
        message = (
            f"the ledger cannot be written ({error.strerror}), so only builds on this machine "
            "will follow the cards that are edited or moved from now on"
        )
        report.diagnostics.insert(0, about_file("read-only", message, project.shown(LEDGER_FILE)))
    save_checkout(project.root, ledger.key, data, is_new=before is None, is_read_only=is_read_only)
    return before is None and not is_read_only


def _diagnose_copy(part: Part) -> list[Notice]:
    """Report, at the first build in a directory, each older project with which it shares cards."""
    if is_registered(part.project.root):
        return []
    notices = []
    for path, records in get_provenance(part.project.root, part.ledger.key).originals.items():
        if not records.keys().isdisjoint(part.ledger.records):
            message = (
                f"this project shares cards with the one at {path}, which keeps those that you "
                "rewrite or delete here. To share none, delete this ledger and set `name` in "
                f"{SETTINGS_FILE}. If this directory replaces that one, delete {path / LEDGER_FILE}"
            )
            notices.append(about_file("shared-cards", message, part.project.shown(LEDGER_FILE)))
    return notices


def _is_saved(part: Part) -> bool:
    return part.ledger.tidy and read_ledger(part.project.root / LEDGER_FILE) == part.ledger


def _keeps_ledger(part: Part) -> bool:
    return part.has_notes and bool(part.ledger.records)

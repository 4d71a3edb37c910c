"""Giving each card its id: the one that the ledger knows it by, or a new one."""

from collections.abc import Sequence

from msgspec import Struct

from notes2cards.cards.identity import generate_ids
from notes2cards.project.batch import Analyst, notes_beyond
from notes2cards.project.checkouts import get_legacy_key, get_provenance, read_backup
from notes2cards.project.discovery import Scope
from notes2cards.project.inheritance import Inheritance
from notes2cards.project.keys import compute_project_key
from notes2cards.project.ledger import Ledger, Record, read_ledger
from notes2cards.project.note import Needs, Note
from notes2cards.project.project import Project
from notes2cards.project.recognition import CardKey, Recognition, TokenReader, recognize_cards
from notes2cards.project.root import LEDGER_FILE


class Identities(Struct):
    """`ids` are by path, in the order of the drafts. No card was found for the `unclaimed`.

    `gone` are the ledger's files that no longer exist. An older project has the `inherited` ids.
    """

    ids: dict[str, list[str]]
    unclaimed: list[Record]
    gone: set[str]
    inherited: set[str]
    ledger: Ledger


def open_ledger(project: Project, scope: Scope) -> Ledger:
    """The project's ledger, with the ids of any ledger below or above it."""
    root = project.root
    ledger = _read_or_restore_ledger(project)
    others = [(root / path).parent for path in scope.ledgers if project.files.locate(path)]
    for folder in [*others, *root.parents]:
        if (folder / LEDGER_FILE).is_file() and (other := read_ledger(folder / LEDGER_FILE)):
            ledger.adopt(other, folder, root)
    return ledger


def identify(
    project: Project, ledger: Ledger, notes: Sequence[Note], scope: Scope | None = None
) -> Identities:
    """Return the ids for `notes`. Records of another project's cards may leave `ledger`.

    A card that has left `scope` is looked for in the rest of the project.
    """
    used_ids = set(ledger.records)
    inheritance = Inheritance(ledger, get_provenance(project.root, ledger.key))
    inheritance.drop_superseded_records()
    read = {note.path: note for note in notes if not note.exported}
    gone = project.files.gone({r.path for r in ledger.records.values()} - read.keys(), read)
    recognition = _recognize_in_project(project, ledger, inheritance, read, gone, scope)
    inheritance.apply(recognition, gone | {path for path in read if read[path].read_cleanly})

    def is_available(card_id: str, fingerprint: str) -> bool:
        return not (card_id in used_ids or inheritance.is_used_for_other_text(card_id, fingerprint))

    known, ids = recognition.ids, dict[str, list[str]]()
    new_cards = {note.path: new for note in notes if (new := _list_new_cards(note, known))}
    if new_cards and (legacy_key := get_legacy_key(project.root)):
        from notes2cards.project.legacy_ids import recover_legacy_ids

        known |= recover_legacy_ids(project, legacy_key, new_cards, used_ids)
        used_ids.update(known.values())
    for note in notes:
        new = _list_new_cards(note, known)
        new_ids = generate_ids(ledger.key, note.path, new, is_available)
        known.update(zip([(note.path, fingerprint) for fingerprint in new], new_ids, strict=True))
        ids[note.path] = [d.exported_id or known[note.path, d.fingerprint] for d in note.drafts]
    return Identities(ids, recognition.unclaimed, gone, set(inheritance.original_records), ledger)


def _read_or_restore_ledger(project: Project) -> Ledger:
    ledger, backup = read_ledger(project.root / LEDGER_FILE), read_backup(project.root)
    if ledger is None:
        ledger = backup or Ledger(compute_project_key(project), project.top_deck)
        if project.settings.name not in ("", ledger.key):
            return Ledger(project.settings.name, project.top_deck)
    elif backup and backup.key == ledger.key:
        backup.merge(ledger.records.values())
        return backup
    return ledger


def _recognize_in_project(
    project: Project,
    ledger: Ledger,
    inheritance: Inheritance,
    read: dict[str, Note],
    gone: set[str],
    scope: Scope | None,
) -> Recognition:
    """Recognise the cards of `read`, adding to it the other notes on which the result depends."""
    others = {record.path for record in ledger.records.values()} - read.keys() - gone
    selected = set(filter(project.exclusions.is_selected, others))
    tokens = TokenReader(project)
    while True:
        result = recognize_cards(tokens, ledger, read, gone, others - selected)
        # Only the file where a card was last seen can tell a move from a copy.
        if unread := sorted(result.consulted_paths & selected - read.keys()):
            more = Analyst(project, Needs(check=False)).notes(unread)
        elif scope and (
            any(scope.holds(record.path) and not record.removed for record in result.unclaimed)
            or inheritance.needs_whole_project(result)
        ):
            more, scope = notes_beyond(project, scope), None
        else:
            more = []
        if not more:
            return result
        read |= {note.path: note for note in more}


def _list_new_cards(note: Note, known: dict[CardKey, str]) -> list[str]:
    fingerprints = [draft.fingerprint for draft in note.drafts if not draft.exported_id]
    return [fingerprint for fingerprint in fingerprints if (note.path, fingerprint) not in known]

"""What differs between the notes and Anki."""

from collections.abc import Iterable, Iterator
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from notes2cards.model.entry import Entry
from notes2cards.project.assembly import Deck, Part
from notes2cards.project.ledger import Record
from notes2cards.project.placement import OWN_TAGS, full_deck
from notes2cards.sync.client import Client
from notes2cards.sync.note_types import read_note_types
from notes2cards.sync.repositioning import Repositioning, select_repositionings
from notes2cards.writers.note_type import REQUIRED_FIELD_NAMES, Model, get_field_values

REMOVED_TAG = OWN_TAGS + "removed"
SUSPENDED_TAG = OWN_TAGS + "suspended"
"""Marks a suspension as ours, and so as ours to lift."""
_NOTES_PER_REQUEST = 2000


class AnkiNote(Struct):
    key: str
    note_id: int
    cards: list[int]
    fields: dict[str, str]
    tags: list[str]

    def has(self, tag: str) -> bool:
        return any(own.casefold() == tag for own in self.tags)


class Update(Struct):
    note: AnkiNote
    entry: Entry
    fields: dict[str, str]
    add_tags: list[str]
    remove_tags: list[str]


class Plan(Struct):
    """`withdrawn` is what `Shipped.withdrawn` becomes for these cards once it is carried out.

    `detached` are in Anki, but the user has changed their note type or key.
    """

    add: list[Entry] = []
    update: list[Update] = []
    move: list[tuple[AnkiNote, Entry]] = []
    restore: list[AnkiNote] = []
    suspend: list[tuple[AnkiNote, Record]] = []
    reposition: list[Repositioning] = []
    detached: list[Entry] = []
    withdrawn: dict[str, set[str]] = {}
    note_types: list[Model] = []
    notes: dict[str, AnkiNote] = {}
    unchanged: int = 0


def make_plan(deck: Deck, client: Client) -> Plan:
    """Only notes whose key the project's ledger or its cards hold are ever part of it."""
    notes = read_notes(client)
    plan = Plan(note_types=read_note_types(client), notes=notes)
    records = {key: (part, r) for part in deck.parts for key, r in part.ledger.records.items()}
    may_move: list[tuple[AnkiNote, Entry, set[str]]] = []
    for entry in deck.entries:
        if (note := notes.get(entry.id)) is None:
            plan.add.append(entry)
            continue
        part, record = records.get(entry.id, (None, None))
        tags = decks = withdrawn = set[str]()
        if part and record:
            own = _folded([entry.deck, *entry.tags])
            withdrawn = part.shipped.withdrawn.get(entry.id, set()) - own
            tags = _folded(record.tags) - withdrawn - _folded(entry.tags)
            decks = _decks_given(part, record) - withdrawn - {_fold(entry.deck)}
        plan.withdrawn[entry.id] = withdrawn | tags
        if update := _update(note, entry, tags):
            plan.update.append(update)
        if note.has(SUSPENDED_TAG) or (part and entry.id in part.shipped.suspended):
            plan.restore.append(note)
        if decks:
            may_move.append((note, entry, decks))
    _plan_moves(plan, may_move, client)
    _plan_repositionings(plan, deck, client)
    _exclude_detached(plan, deck, client)
    for key in deck.removed_ids():
        (part, record), note = records[key], notes.get(key)
        # A card that bears the tag was dealt with, even if the user has since unsuspended it.
        if note and not note.has(REMOVED_TAG) and part.scope.holds(record.path):
            plan.suspend.append((note, record))
    touched = [*(u.note for u in plan.update), *(note for note, _ in plan.move), *plan.restore]
    touched_ids = {note.key for note in touched} | {item.entry.id for item in plan.reposition}
    plan.unchanged = len(deck.entries) - len(plan.add) - len(plan.detached) - len(touched_ids)
    return plan


def read_notes(client: Client) -> dict[str, AnkiNote]:
    """Our notes by key. Of a note and the user's copy of it, the older is ours."""
    ids = sorted(client.ask("findNotes", query='"Key:re:^[0-9a-f]{16}$"'))
    notes: dict[str, AnkiNote] = {}
    for info in _read_note_infos(ids, client):
        if note := _as_note(info):
            notes.setdefault(note.key, note)
    return notes


def stale_fields(note: AnkiNote, entry: Entry) -> dict[str, str]:
    """Return the fields of `entry` that `note` lacks. Anki stores text in NFC by default."""
    return {
        name: value
        for name, value in zip(REQUIRED_FIELD_NAMES, get_field_values(entry), strict=True)
        if normalize("NFC", note.fields[name]) != normalize("NFC", value)
    }


def _read_note_infos(ids: list[int], client: Client) -> Iterator[dict[str, Any]]:
    """Yield AnkiConnect's description of each of the notes `ids` that exists."""
    for start in range(0, len(ids), _NOTES_PER_REQUEST):
        batch = ids[start : start + _NOTES_PER_REQUEST]
        yield from filter(None, client.ask("notesInfo", notes=batch))


def _as_note(info: dict[str, Any]) -> AnkiNote | None:
    fields = {name: field["value"] for name, field in info["fields"].items()}
    if not fields.keys() >= set(REQUIRED_FIELD_NAMES):
        return None
    return AnkiNote(fields["Key"], info["noteId"], info["cards"], fields, info["tags"])


def _update(note: AnkiNote, entry: Entry, given: set[str]) -> Update | None:
    wanted = _folded(entry.tags)
    stale = [
        tag
        for tag in note.tags
        if (name := _fold(tag)) not in wanted and (name in given or name.startswith(OWN_TAGS))
    ]
    # Anki removes a tag's children with it, so those that should stay are added again.
    families = tuple(_fold(tag) + "::" for tag in stale)
    kept = [tag for tag in note.tags if tag not in stale]
    present = {name for name in _folded(kept) if not name.startswith(families)}
    missing = [tag for tag in dict.fromkeys([*kept, *entry.tags]) if _fold(tag) not in present]
    fields = stale_fields(note, entry)
    return Update(note, entry, fields, missing, stale) if fields or missing or stale else None


def _decks_given(part: Part, record: Record) -> set[str]:
    tops = {part.ledger.deck, part.project.top_deck, *part.shipped.decks}
    return _folded(full_deck(top, deck) for top in tops for deck in record.decks)


def _plan_moves(
    plan: Plan, candidates: list[tuple[AnkiNote, Entry, set[str]]], client: Client
) -> None:
    """A card in any deck but one that we gave it earlier was refiled by the user."""
    if not candidates:
        return
    decks = client.ask("getDecks", cards=[card for note, _, _ in candidates for card in note.cards])
    deck_of = {card: _fold(name) for name, cards in decks.items() for card in cards}
    for note, entry, earlier in candidates:
        present = {deck_of.get(card) for card in note.cards}
        if present and present <= earlier:
            plan.move.append((note, entry))
        # A card that is elsewhere may be in a filtered deck, and come back to an earlier one.
        if present <= earlier | {_fold(entry.deck)}:
            plan.withdrawn[entry.id] |= earlier


def _plan_repositionings(plan: Plan, deck: Deck, client: Client) -> None:
    histories = {key: h for part in deck.parts for key, h in part.shipped.positions.items()}
    candidates = [
        Repositioning(card_id, entry, earlier_positions)
        for entry in deck.entries
        if (earlier_positions := histories[entry.id][:-1]) and entry.id in plan.notes
        for card_id in plan.notes[entry.id].cards
    ]
    plan.reposition = select_repositionings(candidates, client)


def _exclude_detached(plan: Plan, deck: Deck, client: Client) -> None:
    """Importing the guid of a note that has another type would merge the two note types."""
    known_ids = {key: id_ for part in deck.parts for key, id_ in part.shipped.note_ids.items()}
    missing_ids = {known_ids[entry.id] for entry in plan.add if entry.id in known_ids}
    missing_ids -= {note.note_id for note in plan.notes.values()}
    existing_ids = {info["noteId"] for info in _read_note_infos(sorted(missing_ids), client)}
    plan.detached = [entry for entry in plan.add if known_ids.get(entry.id) in existing_ids]
    plan.add = [entry for entry in plan.add if known_ids.get(entry.id) not in existing_ids]


def _folded(names: Iterable[str]) -> set[str]:
    return set(map(_fold, names))


def _fold(name: str) -> str:
    """Return the form in which Anki compares a tag or deck `name`."""
    return normalize("NFC", name).casefold()

"""Carrying out a plan. The steps are ordered so that a second run finishes an interrupted one."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable

from notes2cards.model.entry import Entry
from notes2cards.model.errors import UserError
from notes2cards.project.assembly import Deck
from notes2cards.project.shipped import save_shipped
from notes2cards.sync.client import Action, Client, RefusedError
from notes2cards.sync.importing import Importer, upload_media
from notes2cards.sync.plan import (
    REMOVED_TAG,
    SUSPENDED_TAG,
    AnkiNote,
    Plan,
    Update,
    read_notes,
    stale_fields,
)
from notes2cards.sync.repositioning import Repositioning
from notes2cards.writers import note_type

_UPDATES_PER_REQUEST = 200
_LONGEST_WAIT = 5


def apply_plan(
    plan: Plan, deck: Deck, client: Client, on_dialog: Callable[[], None] | None = None
) -> None:
    """With `on_dialog`, new cards go through Anki's import dialog: see `Importer`."""
    if plan.restore:
        client.ask("unsuspend", cards=_cards(plan.restore))
        _remember(deck, lifted=plan.restore)
    if plan.update:
        _update(plan.update, client)
    by_deck: dict[str, list[int]] = defaultdict(list)
    for note, entry in plan.move:
        by_deck[entry.deck] += note.cards
    for name, cards in by_deck.items():
        client.ask("changeDeck", cards=cards, deck=name)
    if plan.suspend:
        _suspend([note for note, _ in plan.suspend], deck, client)
    _reposition(plan.reposition, client)
    _restyle(plan.note_types, deck, client)
    for part in deck.parts:
        known = part.shipped.withdrawn | plan.withdrawn
        part.shipped.withdrawn = {key: names for key, names in known.items() if names}
    _remember(deck)
    # The import is last, as an open Browse window or a cancelled dialog stops only that step.
    if plan.add:
        model = plan.note_types[-1] if plan.note_types else None
        Importer(client, model, on_dialog).add_notes(plan.add)
    written = [*plan.add, *(update.entry for update in plan.update)]
    notes = read_notes(client) if written else plan.notes
    _confirm(written, notes)
    _record_delivery(deck, notes)


def _update(updates: list[Update], client: Client) -> None:
    upload_media([update.entry for update in updates if update.fields], client)
    # A note saved before its timestamp would be replaced, tags and all, by the next import.
    ahead = max(update.entry.stamp for update in updates) - time.time()
    time.sleep(min(max(ahead, 0), _LONGEST_WAIT))
    for start in range(0, len(updates), _UPDATES_PER_REQUEST):
        batch = updates[start : start + _UPDATES_PER_REQUEST]
        client.ask_each([action for update in batch for action in _actions(update)])


def _actions(update: Update) -> Iterable[Action]:
    note = update.note.note_id
    if update.fields:
        yield "updateNoteFields", {"note": {"id": note, "fields": update.fields}}
    if update.remove_tags:
        yield "removeTags", {"notes": [note], "tags": " ".join(update.remove_tags)}
    if update.add_tags:
        yield "addTags", {"notes": [note], "tags": " ".join(update.add_tags)}


def _suspend(notes: list[AnkiNote], deck: Deck, client: Client) -> None:
    cards = _cards(notes)
    suspended = dict(zip(cards, client.ask("areSuspended", cards=cards), strict=True))
    if active := [note for note in notes if not all(suspended[card] for card in note.cards)]:
        client.ask("addTags", notes=[note.note_id for note in active], tags=SUSPENDED_TAG)
        _remember(deck, suspended=active)
        client.ask("suspend", cards=_cards(active))
    client.ask("addTags", notes=[note.note_id for note in notes], tags=REMOVED_TAG)


def _reposition(items: list[Repositioning], client: Client) -> None:
    actions: list[Action] = [
        (
            "setSpecificValueOfCard",
            {"card": item.card_id, "keys": ["due"], "newValues": [item.entry.position]},
        )
        for item in items
    ]
    for start in range(0, len(actions), _UPDATES_PER_REQUEST):
        # This action reports a failure in its result.
        for result in client.ask_each(actions[start : start + _UPDATES_PER_REQUEST]):
            if result != [True]:
                raise RefusedError("setSpecificValueOfCard", str(result))


def _restyle(models: list[note_type.Model], deck: Deck, client: Client) -> None:
    """After an upgrade, bring the new look. Until then the user's own styling stands."""
    last = max(part.shipped.style_stamp for part in deck.parts)
    for model in models:
        # A first sync goes by the note type's modification time, as an import does.
        if (last or model["mod"]) < note_type.STYLE_STAMP:
            name, css = model["name"], note_type.style_sheet()
            sides = {"Front": note_type.FRONT_TEMPLATE, "Back": note_type.BACK_TEMPLATE}
            templates = {note_type.TEMPLATE_NAME: sides}
            client.ask("updateModelTemplates", model={"name": name, "templates": templates})
            client.ask("updateModelStyling", model={"name": name, "css": css})
    for part in deck.parts:
        part.shipped.style_stamp = max(last, note_type.STYLE_STAMP)


def _record_delivery(deck: Deck, notes: dict[str, AnkiNote]) -> None:
    """Record that `notes` have the text and the position of their entries."""
    for part in deck.parts:
        shipped = part.shipped
        for key in shipped.positions.keys() & deck.shown_paths.keys() & notes.keys():
            shipped.corrections.pop(key, None)
            shipped.positions[key] = shipped.positions[key][-1:]
            shipped.note_ids[key] = notes[key].note_id
    _remember(deck)


def _remember(
    deck: Deck, suspended: Iterable[AnkiNote] = (), lifted: Iterable[AnkiNote] = ()
) -> None:
    """An import wipes our tags, and skips a note that was saved as late as its timestamp."""
    for part in deck.parts:
        shipped = part.shipped
        shipped.suspended |= {note.key for note in suspended if note.key in part.ledger.records}
        shipped.suspended -= {note.key for note in lifted}
        shipped.synced = int(time.time())
        save_shipped(part.project.root, shipped)


def _confirm(entries: list[Entry], notes: dict[str, AnkiNote]) -> None:
    """AnkiConnect reports success even where Anki passed a note over."""
    if missed := [e for e in entries if e.id not in notes or stale_fields(notes[e.id], e)]:
        where = missed[0].location
        raise UserError(
            f"Anki did not take {len(missed)} of the cards, such as the one at {where.path}:"
            f"{where.line}. Close Anki's Browse and Edit windows, and sync again"
        )


def _cards(notes: Iterable[AnkiNote]) -> list[int]:
    return [card for note in notes for card in note.cards]

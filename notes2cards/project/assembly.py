"""From the notes that the user named to cards with ids, decks and timestamps."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

from msgspec import Struct, field

from notes2cards.model.entry import Entry, Export
from notes2cards.model.errors import UserError
from notes2cards.model.report import Report, SkipNotice
from notes2cards.project.batch import Analyst, Progress
from notes2cards.project.cache import usable_cache
from notes2cards.project.decks import Decks
from notes2cards.project.discovery import Scope, discover
from notes2cards.project.identify import identify, open_ledger
from notes2cards.project.ledger import Ledger
from notes2cards.project.note import Needs, Note
from notes2cards.project.notices import add_to_report, ledgers_below, repeated_labels, skipped_in
from notes2cards.project.ordering import DocumentOrder
from notes2cards.project.placement import full_deck
from notes2cards.project.positions import PositionAllocator
from notes2cards.project.project import Project, Request
from notes2cards.project.removal import sort_out
from notes2cards.project.root import group_by_root
from notes2cards.project.settings import SETTINGS_FILE
from notes2cards.project.shipped import NO_POSITION, Shipped, load_shipped, one_build_at_a_time
from notes2cards.project.stamping import Changes, Stamper, StampPolicy
from notes2cards.temporary import create_temporary_directory

_DEFAULT_POLICY = StampPolicy()


class Part(Struct):
    """One project's share of a deck. `ledger` is up to date, but not yet saved.

    Without `has_notes`, as where only our own export was read, the ledger is to be left alone.
    """

    project: Project
    scope: Scope
    ledger: Ledger
    shipped: Shipped
    has_notes: bool


class Deck(Struct):
    """The paths of `entries` count from their project's root; those in `report` from here."""

    parts: list[Part] = []
    entries: list[Entry] = []
    shown_paths: dict[str, str] = {}
    """The path of each entry from the current folder, by id."""
    skipped: list[SkipNotice] = []
    report: Report = field(default_factory=Report)
    changes: Changes = field(default_factory=Changes)
    left_out: int = 0
    """Flagged cards that the settings keep out of the deck."""
    has_derived_decks: bool = False

    def place(self, entry: Entry) -> str:
        return f"{self.shown_paths[entry.id]}:{entry.location.line}"

    def removed_ids(self) -> list[str]:
        """Every card that the ledgers saw go, now or earlier, and that has not come back."""
        records = [record for part in self.parts for record in part.ledger.records.values()]
        return sorted(r.id for r in records if r.removed and r.id not in self.shown_paths)

    def export(self, target: Path) -> Export:
        project = self.parts[0].project
        prefixes = tuple(part.project.shown("") for part in self.parts)
        findings = self.report.findings
        return Export(project.top_deck, self.entries, project.root, target, findings, prefixes)


@contextmanager
def assemble(
    request: Request,
    needs: Needs,
    *,
    to_save: bool = False,
    policy: StampPolicy = _DEFAULT_POLICY,
    progress: Progress | None = None,
) -> Iterator[Deck]:
    """The cards, whose pictures last until the block ends. Nothing is written into the notes.

    With `to_save` no other build of these projects runs meanwhile, and timestamps and positions are
    fit for Anki.
    """
    deck, groups = Deck(), group_by_root(request.paths)
    with ExitStack() as stack:
        media_folder = None
        if needs.fields and not (request.cache and usable_cache()):
            media_folder = stack.enter_context(create_temporary_directory())
        for root in sorted(groups) if to_save else ():
            stack.enter_context(one_build_at_a_time(root))
        for root, places in groups.items():
            project = Project(root, request)
            scope = discover(project, places)
            ledger = open_ledger(project, scope)
            notes = Analyst(project, needs, media_folder).notes_in(scope, progress)
            has_notes = any(not note.exported for note in notes) or bool(scope.folders)
            shipped = load_shipped(root) if to_save else Shipped()
            _add_part(
                deck, Part(project, scope, ledger, shipped, has_notes), notes, policy, to_save
            )
        yield deck


def _add_part(
    deck: Deck, part: Part, notes: list[Note], policy: StampPolicy, to_save: bool
) -> None:
    project, scope = part.project, part.scope
    identities = identify(project, part.ledger, notes, scope)
    _require_own_ids(deck, project, [identities.ids[n.path] for n in notes if not n.exported])
    deck.parts.append(part)
    stamper = Stamper(part.ledger, part.shipped, deck.changes, policy)
    decks, order = Decks(project, scope, notes), DocumentOrder(project)
    cards = order.sort_cards(notes, identities.ids)
    deck_names = [decks.of(card.note, card.draft) for card in cards]
    positions: dict[str, int] = {}
    if to_save:
        allocator = PositionAllocator(project, order, part.ledger, part.shipped)
        positions = allocator.assign_positions(cards, deck_names, scope, policy.can_reposition)
    export_times = {note.path: _modified(project, note.path) for note in notes if note.exported}
    for card, name in zip(cards, deck_names, strict=True):
        card_id, note, draft = card.id, card.note, card.draft
        position = positions.get(card_id, NO_POSITION)
        if note.exported:
            stamp = stamper.stamp_exported(card_id, draft, name, export_times[note.path])
        else:
            stamp = stamper.stamp(card_id, draft, name, position)
        if draft.flagged and not project.settings.export_flagged:
            deck.left_out += 1
        elif card_id not in deck.shown_paths:
            deck.shown_paths[card_id] = project.shown(note.path)
            full_name = full_deck(project.top_deck, name)
            deck.entries.append(draft.entry(card_id, full_name, stamp, position))
    removed, hidden = sort_out(project, scope, notes, identities)
    for record in removed:
        stamper.remove(record)
    deck.changes.hidden += [record.id for record in hidden]
    deck.changes.hidden_in += sorted({project.shown(record.path) for record in hidden})
    deck.has_derived_decks |= bool(decks.mixed_courses)
    deck.skipped += skipped_in(project, notes)
    add_to_report(deck.report, project, scope, notes, identities.ids)
    deck.report.diagnostics += [*repeated_labels(project, notes), *ledgers_below(project, scope)]


def _require_own_ids(deck: Deck, project: Project, ids: list[list[str]]) -> None:
    taken = deck.shown_paths.keys() & chain.from_iterable(ids) if deck.parts else set()
    for other in deck.parts:
        if not taken.isdisjoint(other.ledger.records):
            raise UserError(
                f"the cards of {project.root} would overwrite those of {other.project.root}. Give "
                f"one of the two a `name` of its own in {SETTINGS_FILE}, and delete its ledger"
            )


def _modified(project: Project, path: str) -> int:
    file = project.files.locate(path) or project.root
    return max(1, int(min(file.stat().st_mtime, time.time())))

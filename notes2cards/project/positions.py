"""Positions in Anki's new-card queue.

An import never moves a card that Anki already has. So the ledger keeps each card's position, and
positions are spaced apart, so that a later card can be given one between its neighbours'.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from operator import lt

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.project.batch import Analyst
from notes2cards.project.decks import DERIVED_DECK
from notes2cards.project.discovery import Scope
from notes2cards.project.ledger import Ledger, Record
from notes2cards.project.note import Needs
from notes2cards.project.ordering import DocumentOrder, OrderedCard, SortKey
from notes2cards.project.project import Project
from notes2cards.project.shipped import NO_POSITION, Shipped
from notes2cards.readers.formats import READERS, suffix_of

POSITION_LIMIT = 1_000_000
"""Anki's Check Database rewrites positions from this one up."""

# The relative size of the gap before a card, by what the card begins.
_CARD_GAP = 1
_FILE_GAP = 64
_DECK_GAP = 2000
_FINAL_GAP = 8000


class _Slot(Struct, frozen=True, gc=False):
    """A card in the project's order, or a file with no positioned card.

    `id` is empty unless the run builds the card, and so may change its `position`.
    """

    key: SortKey
    position: int
    path: str
    deck: str | None = None
    id: str = ""


class PositionAllocator:
    def __init__(
        self, project: Project, order: DocumentOrder, ledger: Ledger, shipped: Shipped
    ) -> None:
        self._project = project
        self._order = order
        self._records = ledger.records
        self._shipped = shipped

    def assign_positions(
        self, cards: Sequence[OrderedCard], decks: Sequence[str], scope: Scope, unique: bool
    ) -> dict[str, int]:
        """Return the position of each of `cards` by id, and record it in the checkout's state.

        Where a gap is full, cards share a position and Anki orders them by creation time. With
        `unique`, they are renumbered instead.
        """
        slots = [
            _Slot(card.key, self._get_position(card.id), card.note.path, deck, card.id)
            for card, deck in zip(cards, decks, strict=True)
        ]
        if "" not in scope.folders:
            slots += self._collect_other_slots(scope, {card.id for card in cards})
            slots.sort(key=lambda slot: slot.key)
        positions = _allocate_positions(slots, unique=unique)
        if unique and len(set(positions.values())) < len(positions):
            slots = [replace(slot, position=NO_POSITION) if slot.id else slot for slot in slots]
            positions = _allocate_positions(slots, unique=True)
        for card_id, position in positions.items():
            self._record_position(card_id, position)
        return positions

    def _get_position(self, card_id: str) -> int:
        record, history = self._records.get(card_id), self._shipped.positions.get(card_id)
        return (record.position if record else NO_POSITION) or (history or [NO_POSITION])[-1]

    def _record_position(self, card_id: str, position: int) -> None:
        history = self._shipped.positions.get(card_id)
        if history is None:
            is_known = card_id in self._records or card_id in self._shipped.cards
            history = [NO_POSITION] if is_known else []
        if history[-1:] != [position]:
            self._shipped.positions[card_id] = [*(p for p in history if p != position), position]

    def _collect_other_slots(self, scope: Scope, built_ids: set[str]) -> Iterator[_Slot]:
        """Yield the slots of the cards and files that a partial run does not build."""
        order, files = self._order, self._project.files
        paths = {path for path in files.listing if suffix_of(path) in READERS} - set(scope.notes)
        file_keys = {path: order.get_file_key(path) for path in paths}
        records = [
            record
            for record in self._records.values()
            if record.path in paths and record.id not in built_ids and not record.removed
        ]
        card_keys = self._locate_cards(records)
        for record in records:
            path, position = record.path, self._get_position(record.id)
            key = card_keys.get((path, record.fingerprint)) or (*file_keys[path], (0, position))
            yield _Slot(key, position, path, record.decks[-1])
        for path in sorted(paths - {record.path for record in records}):
            yield _Slot(file_keys[path], NO_POSITION, path)

    def _locate_cards(self, records: Sequence[Record]) -> dict[tuple[str, str], SortKey]:
        r"""Return keys by path and fingerprint for the cards that may stand between `\input`s."""
        paths = sorted(self._order.including_paths & {record.path for record in records})
        return {
            (note.path, draft.fingerprint): self._order.get_card_key(note.path, draft.location)
            for note in (Analyst(self._project, Needs(check=False)).notes(paths) if paths else ())
            for draft in note.drafts
        }


def _allocate_positions(slots: Sequence[_Slot], *, unique: bool) -> dict[str, int]:
    """Keep as many positions of `slots` as are in order, and spread the rest between them."""
    positions = [slot.position for slot in slots]
    kept = _find_ascending_subsequence(positions, strict=unique)
    if len(kept) < len(slots):
        gaps = [*_compute_gaps(slots), _FINAL_GAP]
        for before, after in pairwise([-1, *kept, len(slots)]):
            if after > before + 1:
                low = positions[before] if before >= 0 else 0
                high = positions[after] if after < len(slots) else POSITION_LIMIT
                positions[before + 1 : after] = _spread(gaps[before + 1 : after + 1], low, high)
    return {slot.id: position for slot, position in zip(slots, positions, strict=True) if slot.id}


def _find_ascending_subsequence(positions: Sequence[int], *, strict: bool) -> list[int]:
    """Return the indexes of a longest ascending subsequence of the valid `positions`."""
    if all(map(lt, [NO_POSITION, *positions], [*positions, POSITION_LIMIT])):
        return list(range(len(positions)))
    bisect = bisect_left if strict else bisect_right
    tail_positions, tail_indexes, predecessors = list[int](), list[int](), dict[int, int]()
    for index, position in enumerate(positions):
        if NO_POSITION < position < POSITION_LIMIT:
            length = bisect(tail_positions, position)
            predecessors[index] = tail_indexes[length - 1] if length else -1
            tail_positions[length : length + 1] = [position]
            tail_indexes[length : length + 1] = [index]
    indexes, index = [], tail_indexes[-1] if tail_indexes else -1
    while index >= 0:
        indexes.append(index)
        index = predecessors[index]
    return indexes[::-1]


def _compute_gaps(slots: Sequence[_Slot]) -> Iterator[int]:
    path = deck = None
    for slot in slots:
        if slot.path == path:
            yield _CARD_GAP
            continue
        next_deck = deck if slot.deck is None else slot.deck.removesuffix("::" + DERIVED_DECK)
        yield _FILE_GAP if next_deck == deck else _DECK_GAP
        path, deck = slot.path, next_deck


def _spread(gaps: Sequence[int], low: int, high: int) -> list[int]:
    """Return a position between `low` and `high` for each of `gaps` but the last."""
    count = len(gaps) - 1
    slack = high - low - 1 - count
    if slack < 0:
        return [max(1, low + (high - low) * index // count) for index in range(count)]
    offsets = list(accumulate(gaps[:-1]))
    # Notes mostly grow at the end, so most of a bounded gap is left after the new cards.
    total = offsets[-1] * (1 if high == POSITION_LIMIT else 3) + gaps[-1]
    return [low + index + slack * offset // total for index, offset in enumerate(offsets, 1)]

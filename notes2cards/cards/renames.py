"""Inferring renamed files and sections from the cards that are already paired."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from posixpath import basename, dirname, join
from typing import TypeVar

from notes2cards.cards.likeness import CardPair, Sighting, UnchangedCards

_Location = TypeVar("_Location", bound=Hashable)


class RenameTracker:
    """`gone` are the files that no longer exist."""

    def __init__(
        self,
        old: list[Sighting],
        new: list[Sighting],
        get_unchanged: UnchangedCards,
        gone: set[str],
    ) -> None:
        self._old, self._new, self._get_unchanged, self._gone = old, new, get_unchanged, gone

    def apply(self, pairs: list[CardPair], unpaired: list[Sighting]) -> bool:
        """Give the old cards their new paths and sections. Return whether `unpaired` changed."""
        before = list(map(_get_section, unpaired))
        self._rename_files(pairs, {card.path for card in unpaired})
        self._rename_sections(pairs, {card.path for card in unpaired if not card.removed})
        return before != list(map(_get_section, unpaired))

    def _rename_files(self, pairs: list[CardPair], unpaired_paths: set[str]) -> None:
        """A deleted file is the one that took half of its text, or went where its directory did."""
        cards = [card for card in self._old if card.path in self._gone and not card.removed]
        renamed = _find_renames(cards, pairs, lambda card: card.path)
        directories = {dirname(old): dirname(new) for old, new in renamed.items()}
        for path in {card.path for card in cards} - renamed.keys():
            renamed[path] = join(directories.get(dirname(path), dirname(path)), basename(path))
        for card in self._old:
            if card.path in unpaired_paths:
                card.path = renamed.get(card.path, card.path)

    def _rename_sections(self, pairs: list[CardPair], paths: set[str]) -> None:
        current = set(map(_get_section, chain(self._new, self._get_unchanged(paths))))
        cards = [
            card
            for card in self._old
            if card.path in paths and not card.removed and _get_section(card) not in current
        ]
        renamed = _find_renames(cards, pairs, _get_section)
        for card in cards:
            path, section = renamed.get(_get_section(card), ("", ""))
            if path == card.path:
                card.parts = card.parts._replace(section=section)


def _get_section(card: Sighting) -> tuple[str, str]:
    return card.path, card.parts.section


def _find_renames(
    cards: Iterable[Sighting], pairs: list[CardPair], get_location: Callable[[Sighting], _Location]
) -> dict[_Location, _Location]:
    """Map each location of `cards` to the one that received at least half of its text.

    Cards count by their length, since unrelated notes often have a short card in common.
    """
    total_sizes: Counter[_Location] = Counter()
    for card in cards:
        total_sizes[get_location(card)] += len(card.parts.packed_sketch)
    moved_sizes: Counter[tuple[_Location, _Location]] = Counter()
    for old, new in pairs:
        if get_location(old) in total_sizes and not old.removed:
            moved_sizes[get_location(old), get_location(new)] += len(old.parts.packed_sketch)
    return {
        source: target
        for (source, target), size in reversed(moved_sizes.most_common())
        if 2 * size >= total_sizes[source]
    }

"""An index of cards by sketch values and names, which keeps matching linear."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain

from notes2cards.cards.likeness import Sighting

_COMMON = 64
"""Something that more cards than this have in common points to none of them."""
_NEIGHBOURS = 8


class CandidateIndex:
    """Finds the few cards that are worth comparing with a given one."""

    def __init__(self, cards: list[Sighting]) -> None:
        self._holders: dict[Hashable, list[Sighting]] = defaultdict(list)
        for card in cards:
            for feature in chain(card.sketch, _names(card)):
                self._holders[feature].append(card)

    def near(self, card: Sighting) -> list[Sighting]:
        holders = [self._holders.get(value, []) for value in card.sketch]
        rare = Counter(chain.from_iterable(cards for cards in holders if len(cards) <= _COMMON))
        common = Counter(
            chain.from_iterable(cards[:4] for cards in holders if len(cards) > _COMMON)
        )
        named = [self._holders.get(name, []) for name in _names(card)]
        found = [other for other, _ in rare.most_common(_NEIGHBOURS) + common.most_common(2)]
        found += chain.from_iterable(cards for cards in named if len(cards) <= _COMMON)
        return list(dict.fromkeys(found))


def _names(card: Sighting) -> Iterator[Hashable]:
    parts = card.parts
    yield "file", card.path
    for name in (parts.label, parts.cue, parts.title, parts.body, parts.hidden):
        if name:
            yield name
            yield name, card.path

"""Cards of one note that would have the same front, made different."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from notes2cards.cards.hints import hinted, initial
from notes2cards.cards.prose import Gap, Prose
from notes2cards.cards.visibility import sides
from notes2cards.model.card import Card
from notes2cards.model.nodes import Text
from notes2cards.model.tree import plain_text

_SPACED = re.compile(r"\S+")
_MAX_OPENING = 9


def twins(cards: list[Card]) -> Iterator[list[int]]:
    """The positions of each group of derived cards that look alike."""
    groups: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for position, card in enumerate(cards):
        if card.derived:
            groups[_look(card)].append(position)
    for group in groups.values():
        by_context: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for position in group if len(group) > 1 else ():
            by_context[tuple(map(plain_text, cards[position].context))].append(position)
        yield from (same for same in by_context.values() if len(same) > 1)


def _look(card: Card) -> tuple[str, ...]:
    title = card.title
    text = title[0].text if len(title) == 1 and type(title[0]) is Text else plain_text(title)
    return (text.casefold(), sides(card.prompt)[0]) if card.prompt else (text.casefold(), card.kind)


def told_apart(cards: list[Card]) -> list[Card]:
    """By their own words where those are enough, and otherwise by a number."""
    if _all_differ([initial(card.prompt) for card in cards]):
        return [replace(card, prompt=hinted(card.prompt)) for card in cards]
    if len({plain_text(card.prompt + card.answer) for card in cards}) == 1:
        return cards
    for length in range(2, _MAX_OPENING) if not cards[0].prompt else ():
        opened = [_opened(card, length) for card in cards]
        if _all_differ([sides(card.prompt)[0] for card in opened]):
            return opened
    return cards[:1] + [
        replace(card, context=(*card.context, (Text(card.span, f"({number})"),)))
        for number, card in enumerate(cards[1:], 2)
    ]


def _all_differ(texts: list[str]) -> bool:
    return all(texts) and len(set(texts)) == len(texts)


def _opened(card: Card, length: int) -> Card:
    """With the first words of the answer on the front, if more than as many stay hidden."""
    prose = Prose(card.answer)
    words = list(islice(_SPACED.finditer(prose.text), 2 * length))
    if len(words) < 2 * length:
        return card
    gap = Gap(words[length].start(), len(prose.text.rstrip()))
    return replace(card, prompt=prose.nodes(gaps=[gap]), answer=())

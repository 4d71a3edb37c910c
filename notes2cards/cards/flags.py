"""Which findings flag which cards."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from notes2cards.model.card import Card
from notes2cards.model.findings import Finding
from notes2cards.model.nodes import Embed
from notes2cards.model.source import Span
from notes2cards.model.tree import walk


def flagged(cards: list[Card], findings: Sequence[Finding]) -> list[Card]:
    """A finding flags each card that it begins in, or that rests on or embeds that place."""
    if not findings:
        return cards
    ordered = sorted(findings, key=lambda finding: finding.span)
    starts = [(finding.span.path, finding.span.start) for finding in ordered]
    result = []
    for card in cards:
        hits = {
            index
            for span in (card.span, *card.rests_on, *_embedded(card))
            for index in range(
                bisect_left(starts, (span.path, span.start)),
                bisect_left(starts, (span.path, span.end)),
            )
        }
        result.append(
            replace(card, flags=tuple(ordered[i] for i in sorted(hits))) if hits else card
        )
    return result


def _embedded(card: Card) -> list[Span]:
    """Where the blocks that a card shows from other places are written."""
    nodes = walk(card.title + card.prompt + card.answer + card.proof)
    return [block.span for node in nodes if type(node) is Embed for block in node.children]

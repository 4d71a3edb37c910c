"""Keep the text of statements marked `notes2cards: skip` out of other cards' warnings."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec.structs import replace

from notes2cards.model.card import Card
from notes2cards.model.findings import Finding
from notes2cards.model.source import Span
from notes2cards.project.findings import list_quoted_spans

_REDACTED_MESSAGE = (
    "this card depends on a statement that is not in the deck, and one of the two may be wrong"
)
_REDACTED_SUGGESTION = "run “notes2cards check” for the details"


def redact_flags(cards: list[Card], skip_spans: Sequence[Span]) -> list[Card]:
    """Return `cards` with a neutral text for each flag that may quote a statement in `skip_spans`.

    A message quotes the source at the finding's span, enclosing spans and related spans. The card
    stays flagged, since it may still be wrong.
    """
    if not skip_spans:
        return cards
    private_spans = _merge_spans(sorted(skip_spans))

    def is_private(span: Span) -> bool:
        index = bisect_right(private_spans, (span.path, span.start), key=_get_start)
        return index > 0 and private_spans[index - 1].contains(replace(span, end=span.start + 1))

    def redact_flag(flag: Finding, card: Card) -> Finding:
        quoted_spans = list_quoted_spans(flag)
        if any(is_private(span) and not card.span.contains(span) for span in quoted_spans):
            return replace(flag, message=_REDACTED_MESSAGE, suggestion=_REDACTED_SUGGESTION)
        return flag

    return [
        replace(card, flags=tuple(redact_flag(flag, card) for flag in card.flags)) for card in cards
    ]


def _get_start(span: Span) -> tuple[str, int]:
    return span.path, span.start


def _merge_spans(sorted_spans: list[Span]) -> list[Span]:
    """Return disjoint spans, so that a binary search finds the one that contains an offset."""
    merged: list[Span] = []
    for span in sorted_spans:
        if merged and merged[-1].path == span.path and span.start < merged[-1].end:
            merged[-1] = merged[-1].through(span)
        else:
            merged.append(span)
    return merged

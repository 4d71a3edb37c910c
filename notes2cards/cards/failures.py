"""Cards that are lost to a typo in the note or to an exception in our code."""

import os

from msgspec.structs import replace

from notes2cards.cards.candidates import Candidate, Written
from notes2cards.model.card import Skipped
from notes2cards.model.findings import Diagnostic
from notes2cards.model.kinds import EXAMPLES
from notes2cards.model.source import Span
from notes2cards.model.typos import Typo, TypoIndex


def describe_exception(kind: str, span: Span, error: Exception) -> Skipped:
    """Return the record of a card that `error` prevented. NOTES2CARDS_DEBUG re-raises `error`."""
    if os.environ.get("NOTES2CARDS_DEBUG"):
        raise error
    reason = f"an internal error in notes2cards, worth reporting: {error!r}"
    diagnostic = Diagnostic("internal-error", f"this card was not made: {reason}", span, True)
    return Skipped(kind, span, reason, diagnostic)


def describe_typo(kind: str, span: Span, typo: Typo) -> Skipped:
    return Skipped(kind, span, f"it has a typo: {typo.message}")


def exclude_typos(item: Written | Candidate, index: TypoIndex) -> Written | Candidate | Typo:
    """Return `item` without the proofs that have a typo, or else the typo that costs its card."""
    typos = index.find_typos(item.node.span)
    if isinstance(item, Candidate):
        in_workings = [typo for each in item.workings for typo in index.find_typos(each.span)]
        if item.node.kind in EXAMPLES:
            typos += in_workings
        elif in_workings:
            excluded = set(in_workings)
            typos = [typo for typo in typos if typo not in excluded]
            intact = tuple(each for each in item.workings if not index.find_typos(each.span))
            item = replace(item, workings=intact)
    return typos[0] if typos else item


def describe_remaining_typos(index: TypoIndex, skipped: list[Skipped]) -> list[Skipped]:
    """Return a record for each typo that may have lost a card and lies in none of `skipped`."""
    listed = {typo for item in skipped for typo in index.find_typos(item.span)}
    remaining = [typo for typo in index.typos if typo.loses_cards and typo not in listed]
    return [describe_typo("text", typo.span, typo) for typo in remaining]

"""The cards of a deck as plain data, for scripts."""

from typing import Any

from notes2cards.project.assembly import Deck
from notes2cards.writers.reports.json import diagnostics


def listing(deck: Deck) -> dict[str, Any]:
    cards = [
        {
            "id": entry.id,
            "kind": entry.kind,
            "label": entry.label,
            "title": entry.title,
            "deck": entry.deck,
            "path": deck.shown_paths[entry.id],
            "line": entry.location.line,
            "end_line": entry.location.end_line,
            "flagged": entry.flagged,
            "tags": entry.tags,
        }
        for entry in deck.entries
    ]
    skipped = [
        {"kind": s.kind, "path": s.location.path, "line": s.location.line, "reason": s.reason}
        for s in deck.skipped
    ]
    return {
        "cards": cards,
        "skipped": skipped,
        "removed": deck.removed_ids(),
        "diagnostics": diagnostics(deck.report),
    }

"""What the page shows, as plain data for its script. Only `fields` hold HTML."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from notes2cards.model.entry import Entry
from notes2cards.model.report import Excerpt, Notice, SkipNotice

Contents = dict[str, Any]

_MOST_LINES = 7
_MARGIN = 160
"""Characters kept on each side of the span, where a paragraph is one long line."""


def contents(
    name: str,
    entries: Sequence[Entry],
    media: Mapping[str, str],
    findings: Sequence[Notice],
    skipped: Sequence[Notice] = (),
    diagnostics: Sequence[Notice] = (),
    paths: Mapping[str, str] | None = None,
) -> Contents:
    """`media` gives each picture's URL; `paths` gives, by id, another path to show for a card."""
    return {
        "name": name,
        "cards": [
            _card(entry, paths[entry.id] if paths else entry.location.path) for entry in entries
        ],
        "media": media,
        "findings": [serialize_notice(notice) for notice in findings],
        "skipped": [serialize_notice(notice) for notice in skipped],
        "diagnostics": [serialize_notice(notice) for notice in diagnostics],
    }


def as_notice(item: SkipNotice, lines: Sequence[str] = ()) -> Notice:
    return Notice(item.kind, "note", item.reason, Excerpt(item.location, tuple(lines)))


def marked_lines(excerpt: Excerpt) -> Iterator[tuple[str, str, str]]:
    """Each line as what stands before the span, in it and after it."""
    where = excerpt.location
    for number, line in enumerate(excerpt.lines, where.line):
        start = where.column - 1 if number == where.line else len(line) - len(line.lstrip("> \t"))
        end = max(start, where.end_column - 1 if number == where.end_line else len(line))
        yield line[:start], line[start:end], line[end:]


def _card(entry: Entry, path: str) -> Contents:
    fields = entry.fields
    return {
        "id": entry.id,
        "kind": entry.kind,
        "label": entry.label or "",
        "deck": entry.deck,
        "tags": entry.tags,
        "flagged": entry.flagged,
        "path": path,
        "line": entry.location.line,
        "fields": {
            "Front": fields.front,
            # This scroll anchor for Anki is absent from a flagged card, which would make a card
            # differ between a run with the checker and one without.
            "Back": fields.back.replace('<hr id="answer"', "<hr"),
            "Context": fields.context,
            "Source": fields.source,
            "Warning": fields.warning,
        },
    }


def serialize_notice(notice: Notice) -> Contents:
    return {
        "rule": notice.rule,
        "severity": notice.severity,
        "message": notice.message,
        "suggestion": notice.suggestion,
        "cards": notice.cards,
        "path": notice.excerpt.location.path,
        "line": notice.excerpt.location.line,
        "excerpts": [_excerpt(excerpt) for excerpt in (notice.excerpt, *notice.related)],
    }


def _excerpt(excerpt: Excerpt) -> Contents:
    lines: list[tuple[int | str, str, str, str]] = [
        (
            number,
            before if len(before) <= _MARGIN else "…" + before[-_MARGIN:],
            inside,
            after if len(after) <= _MARGIN else after[:_MARGIN] + "…",
        )
        for number, (before, inside, after) in enumerate(
            marked_lines(excerpt), excerpt.location.line
        )
    ]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 2 : -1] = [("", "…", "", "")]
    return {"path": excerpt.location.path, "label": excerpt.label, "lines": lines}

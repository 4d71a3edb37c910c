"""What the plugins' syntaxes have in common."""

import re
from typing import TYPE_CHECKING, NamedTuple

from notes2cards.model.nodes import Nodes, Paragraph
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.lines import Line, trimmed

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_ID = re.compile(r"<!--ID: ?(\d+)")
_SCHEDULE = re.compile(r"<!--(?:SR|ID):|\^(?:\d{13}|q-|sr-data)")


class Found(NamedTuple):
    """Lines `first` up to `after` gave `nodes`."""

    first: int
    after: int
    nodes: Nodes


def span_of(passage: "Passage", lines: list[Line]) -> Span:
    lines = trimmed(lines) or lines
    return passage.span(lines[0][0], lines[-1][1])


def label_of(passage: "Passage", line: Line) -> str | None:
    """The id that a plugin wrote on a card's last line."""
    raw = passage.raw(line[0], line[1])
    ids = passage.block_ids(line[0], line[1])
    if ids:
        return ids[-1][1]
    written = _ID.search(raw)
    return written[1] if written else None


def is_bookkeeping(passage: "Passage", line: Line) -> bool:
    """Whether a line holds only a plugin's id or schedule, which ends a card."""
    return passage.shows_nothing(line) and _SCHEDULE.match(passage.raw(*line[:2])) is not None


def sentence(passage: "Passage", start: int, end: int) -> Nodes:
    """Part of a line as a paragraph, so that an answer such as "- 1" or "3." is no list."""
    children = passage.inlines(start, end)
    return (Paragraph(passage.span(start, end), children),) if children else ()

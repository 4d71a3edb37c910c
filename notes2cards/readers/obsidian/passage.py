"""A stretch of Markdown: a whole note, or the inside of a fence or comment that holds more."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.nodes import Nodes
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.blocks import parse_blocks
from notes2cards.readers.obsidian.inlines import parse_inlines
from notes2cards.readers.obsidian.lines import Line, split_lines, unquoted
from notes2cards.readers.obsidian.masking import BLOCK_ID, FILL, HIDDEN, UNSEEN, mask
from notes2cards.readers.obsidian.note import Note
from notes2cards.readers.obsidian.references import References

_HIDDEN_ATOM = re.compile(f"{HIDDEN}{FILL}*")
_BLOCK_ID = re.compile(f"{BLOCK_ID}{FILL}*")


class Passage:
    """Offsets are into `text`, which is masked and starts at `base` in the source."""

    def __init__(self, note: Note, start: int, end: int) -> None:
        self.note = note
        self.base = start
        self.path = note.source.path
        reported_count = len(note.diagnostics)
        self.text = mask(note.source, start, end, note.diagnostics)
        self.reported_offsets = {each.span.start for each in note.diagnostics[reported_count:]}
        """In the source, of the delimiters that masking has reported."""
        self.curly_blanks: Iterator[int] | None = None
        """While `{text}` is a blank, the numbers for those that name none."""

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, self.base + start, self.base + end)

    def raw(self, start: int, end: int) -> str:
        return self.note.source.text[self.base + start : self.base + end]

    def get_visible_text(self, start: int, end: int) -> str:
        """Return the source between two offsets, without its comments and hidden elements."""
        parts, done = [], start
        for atom in _HIDDEN_ATOM.finditer(self.text, start, end):
            parts.append(self.raw(done, atom.start()))
            done = atom.end()
        return "".join([*parts, self.raw(done, end)])

    def inner(self, start: int, end: int) -> "Passage":
        """The inside of an atom, as Markdown in its own right."""
        return Passage(self.note, self.base + start, self.base + end)

    def lines(self) -> list[Line]:
        """Every line, less the markers of the quotes that the passage stands in."""
        lines = split_lines(self.text, 0, len(self.text))
        for _ in range(self.note.quotes):
            lines = [unquoted(self.text, x) if self.starts(x, ">") else x for x in lines]
        return lines

    def starts(self, line: Line, prefix: str | tuple[str, ...]) -> bool:
        return self.text.startswith(prefix, line[0], line[1])

    def match(self, pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
        return pattern.match(self.text, line[0], line[1])

    def shows_nothing(self, line: Line) -> bool:
        return not self.text[line[0] : line[1]].strip(UNSEEN)

    def block_ids(self, start: int, end: int) -> list[tuple[int, str]]:
        """Each `^id` between two offsets, with its place in the source."""
        return [
            (self.base + match.start(), self.raw(match.start() + 1, match.end()))
            for match in _BLOCK_ID.finditer(self.text, start, end)
        ]

    @cached_property
    def references(self) -> References:
        return References(self)

    def blocks(self, lines: list[Line]) -> Nodes:
        note = self.note
        if not lines:
            return ()
        if note.depth >= MAX_NESTING:
            note.report_too_deep(self.span(*lines[0][:2]))
            return ()
        note.depth += 1
        nodes = parse_blocks(self, lines)
        note.depth -= 1
        return nodes

    def inlines(self, start: int, end: int) -> Nodes:
        return parse_inlines(self, start, end)

    @contextmanager
    def with_curly_blanks(self, wanted: bool) -> Iterator[None]:
        """Read `{text}` as a blank for a while, as some plugins do."""
        self.curly_blanks = count(1) if wanted else None
        yield
        self.curly_blanks = None

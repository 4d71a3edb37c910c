"""Places in the notes."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from msgspec import Struct


class Span(Struct, frozen=True, array_like=True, gc=False, order=True):
    """Characters `start` up to `end` of a `Source`."""

    path: str
    start: int
    end: int

    def contains(self, other: "Span") -> bool:
        return self.path == other.path and self.start <= other.start and other.end <= self.end

    def through(self, last: "Span") -> "Span":
        return Span(self.path, self.start, max(self.end, last.end))


class Location(Struct, frozen=True, array_like=True, gc=False, order=True):
    """A span as people count it: from 1, with `end_column` just past the last character."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


class Source:
    """The text of one file, in NFC and with `\\n` line ends.

    `path` is relative to the project root and uses `/`.
    """

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines[:-1]), initial=0))

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, start, end)

    def locate(self, span: Span) -> Location:
        starts = self.line_starts
        line = bisect_right(starts, span.start)
        end_line = bisect_right(starts, max(span.start, span.end - 1))
        column, end_column = span.start - starts[line - 1], span.end - starts[end_line - 1]
        return Location(span.path, line, column + 1, end_line, end_column + 1)

"""Text that remembers where each character came from, however it was cut, joined or expanded."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from msgspec import Struct

from notes2cards.model.source import Source, Span

COPIED = -1

Piece = tuple[int, int, int]
"""Offset in the text, start in the source, and end in the source or `COPIED`.

A piece runs up to the next one. A copied piece maps character by character; any other, such as
the body of a macro, stands as a whole for its stretch of the source.
"""


class MappedText(Struct, frozen=True, array_like=True, gc=False):
    text: str
    path: str
    pieces: tuple[Piece, ...]

    @staticmethod
    def of(source: Source, start: int = 0, end: int | None = None) -> "MappedText":
        return MappedText(source.text[start:end], source.path, ((0, start, COPIED),))

    @staticmethod
    def standing_for(text: str, span: Span) -> "MappedText":
        return MappedText(text, span.path, ((0, span.start, span.end),))

    @staticmethod
    def join(parts: Sequence["MappedText"]) -> "MappedText":
        """Concatenate one or more parts of the same file."""
        filled = [part for part in parts if part.text]
        if len(filled) < 2:
            return (filled or parts)[0]
        pieces: list[Piece] = []
        length = 0
        for part in filled:
            pieces += [(length + offset, start, end) for offset, start, end in part.pieces]
            length += len(part.text)
        return MappedText("".join([part.text for part in filled]), filled[0].path, tuple(pieces))

    def slice(self, start: int, end: int | None = None) -> "MappedText":
        end = len(self.text) if end is None else end
        first = self._piece_at(start)
        offset, source_start, source_end = self.pieces[first]
        if source_end == COPIED:
            source_start += start - offset
        rest = self.pieces[first + 1 : bisect_left(self.pieces, (end,))]
        pieces = ((0, source_start, source_end), *[(at - start, a, b) for at, a, b in rest])
        return MappedText(self.text[start:end], self.path, pieces)

    def strip(self) -> "MappedText":
        start = len(self.text) - len(self.text.lstrip())
        return self.slice(start, max(start, len(self.text.rstrip())))

    def sub(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "MappedText":
        """Like `re.sub`; each replacement stands for the text that it replaces."""
        parts, done = [], 0
        for match in pattern.finditer(self.text):
            parts.append(self.slice(done, match.start()))
            parts.append(MappedText.standing_for(new(match), self.span(*match.span())))
            done = match.end()
        return MappedText.join([*parts, self.slice(done)]) if parts else self

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """The stretch of the source that gave `text[start:end]`."""
        end = len(self.text) if end is None else end
        pieces = self.pieces
        following = bisect_right(pieces, (start + 1,))
        offset, origin, kind = pieces[following - 1]
        # Nearly every span lies within one copied piece.
        if (
            kind == COPIED
            and start <= end
            and (following == len(pieces) or end <= pieces[following][0])
        ):
            return Span(self.path, origin + start - offset, origin + end - offset)
        first_start, first_end = self._origin(start)
        if end <= start:
            return Span(self.path, first_start, first_start)
        last_start, last_end = self._origin(end - 1)
        # A macro may reorder its arguments, so the last character can come from further left.
        return Span(self.path, min(first_start, last_start), max(first_end, last_end))

    def _piece_at(self, position: int) -> int:
        return bisect_right(self.pieces, (position + 1,)) - 1

    def _origin(self, position: int) -> tuple[int, int]:
        offset, start, end = self.pieces[self._piece_at(position)]
        if end == COPIED:
            return start + position - offset, start + position - offset + 1
        return start, end

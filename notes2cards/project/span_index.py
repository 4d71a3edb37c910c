"""Finding the spans of one file that overlap a range, without a scan of them all."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from notes2cards.model.source import Span


class SpanIndex:
    """Queries return indexes into `spans`, and leave out spans of files other than `path`."""

    def __init__(self, spans: Sequence[Span], path: str) -> None:
        self.spans = spans
        own_indexes = [index for index, span in enumerate(spans) if span.path == path]
        self._order = sorted(own_indexes, key=lambda index: spans[index].start)
        self._starts = [spans[index].start for index in self._order]
        self._ends = [spans[index].end for index in self._order]
        # For each span, the nearest earlier one that ends later: a query skips those between.
        self._previous_longer: list[int] = []
        for position, end in enumerate(self._ends):
            previous = position - 1
            while previous >= 0 and self._ends[previous] <= end:
                previous = self._previous_longer[previous]
            self._previous_longer.append(previous)

    def iter_overlapping(self, start: int, end: int) -> Iterator[int]:
        """Yield the spans that overlap the range, the one that starts last first."""
        position = bisect_left(self._starts, end) - 1
        while position >= 0:
            if self._ends[position] > start:
                yield self._order[position]
                position -= 1
            else:
                position = self._previous_longer[position]

    def list_starting_in(self, start: int, end: int) -> list[int]:
        return self._order[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

"""Where a comment ends, also when one of its marks is missing."""

import re
from bisect import bisect_left
from functools import cached_property

from notes2cards.model.findings import Diagnostic
from notes2cards.model.source import Source
from notes2cards.model.typos import Typo
from notes2cards.readers.obsidian.comment_marks import find_stray_marks, is_percent_sign, list_marks
from notes2cards.readers.obsidian.lines import (
    CALLOUT_LINE,
    LINE_END,
    QUOTE_END,
    find_boundary,
    get_line_prefix,
    starts_line,
)

_PLUGIN_DATA = re.compile(r"<!--(?:SR|ID):")


class CommentScanner:
    """The comments of `source` between the offsets `start` and `limit`."""

    def __init__(
        self, source: Source, start: int, limit: int, diagnostics: list[Diagnostic]
    ) -> None:
        self.source = source
        self.text = source.text
        self.start = start
        self.limit = limit
        self.diagnostics = diagnostics
        self.absent: set[str] = set()
        self.token_offsets: dict[str, list[int]] = {}

    def scan_comment(self, mark: str, closer: str, start: int) -> int | None:
        """Return the end of the comment whose `mark` is at `start`, or None if `mark` is text."""
        inside = start + len(mark)
        end = -1 if closer in self.absent else self.text.find(closer, inside, self.limit)
        if end < 0:
            self.absent.add(closer)
        elif self.text.find("\n", inside, end) < 0:
            return end + len(closer)
        elif not self._is_stray(mark, closer, start, end):
            self._report_hidden_callout(mark, start, end)
            return end + len(closer)
        if mark not in ("%%", "<!--") or (mark == "%%" and is_percent_sign(self.text, start)):
            return None
        return self._end_unclosed_comment(mark, start)

    def _is_stray(self, mark: str, closer: str, start: int, end: int) -> bool:
        """Return whether the `closer` at `end`, on a later line, belongs to another comment."""
        if mark == "%%":
            return start in self._stray_marks
        # An arrow `-->` in a diagram's code closes nothing.
        is_literal = self._count_after(closer, end) == self._count_after(closer, end + 1)
        if not is_literal and self.text.find(mark, start + len(mark), end) < 0:
            return False
        # A comment may enclose others, such as a plugin's ids, and then has a closer of its own.
        return self._count_after(mark, start) > self._count_after(closer, start)

    def _count_after(self, token: str, start: int) -> int:
        """Return how often `token` occurs from the offset `start` on, outside code."""
        if token not in self.token_offsets:
            marks = list_marks(self.text, token, self.start, self.limit)
            self.token_offsets[token] = [mark.offset for mark in marks if not mark.is_literal]
        return len(self.token_offsets[token]) - bisect_left(self.token_offsets[token], start)

    @cached_property
    def _stray_marks(self) -> set[int]:
        return find_stray_marks(self.text, self.start, self.limit)

    def _end_unclosed_comment(self, mark: str, start: int) -> int:
        """Report the comment, and return the offset at which it is taken to end."""
        effect = ""
        if not starts_line(self.text, start, self.start) or _PLUGIN_DATA.match(self.text, start):
            end = find_boundary(LINE_END, self.text, start, self.limit)
        elif ">" in get_line_prefix(self.text, start, self.start):
            end = find_boundary(QUOTE_END, self.text, start, self.limit)
        elif (next_mark := self.text.find(mark, start + len(mark), self.limit)) >= 0:
            # The line of the next comment must still start a block.
            end = start + len(self.text[start:next_mark].rstrip("> \t\n"))
            effect = ", so all up to the next comment is hidden"
        else:
            end, effect = self.limit, ", so the rest of the note is a comment"
        span = self.source.span(start, start + len(mark))
        self.diagnostics.append(
            Typo("unclosed", f"this {mark} is never closed{effect}", span, True)
        )
        return end

    def _report_hidden_callout(self, mark: str, start: int, end: int) -> None:
        if not starts_line(self.text, start, self.start) and CALLOUT_LINE.search(
            self.text, start, end
        ):
            message = f"this {mark} in the middle of a line starts a comment that hides a callout"
            span = self.source.span(start, start + len(mark))
            self.diagnostics.append(Diagnostic("hidden-callout", message, span, True))

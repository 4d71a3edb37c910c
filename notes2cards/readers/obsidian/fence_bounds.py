"""Where a fenced block ends, also when one of its fences is missing."""

import re
from bisect import bisect_right
from functools import cached_property

from notes2cards.readers.obsidian.lines import QUOTE_END, find_boundary

_FENCE_OR_GAP = re.compile(
    r"\n(?P<quotes>[> \t]*+)(?:(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*+)$"
    r"|(?P<callout>(?<=[> ])\[!)|$)",
    re.MULTILINE,
)
_FENCE_LINE = re.compile(r"^(?:[> \t]|[-*+] |\d{1,9}[.)] )*+(`{3,}|~{3,})[^`\n]*+$", re.MULTILINE)


class FenceScanner:
    """The fences of `text` up to the offset `limit`."""

    def __init__(self, text: str, start: int, limit: int) -> None:
        self._text, self._start, self._limit = text, start, limit

    def scan_fence(self, fence: str, start: int, quote_depth: int) -> tuple[int, bool]:
        """Return the end of the block whose `fence` is at `start`, and whether it is closed."""
        for line in _FENCE_OR_GAP.finditer(self._text, start, self._limit):
            depth = line["quotes"].count(">")
            if (line["fence"] or "").startswith(fence) and depth <= quote_depth:
                if not line["info"].strip():
                    return line.end(), True
                if self._lacks_fence(fence, start):
                    break
            elif line["callout"] and depth:
                if depth >= quote_depth and self._lacks_fence(fence, start):
                    break
            elif quote_depth and not line[0].strip():
                return line.start(), False
        return find_boundary(QUOTE_END, self._text, start, self._limit), False

    def _lacks_fence(self, fence: str, start: int) -> bool:
        """Return whether an even number of lines with this `fence` follows the one at `start`."""
        offsets = self._fence_offsets.get(fence, [])
        return (len(offsets) - bisect_right(offsets, start)) % 2 == 0

    @cached_property
    def _fence_offsets(self) -> dict[str, list[int]]:
        offsets: dict[str, list[int]] = {}
        for line in _FENCE_LINE.finditer(self._text, self._start, self._limit):
            offsets.setdefault(line[1], []).append(line.start(1))
        return offsets

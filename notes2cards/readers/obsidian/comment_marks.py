"""Telling a stray `%%` from the start of a comment.

The same mark opens and closes a comment, so pairing from the left after a stray one would hide
the cards and show the comments. Where that pairing fails, the least-cost one is used.
"""

import re
from math import inf
from typing import NamedTuple

from notes2cards.readers.obsidian.lines import CALLOUT_LINE, get_line_prefix, starts_line

_LITERAL = re.compile(
    r"^[> \t]*(`{3,}|~{3,})[^`\n]*\n(?:(?![> \t]*\1).*\n){0,500}+[> \t]*\1[ \t]*$"
    r"|`[^`\n]+`|\$\$(?:[^$\n]|\n(?![> \t]*\n))*+\$\$",
    re.MULTILINE,
)
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")

_BLOCK_BREAK = re.compile(rf"\n[> \t]*\n|{CALLOUT_LINE.pattern}")

# A comment over several lines costs 1 for each mark with text on its outer side, and 1 if it spans
# blocks. Two strays cost more than any such comment, unless both are percent signs.
_PERCENT_SIGN_COST = 1.45
_LINE_START_STRAY_COST = 1.5
_MID_LINE_STRAY_COST = 1.6
_IMPLAUSIBLE_COST = 3.0


class _Mark(NamedTuple):
    offset: int
    is_literal: bool
    """Whether it lies in code or a formula, where it opens nothing."""


def find_stray_marks(text: str, start: int, end: int) -> set[int]:
    """Return the offsets of the `%%` in `text[start:end]` that belong to no comment."""
    marks = list_marks(text, "%%", start, end)
    if _is_consistent(text, [mark for mark in marks if not mark.is_literal]):
        return set()
    costs = [0.0] * (len(marks) + 2)
    is_opener = [False] * len(marks)
    for index in reversed(range(len(marks))):
        alone = _score_stray(text, marks[index]) + costs[index + 1]
        paired = inf
        if index + 1 < len(marks):
            paired = _score_comment(text, marks[index], marks[index + 1]) + costs[index + 2]
        costs[index], is_opener[index] = min(alone, paired), paired <= alone
    strays, index = set(), 0
    while index < len(marks):
        if not is_opener[index]:
            strays.add(marks[index].offset)
        index += 1 + is_opener[index]
    return strays


def is_percent_sign(text: str, offset: int) -> bool:
    return text[offset - 1 : offset].isdigit()


def list_marks(text: str, token: str, start: int, end: int) -> list[_Mark]:
    literals = _LITERAL.finditer(text, start, end)
    literal = next(literals, None)
    marks = []
    for match in re.compile(re.escape(token)).finditer(text, start, end):
        while literal and literal.end() <= match.start():
            literal = next(literals, None)
        marks.append(_Mark(match.start(), bool(literal and literal.start() < match.start())))
    return marks


def _is_consistent(text: str, marks: list[_Mark]) -> bool:
    """Return whether `marks` pair from the left, as in Obsidian, into plausible comments."""
    return len(marks) % 2 == 0 and not any(
        _joins_callouts(text, opener, closer)
        or (is_percent_sign(text, opener.offset) and _spans_blocks(text, opener, closer))
        for opener, closer in zip(marks[::2], marks[1::2], strict=True)
    )


def _score_stray(text: str, mark: _Mark) -> float:
    if mark.is_literal:
        return 0
    if is_percent_sign(text, mark.offset):
        return _PERCENT_SIGN_COST
    return _LINE_START_STRAY_COST if starts_line(text, mark.offset) else _MID_LINE_STRAY_COST


def _score_comment(text: str, opener: _Mark, closer: _Mark) -> float:
    if text.find("\n", opener.offset, closer.offset) < 0:
        return 0
    is_implausible = opener.is_literal or closer.is_literal or _joins_callouts(text, opener, closer)
    cost = _count_mid_line_marks(text, opener, closer) + _spans_blocks(text, opener, closer)
    return cost + _IMPLAUSIBLE_COST * is_implausible


def _count_mid_line_marks(text: str, opener: _Mark, closer: _Mark) -> int:
    return (not starts_line(text, opener.offset)) + (not _LINE_END.match(text, closer.offset + 2))


def _spans_blocks(text: str, opener: _Mark, closer: _Mark) -> bool:
    return _BLOCK_BREAK.search(text, opener.offset, closer.offset) is not None


def _joins_callouts(text: str, opener: _Mark, closer: _Mark) -> bool:
    """Return whether the marks stand in the middle of lines of two different callouts."""
    return (
        CALLOUT_LINE.search(text, opener.offset, closer.offset) is not None
        and _count_mid_line_marks(text, opener, closer) == 2
        and all(
            get_line_prefix(text, mark.offset).lstrip().startswith(">") for mark in (opener, closer)
        )
    )

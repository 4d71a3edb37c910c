r"""Blanks inside a formula: `\cloze{…}` and `\cloze[number]{…}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notes2cards.tex.scan import Argument, argument_at

_OPENER = re.compile(r"\\cloze(?![A-Za-z])(?:\[(\d{1,6})\])?")


class MathBlank(NamedTuple):
    start: int
    number: int | None
    body: Argument


def find_blanks(tex: str) -> Iterator[MathBlank]:
    """The outermost blanks, from left to right."""
    position = 0
    while opener := _OPENER.search(tex, position):
        position = opener.end()
        if body := argument_at(tex, position):
            yield MathBlank(opener.start(), int(opener[1]) if opener[1] else None, body)
            position = body.after

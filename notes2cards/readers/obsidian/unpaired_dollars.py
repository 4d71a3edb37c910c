"""Deciding which of the dollar signs that open no formula are typos, and where the typo is."""

import re
from bisect import bisect_right

from notes2cards.readers.obsidian.dollars import NEW_BLOCK
from notes2cards.readers.stray_dollars import find_stray_dollar

Range = tuple[int, int]

_BLOCK_START = re.compile(rf"\n(?={NEW_BLOCK})")
_PARAGRAPH_START = re.compile(rf"\n(?={NEW_BLOCK}|[> \t]*\n)")
_SINGLE_DOLLAR = re.compile(r"(?<![$\\])\$(?!\$)")
_CURRENCY = re.compile(
    r"\$ ?\d|(?<=\d)\$|(?<=\d )\$|\$[A-Z]{2}|(?<=[A-Z]{2})\$|(?<![^\s(/])\$(?![^\s).,/])"
)
_TEX_BEFORE = re.compile(
    r"\$[\w.]+\Z|(?:\\[A-Za-z]{2}|[_^{}=])[^\s$]*\Z|\\[A-Za-z]{2,}[^$\n]{0,12}\Z"
)
_TEX_AFTER = re.compile(r"[^\s$]*(?:\\[A-Za-z%]|[\^{}=])|[^$\n]{0,12}\\[A-Za-z]{2}")
_CONTEXT_LENGTH = 80


def locate_dollar_typos(text: str, unpaired: list[Range]) -> list[Range]:
    """Return the stray delimiters that explain those in `unpaired`.

    In `text`, code, comments and links have been overwritten.
    """
    literal = {start for start, end in unpaired if end - start == 1 and _is_literal(text, start)}
    if len(literal) == len(unpaired):
        return []
    text = _SINGLE_DOLLAR.sub(lambda match: " " if match.start() in literal else "$", text)
    boundaries = {
        width: [0, *(match.start() for match in pattern.finditer(text)), len(text)]
        for width, pattern in ((1, _PARAGRAPH_START), (2, _BLOCK_START))
    }
    typos, searched_end = [], 0
    for start, end in unpaired:
        if start < searched_end or start in literal:
            continue
        offsets = boundaries[end - start]
        index = bisect_right(offsets, start)
        first, searched_end = max(searched_end, offsets[index - 1]), offsets[index]
        stray = find_stray_dollar(text, first, searched_end)
        if stray is None and end - start == 2:
            stray = _find_stray_display(text, first, searched_end) or (start, end)
        typos += [stray] if stray else []
    return typos


def _is_literal(text: str, offset: int) -> bool:
    """Return whether the `$` at `offset` is a currency sign or starts a shell variable."""
    return _CURRENCY.match(text, offset) is not None and not (
        _TEX_BEFORE.search(text, max(0, offset - _CONTEXT_LENGTH), offset)
        or _TEX_AFTER.match(text, offset + 1, offset + _CONTEXT_LENGTH)
    )


def _find_stray_display(text: str, start: int, end: int) -> Range | None:
    """Search among the `$$` alone, for text in which single dollar signs are many or prices."""
    stray = find_stray_dollar(_SINGLE_DOLLAR.sub(" ", text[start:end]), 0, end - start)
    return stray and (start + stray[0], start + stray[1])

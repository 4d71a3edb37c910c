"""Pipe tables. A bar inside a formula, a link or code is masked, and so splits no cell."""

import re
from typing import Literal

from notes2cards.model.nodes import Cell, Row, Table
from notes2cards.readers.obsidian.block_state import BlockState

Align = Literal["left", "center", "right"] | None

_RULER = re.compile(r"\|?(?:[ \t]*+:?-++:?[ \t]*+\|)*+(?:[ \t]*+:?-++:?)?[ \t]*+$")
_BAR = re.compile(r"(?<!\\)\|")
_ALIGNS: dict[tuple[bool, bool], Align] = {
    (True, True): "center",
    (True, False): "left",
    (False, True): "right",
}


def starts_table(state: BlockState, first: int, limit: int) -> bool:
    if first + 1 >= limit:
        return False
    start, end, _ = state.at(first + 1)
    if start == end or state.src[start] not in "|:-" or not _RULER.match(state.src, start, end):
        return False
    ruler = state.src[start:end]
    return "|" in ruler and "-" in ruler and _has_bar(state, first)


def table(state: BlockState, first: int, limit: int) -> bool:
    if not starts_table(state, first, limit):
        return False
    marks = [state.src[start:end].strip() for start, end in _cells(state, first + 1)]
    aligns = {i: _ALIGNS.get((mark[:1] == ":", mark[-1:] == ":")) for i, mark in enumerate(marks)}
    after = first + 2
    while after < limit and _has_bar(state, after) and state.src[state.at(after)[0]] != ">":
        after += 1
    head = _row(state, first, aligns, header=True)
    rows = [_row(state, line, aligns, header=False) for line in range(first + 2, after)]
    if any(isinstance(cell, Cell) and cell.children for cell in head.children):
        rows.insert(0, head)
    span = state.passage.span(state.at(first)[0], state.eMarks[after - 1])
    return state.add(Table(span, tuple(rows)), after)


def _has_bar(state: BlockState, line: int) -> bool:
    return state.src.find("|", *state.at(line)[:2]) >= 0


def _cells(state: BlockState, line: int) -> list[tuple[int, int]]:
    start, end, _ = state.at(line)
    bars = [bar.start() for bar in _BAR.finditer(state.src, start, end)]
    cells = list(zip([start, *[bar + 1 for bar in bars]], [*bars, end], strict=True))
    if state.passage.shows_nothing((cells[-1][0], end, 0)):
        cells.pop()
    return cells[1:] if bars[:1] == [start] else cells


def _row(state: BlockState, line: int, aligns: dict[int, Align], *, header: bool) -> Row:
    passage = state.passage
    cells = [
        Cell(passage.span(*place), passage.inlines(*place), aligns.get(column), header=header)
        for column, place in enumerate(_cells(state, line))
    ]
    return Row(passage.span(*state.at(line)[:2]), tuple(cells))

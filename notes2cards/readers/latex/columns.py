"""The columns of a table, and dollars for the cells of those that are set as mathematics."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from notes2cards.model.mapped import MappedText
from notes2cards.tex.macros import arguments_at
from notes2cards.tex.scan import argument_at

Align = Literal["left", "center", "right"]
_ALIGNMENTS: dict[str, Align] = {"c": "center", "C": "center", "r": "right", "R": "right"}
_REPEATED = re.compile(r"\*\s*\{(\d{1,2})\}\s*\{((?:[^{}]|\{[^{}]*\}){0,50})\}")
OPENS_FORMULA = re.compile(r">\s*\{[^{}]*(?:\$|\\\()[^{}]*\}")
_TABLE = re.compile(r"\\begin\{(?:tabular|longtable|(tabular[x*]))\}")
_MARKS = re.compile(r"\\(?:(begin)\b|(end)\b|(\\)(?:\[[^\]]{0,20}\])?|.)|(\{)|(\})|(&)")
_RULES = re.compile(r"(?:\s|\\(?:hline|(?:top|mid|bottom)rule)\b|\\cline\{[^{}]*\})*")


class Column(NamedTuple):
    align: Align
    is_formula: bool


def columns_of(specification: str, formula_types: str = "") -> list[Column]:
    specification = _REPEATED.sub(lambda found: found[2] * int(found[1]), specification[:500])
    columns, position, previous = [], 0, 0
    while part := argument_at(specification, position):
        position, letter = part.after, part.of(specification)
        if part.end == part.after and letter.isalpha():
            opens = OPENS_FORMULA.search(specification, previous, position) is not None
            columns.append(
                Column(_ALIGNMENTS.get(letter, "left"), opens or letter in formula_types)
            )
            previous = position
    return columns


def with_dollars_in_cells(tex: MappedText, formula_types: str) -> MappedText:
    r"""`formula_types` are the letters that `\newcolumntype` made into columns of formulas."""
    if not (formula_types or OPENS_FORMULA.search(tex.text)):
        return tex
    parts, done, searched = [], 0, 0
    for table in _TABLE.finditer(tex.text):
        head = tex.text[table.end() : table.end() + 600]
        taken = arguments_at("m o m" if table[1] else "o m", head, 0)
        if taken is None or table.start() < searched:
            continue
        columns = columns_of(taken[0][-1], formula_types)
        for index, start, searched in _cells(tex.text, table.end() + taken[1]):
            cell = tex.text[start:searched]
            is_formula = index < len(columns) and columns[index].is_formula
            if is_formula and cell.strip() and not cell.startswith((r"\multicolumn", "$")):
                dollar = MappedText.standing_for("$", tex.span(start, start))
                parts += [tex.slice(done, start), dollar, tex.slice(start, searched), dollar]
                done = searched
    return MappedText.join([*parts, tex.slice(done)])


def _cells(text: str, start: int) -> Iterator[tuple[int, int, int]]:
    """The column, start and end of each cell."""
    depth = column = 0
    for mark in _MARKS.finditer(text, start):
        if depth == 0 and (mark[2] or mark[3] or mark[5] or mark[6]):
            rules = _RULES.match(text, start, mark.start())
            yield column, rules.end() if rules else start, mark.start()
            if mark[2] or mark[5]:
                return
            start, column = mark.end(), column + 1 if mark[6] else 0
        depth += bool(mark[1] or mark[4]) - bool(mark[2] or mark[5])

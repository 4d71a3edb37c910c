"""Tables."""

from notes2cards.model.nodes import Cell, Row, Table, Text
from notes2cards.model.tree import is_inline
from notes2cards.readers.flow import (
    CellBreak,
    Flow,
    Note,
    RowBreak,
    Rule,
    blocks,
    inlines,
    is_empty,
    notes,
    split_at,
)
from notes2cards.readers.latex.columns import Column, columns_of
from notes2cards.readers.latex.context import Context, Use, content, meanings, nothing


def _table(context: Context, use: Use) -> Flow:
    columns = columns_of(use.raw[-1])
    lines = [flow for _, flow in split_at(use.body, lambda node: isinstance(node, RowBreak))]
    ruled = [any(isinstance(node, Rule) for node in line) for line in lines]
    # One rule under the first row, and none under the second, sets off a heading.
    has_heading = len(lines) > 2 and ruled[1] and (not ruled[2] or is_empty(lines[2]))
    rows = [
        Row(use.span, _cells(use, line, columns, header=has_heading and index == 0))
        for index, line in enumerate(lines)
        if not is_empty(line) or notes(line, "cell")
    ]
    return [Table(use.span, tuple(rows))] if rows else []


def _cells(use: Use, line: Flow, columns: list[Column], *, header: bool) -> tuple[Cell, ...]:
    cells, column = [], 0
    for _, flow in split_at(line, lambda node: isinstance(node, CellBreak)):
        align = columns[column].align if column < len(columns) else None
        width = 1
        for wide in notes(flow, "cell"):
            count, _, specification = wide.text.partition(" ")
            width = int(count) if count.isdecimal() and 0 < len(count) < 3 else 1
            align = next((each.align for each in columns_of(specification)), align)
        parts = blocks(flow)
        simple = len(parts) < 2 and all(map(is_inline, getattr(parts and parts[0], "children", ())))
        children = inlines(flow) if simple else parts
        span = children[0].span.through(children[-1].span) if children else use.span
        cells.append(Cell(span, children, align, max(1, width), header))
        column += width
    return tuple(cells)


def _rule(context: Context, use: Use) -> Flow:
    return [Rule(use.span)]


def _wide_cell(context: Context, use: Use) -> Flow:
    return [Note(use.span, "cell", f"{use.raw[0].strip()} {use.raw[1]}", inlines(use.body))]


def _lines_in_cell(context: Context, use: Use) -> Flow:
    return list(inlines(use.body))


def _split_cell(context: Context, use: Use) -> Flow:
    return [*inlines(use.arguments[0]), Text(use.span, " \\ "), *inlines(use.body)]


COMMANDS = {
    **meanings("hline", _rule),
    **meanings("toprule midrule bottomrule hdashline", _rule, "o"),
    **meanings("cline cmidrule hhline", nothing, "o d() m"),
    **meanings("addlinespace", nothing, "o"),
    **meanings("rowcolor cellcolor arrayrulecolor", nothing, "o m"),
    **meanings("multicolumn", _wide_cell, "m m", "{"),
    **meanings("multirow", content, "o m o m o", "{"),
    **meanings("makecell thead shortstack", _lines_in_cell, "o", "{"),
    **meanings("diagbox backslashbox", _split_cell, "o", "{{"),
}
ENVIRONMENTS = {
    **meanings("tabular longtable tblr NiceTabular supertabular tabu", _table, "o m", role="table"),
    **meanings("tabular* tabularx tabulary xltabular", _table, "m o m", role="table"),
}

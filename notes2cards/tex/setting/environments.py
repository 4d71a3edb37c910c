"""Rows and cells. Every display environment becomes one that may stand anywhere in a formula."""

from typing import TYPE_CHECKING, NamedTuple

from notes2cards.tex.setting import values
from notes2cards.tex.setting.stream import (
    BEGIN,
    END,
    ROW_END,
    Depth,
    Stream,
    Tokens,
    balance_braces,
    is_blank,
    join,
    tokenise,
)
from notes2cards.tex.setting.text import set_text
from notes2cards.tex.setting.values import Columns

if TYPE_CHECKING:
    from notes2cards.tex.setting.maths import Setter

_RULES = (r"\hline", r"\hdashline")
_MATRICES = [f"{fence}{size}matrix" for fence in ("", *"pbBvV") for size in ("", "small")]
_CASES = ("cases", "dcases", "rcases", "drcases")

TRANSPARENT = frozenset(
    {"equation", "displaymath", "math", "subequations", "dmath", "center", "small", "spreadlines"}
    | {"empheq", "minipage", "prooftree"}
)
RENAMED = {
    **{name: name for name in (*_MATRICES, *_CASES, "CD", "lgathered", "rgathered")},
    **{f"{fence}NiceMatrix": f"{fence}matrix" for fence in ("", *"pbBvV")},
    **dict.fromkeys(("align", "aligned", "flalign", "split"), "aligned"),
    **dict.fromkeys(("eqnarray", "IEEEeqnarray"), "aligned"),
    **dict.fromkeys(("alignat", "alignedat", "xalignat", "xxalignat"), "alignedat"),
    **dict.fromkeys(("gather", "gathered", "multline", "multlined", "dgroup"), "gathered"),
    **dict.fromkeys(("array", "tabular", "NiceArray", "blockarray"), "array"),
    **dict.fromkeys(("subarray", "crampedsubarray"), "subarray"),
    **dict.fromkeys(("numcases", "subnumcases"), "cases"),
}
_WITH_ARGUMENT = frozenset({"IEEEeqnarray", "spreadlines", "empheq", "minipage"})
_LONGEST_FOR_MACROS = 4_000
"""MathJax refuses to expand a macro of its own with more than 5,120 characters after it."""


class Row(NamedTuple):
    cells: list[Tokens]
    end: str


def split_rows(tokens: Tokens, *, keep_fences: bool = False) -> list[Row]:
    rows, depth = [], Depth(keep_fences)
    cells: list[Tokens] = [[]]
    for token in tokens:
        if not depth.is_outside(token):
            cells[-1].append(token)
        elif token == "&":
            cells.append([])
        elif token.startswith(ROW_END):
            rows.append(Row(cells, token))
            cells = [[]]
        else:
            cells[-1].append(token)
    rows.append(Row(cells, ""))
    while len(rows) > 1 and all(map(is_blank, rows[-1].cells)):
        rows.pop()
    return rows


def set_environment(setter: "Setter", opener: str, stream: Stream) -> str:
    written = opener[len(BEGIN) : -1]
    tokens, closed = stream.until(f"{END}{written}}}", opener)
    if not closed:
        setter.problems.append(f"{opener} without its \\end")
    name, body = written.rstrip("*"), Stream(tokens)
    if name not in RENAMED and name not in TRANSPARENT:
        setter.problems.append(f"the environment {written}, which Anki lacks")
        body.optional()
    before = setter.sequence(body.argument()) if name.endswith("numcases") else ""
    layout, inserts = _take_columns(name, written, body)
    if name == "minipage":
        return set_text(setter, body.rest())
    if name in TRANSPARENT:
        return setter.sequence(body.rest(), may_align=True)
    rows = split_rows(body.rest())
    for cells, _ in rows:
        for index in inserts.keys() & range(len(cells)):
            cells[index] = balance_braces(tokenise(inserts[index] + " "), []) + cells[index]
        if name.endswith("eqnarray") and len(cells) > 2:
            cells[1] += cells.pop(2)  # The relation has a column of its own there.
    text_from = 0 if name == "tabular" else 1 if written.endswith(("cases*", "numcases")) else None
    was_diagram, setter.in_diagram = setter.in_diagram, name == "CD"
    tex = set_rows(setter, RENAMED.get(name, "matrix"), rows, layout, text_from)
    setter.in_diagram = was_diagram
    return before + tex


def _take_columns(name: str, written: str, body: Stream) -> Columns:
    """Take whatever stands between the opener and the first cell."""
    target = RENAMED.get(name, "")
    option = body.optional()
    letters = "".join(option or ()).strip()
    if option is not None and target.endswith("matrix") and set(letters) <= set("lcr|"):
        return Columns(letters if written.endswith("*") or len(letters) > 1 else "")
    has_options = name == "empheq" or "Nice" in name
    if option is not None and letters not in ("t", "b", "c") and not has_options:
        body.push(["[", *option, "]"])
    if target in ("array", "subarray", "alignedat") or name in _WITH_ARGUMENT:
        argument = join(body.argument())
        return values.columns(argument) if target.endswith("array") else Columns()
    return Columns()


def set_rows(
    setter: "Setter", name: str, rows: list[Row], layout: str = "", text_from: int | None = None
) -> str:
    """Cells from the column `text_from` onwards hold text."""
    width = max(len(row.cells) for row in rows)
    if width > 1 and name.endswith("gathered"):
        name = "aligned"
    if name in ("aligned", "gathered") and len(rows) == 1 and width <= 2:
        return setter.cell([token for cell in rows[0].cells for token in cell])  # It can wrap.
    long = sum(len(token) for row in rows for cell in row.cells for token in cell)
    lines = [_set_row(setter, row, text_from, long > _LONGEST_FOR_MACROS) for row in rows]
    ends = [*(_row_end(row.end) for row in rows[:-1]), ""]
    body = "".join(line + end for line, end in zip(lines, ends, strict=True))
    if name.endswith("matrix") and len(layout) > 1:
        return rf"\begin{{{name}}}\begin{{array}}{{{layout}}}{body}\end{{array}}\end{{{name}}}"
    if name.endswith("matrix") and layout:
        return rf"\begin{{{name}*}}[{layout}]{body}\end{{{name}*}}"
    if name == "alignedat":
        layout = str(width // 2 + 1)
    return rf"\begin{{{name}}}{layout and '{' + layout + '}'}{body}\end{{{name}}}"


def _set_row(setter: "Setter", row: Row, text_from: int | None, is_long: bool) -> str:
    first = Stream(row.cells[0])
    rules = []
    while first.peek() in _RULES:
        rules.append(first.next_solid() + " ")
    cells = []
    for column, tokens in enumerate([first.rest(), *row.cells[1:]]):
        if text_from is not None and column >= text_from and not is_blank(tokens):
            cell = set_text(setter, tokens)
        else:
            cell = setter.cell(tokens).strip(" ")
        cell += " " * cell.endswith("\\")
        if is_long and cell:
            cell = rf"\class{{cell}}{{{cell}}}"
        # A bracket would be taken for an option, and a wrapped relation would lose its space.
        cells.append("{}" * cell.startswith(("[", "*", r"\class")) + cell)
    return "".join(rules[:1]) + " & ".join(cells) + setter.take_tags()


def _row_end(token: str) -> str:
    gap = values.LENGTH.match(token.partition("[")[2])
    return rf" \\[{values.length(gap[0])}] " if gap and gap[2] else r" \\ "

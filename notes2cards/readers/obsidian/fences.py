"""Fenced blocks: code, diagrams, admonitions, and the cards of some plugins."""

import re
from textwrap import dedent
from typing import TYPE_CHECKING

from notes2cards.model.nodes import CodeBlock, Diagram, Node, Paragraph
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.block_state import BlockState
from notes2cards.readers.obsidian.callouts import boxed
from notes2cards.readers.obsidian.formulas import formula_between, without_quote_marks
from notes2cards.readers.obsidian.lines import dedented
from notes2cards.readers.obsidian.plugins.fenced import CARD_FENCES

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_HEAD = re.compile(r"(`+|~+)[ \t]*([^\s{]*).*\n?")
_OPTION = re.compile(r"(title|collapse|icon|color):[ \t]*")
_QUERIES = frozenset(
    {
        "dataview", "dataviewjs", "datacorejsx", "query", "tasks", "base", "breadcrumbs", "button",
        "toc", "table-of-contents", "meta-bind", "meta-bind-button", "ccard", "folder-overview",
        "compressed-json", "handwritten-ink", "handdrawn-ink",
    }
)  # fmt: skip
_PLOTS = frozenset(
    {"mermaid", "desmos-graph", "functionplot", "chart", "plantuml", "dot", "geogebra", "smiles"}
)
_DOCUMENT = re.compile(r"\\begin\s*\{document\}")


def fence(state: BlockState, first: int, _: int) -> bool:
    passage = state.passage
    start, end, _ = state.at(first)
    raw = passage.raw(start, end)
    head = _HEAD.match(raw)
    if head is None:
        return False
    body, newline, last = raw.rpartition("\n")
    closed = newline and last.lstrip("> \t").startswith(head[1])
    inside = start + head.end(), start + max(head.end(), len(body if closed else raw))
    node = _fenced(passage, head[2].lower(), inside, passage.span(start, end))
    return state.add(node, first + 1)


def _fenced(passage: "Passage", language: str, inside: tuple[int, int], span: Span) -> Node | None:
    code = dedent(without_quote_marks(passage.raw(*inside), passage.note.quotes))
    if passage.note.is_export:
        return CodeBlock(span, code, language)
    if language in _QUERIES:
        return None
    if language.startswith("ad-"):
        return _admonition(passage.inner(*inside), language.removeprefix("ad-"), span)
    if language in CARD_FENCES:
        return CARD_FENCES[language](passage.inner(*inside), span)
    if language == "math":
        formula = formula_between(passage, *inside, span, display=True)
        return Paragraph(span, (formula,)) if formula else None
    if language == "tikz":
        return Paragraph(span, (_tikz(code, span),))
    if language in _PLOTS:
        return Paragraph(span, (Diagram(span, "other", code),))
    return CodeBlock(span, code, language)


def _tikz(code: str, span: Span) -> Diagram:
    """TikZJax takes a whole document but for its class."""
    *preamble, picture = _DOCUMENT.split(code.replace("\xa0", " "), maxsplit=1)
    picture = picture.partition("\\end{document}")[0]
    return Diagram(span, "tikz", picture.strip(), "".join(preamble).strip())


def _admonition(passage: "Passage", type_name: str, span: Span) -> Node:
    lines = passage.lines()
    head, options = (0, 0, 0), 0
    while options < len(lines) and (option := passage.match(_OPTION, lines[options])):
        if option[1] == "title":
            head = option.end(), lines[options][1], 0
        options += 1
    return boxed(passage, type_name, head, dedented(lines[options:], lines[0][2]), span)

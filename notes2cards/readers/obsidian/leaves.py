"""Inlines with nothing inside them: words, line ends and atoms."""

import re
from typing import TYPE_CHECKING

from notes2cards.model.nodes import Code, LineBreak, Math, Node, Nodes, Text
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.formulas import formula
from notes2cards.readers.obsidian.links import wikilink
from notes2cards.readers.obsidian.masking import CODE, FORMULA, WIKILINK

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_NOT_WORDS = re.compile(r"([\x01-\x07]\x07*|\n[> \t]*)")
_PRICE = re.compile(r"\$ ?\d|\d ?\$")


def add_leaves(nodes: list[Node], passage: "Passage", start: int, end: int) -> None:
    """Append the nodes for a stretch that holds no Markdown."""
    path, base = passage.path, passage.base
    is_words = False
    for part in _NOT_WORDS.split(passage.text[start:end]):
        is_words = not is_words
        if not part:
            continue
        end = start + len(part)
        span = Span(path, base + start, base + end)
        node: Node | None = None
        if is_words:
            node = Text(span, part)
            if "$" in part:
                _report_dollar(passage, part, start)
        elif part[0] == FORMULA:
            node = formula(passage, start, end, span)
        elif part[0] == "\n":
            node = Text(span, " ") if passage.note.vault.strict_line_breaks else LineBreak(span)
        elif part[0] == WIKILINK:
            node = wikilink(passage, start, end)
        elif part[0] == CODE:
            node = Code(span, passage.raw(start, end).strip("`").strip())
        if node is not None:
            nodes.append(node)
        start = end


def tidied(nodes: list[Node]) -> Nodes:
    """Without space at either end, and without the line ends that a display or comment leaves."""
    if LineBreak in map(type, nodes):
        nodes = _without_idle_breaks(nodes)
    while nodes and _is_space(nodes[-1]):
        nodes.pop()
    first = 0
    while first < len(nodes) and _is_space(nodes[first]):
        first += 1
    if not nodes:
        return ()
    if type(head := nodes[first]) is Text and head.text[0] in " \t":
        nodes[first] = _stripped(head, head.text.lstrip(" \t"), left=True)
    if type(tail := nodes[-1]) is Text and tail.text[-1] in " \t":
        nodes[-1] = _stripped(tail, tail.text.rstrip(" \t"), left=False)
    return tuple(nodes[first:])


def _without_idle_breaks(nodes: list[Node]) -> list[Node]:
    kept: list[Node] = []
    for node in nodes:
        is_break = type(node) is LineBreak
        if is_break or _is_display(node):
            while kept and _is_space(kept[-1]):
                kept.pop()
            if kept and type(last := kept[-1]) is Text and last.text[-1] in " \t":
                kept[-1] = _stripped(last, last.text.rstrip(" \t"), left=False)
        if not (is_break and kept and _is_display(kept[-1])):
            kept.append(node)
    return kept


def _is_display(node: Node) -> bool:
    return type(node) is Math and node.display


def _is_space(node: Node) -> bool:
    return type(node) is LineBreak or (type(node) is Text and not node.text.strip(" \t"))


def _stripped(node: Text, text: str, *, left: bool) -> Text:
    path, start, end = node.span.path, node.span.start, node.span.end
    cut = len(node.text) - len(text)
    return Text(Span(path, start + cut, end) if left else Span(path, start, end - cut), text)


def _report_dollar(passage: "Passage", words: str, start: int) -> None:
    start += words.index("$")
    is_reported = passage.base + start in passage.reported_offsets
    if "$$" not in words and not _PRICE.search(words) and not is_reported:
        message = "this $ has no partner, so it is shown as text; write \\$ if that is meant"
        passage.note.report("unclosed", message, passage.span(start, start + 1))

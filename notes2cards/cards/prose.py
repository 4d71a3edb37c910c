"""Blocks as one string that can be searched, and then cut or blanked by position."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from notes2cards.model.nodes import (
    Blank,
    Centered,
    Code,
    Embed,
    Footnote,
    Heading,
    ItemList,
    LineBreak,
    Link,
    Math,
    Node,
    Nodes,
    Paragraph,
    Parent,
    Quote,
    Statement,
    Styled,
    Text,
)

# Whatever is not words stands in the string as one private-use character.
INLINE, DISPLAY, LIST, FIGURE, BOX, CODE, NOTE = map(chr, range(0xE000, 0xE007))
FORMULAS = INLINE + DISPLAY
BREAK = "\n"

_MARKS: dict[type[Node], str] = {
    ItemList: LIST, Statement: BOX, Code: CODE, Footnote: NOTE, LineBreak: BREAK,
}  # fmt: skip
_INLINE_WRAPPERS = (Styled, Link, Blank)
_BLOCK_WRAPPERS = (Paragraph, Heading, Quote, Centered, Embed)
_PLAIN = str.maketrans(dict.fromkeys([*"\n\r\t\xa0\u202f", *map(chr, range(0xE000, 0xE007))], " "))
_PADDING = (" ", "\n", "\\,", "\\;", "\\!", "\\\\", "\\quad", "\\qquad", "}", "\\")


class Piece(NamedTuple):
    node: Node
    start: int
    end: int
    inner: "list[Piece] | None" = None


class Gap(NamedTuple):
    """Hides `start` up to `end`, or swaps the formula or list there for one with blanks."""

    start: int
    end: int
    swap: Node | None = None


class Prose:
    """`text` has a `BREAK` after each paragraph, and a formula's final punctuation after it."""

    def __init__(self, nodes: Nodes) -> None:
        self.marked: dict[int, Node] = {}
        self.wrappers: list[Piece] = []
        self._texts: list[str] = []
        self._length = 0
        self._pieces = self._read(nodes)
        self.text = "".join(self._texts)

    def nodes(self, start: int = 0, end: int | None = None, gaps: Sequence[Gap] = ()) -> Nodes:
        """The tree of a stretch of the text. `gaps` are in order and do not overlap."""
        return _rebuild(self._pieces, start, len(self.text) if end is None else end, gaps)

    def inlines(self, start: int, end: int) -> Nodes:
        """A few words, without the paragraph and the emphasis that they are cut from."""
        nodes = self.nodes(start, end)
        while len(nodes) == 1 and isinstance(nodes[0], Parent):
            nodes = nodes[0].children
        return nodes

    def formulas(self, start: int, end: int) -> list[tuple[int, Math]]:
        marks = [(at, self.marked.get(at)) for at in range(start, end) if self.text[at] in FORMULAS]
        return [(at, node) for at, node in marks if isinstance(node, Math)]

    def _read(self, nodes: Nodes) -> list[Piece]:
        pieces = []
        for node in nodes:
            start, inner = self._length, None
            if isinstance(node, Text):
                self._add(node.text.translate(_PLAIN))
            elif isinstance(node, _INLINE_WRAPPERS):
                inner = self._read(node.children)
                self.wrappers.append(Piece(node, start, self._length))
            elif isinstance(node, _BLOCK_WRAPPERS):
                inner = self._read(node.children)
                self._add(BREAK)
            else:
                self.marked[start] = node
                self._add(_mark(node))
            pieces.append(Piece(node, start, self._length, inner))
        return pieces

    def _add(self, text: str) -> None:
        self._texts.append(text)
        self._length += len(text)


def _mark(node: Node) -> str:
    if not isinstance(node, Math):
        return _MARKS.get(type(node), FIGURE)
    tex = node.tex.text.rstrip()
    while tex.endswith("}") and (end := tex.rfind("\\end{", -20)) >= 0:
        tex = tex[:end].rstrip()
    tex = tex[-40:]
    while padding := next(filter(tex.endswith, _PADDING), None):
        tex = tex.removesuffix(padding)
    closes = tex.endswith((".", ",", ";", "?")) and not tex.endswith(("..", "\\right."))
    return (DISPLAY if node.display else INLINE) + (tex[-1] if closes else "")


def _rebuild(pieces: list[Piece], start: int, end: int, gaps: Sequence[Gap]) -> Nodes:
    result: list[Node] = []
    for gap in gaps:
        if gap.swap is None and not any(_holds(piece, gap) for piece in pieces):
            result += _cut(pieces, start, gap.start, gaps)
            if hidden := _cut(pieces, gap.start, gap.end, ()):
                result.append(Blank(hidden[0].span, hidden))
            start = gap.end
    return (*result, *_cut(pieces, start, end, gaps))


def _holds(piece: Piece, gap: Gap) -> bool:
    return piece.inner is not None and piece.start <= gap.start and gap.end <= piece.end


def _cut(pieces: list[Piece], start: int, end: int, gaps: Sequence[Gap]) -> Nodes:
    result: list[Node] = []
    for piece in pieces:
        if piece.end <= start or end <= piece.start or end <= start:
            continue
        node = piece.node
        if isinstance(node, Text):
            text = node.text[max(0, start - piece.start) : end - piece.start]
            result.append(Text(node.span, text))
        elif piece.inner is not None and isinstance(node, Parent):
            within = [gap for gap in gaps if _holds(piece, gap)]
            children = _rebuild(piece.inner, start, end, within)
            if isinstance(node, Paragraph | Heading):
                children = trimmed(children)
            if children:
                result.append(replace(node, children=children))
        elif start <= piece.start:
            swaps = (gap.swap for gap in gaps if gap.start == piece.start and gap.swap)
            result.append(next(swaps, node))
    return tuple(result)


def trimmed(inlines: Nodes) -> Nodes:
    """Without the spaces and line breaks at either end."""
    kept = [
        index
        for index, node in enumerate(inlines)
        if not (isinstance(node, LineBreak) or (isinstance(node, Text) and not node.text.strip()))
    ]
    return inlines[kept[0] : kept[-1] + 1] if kept else ()

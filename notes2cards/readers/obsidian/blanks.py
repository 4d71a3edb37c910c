"""Highlights as blanks, and prose that becomes a card by having blanks."""

import re
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from notes2cards.model.kinds import CARD_KINDS
from notes2cards.model.nodes import (
    Blank,
    Flashcard,
    Footnote,
    ItemList,
    Math,
    Node,
    Nodes,
    Paragraph,
    Parent,
    Quote,
    Statement,
    Style,
    Styled,
    Table,
    Text,
)
from notes2cards.model.source import Span
from notes2cards.model.tree import plain_text, rewrite, walk

_IN_MATHS = re.compile(r"\\cloze(?:\[\d+\])?(?=\{)")
_NUMBER = re.compile(r"(\d{1,6});;")


def own_numbers() -> Iterator[int]:
    """Numbers for blanks that are each a card, well above any that the author would write."""
    return count(1000)


def without_blanks(nodes: Nodes) -> Nodes:
    def filled(node: Node) -> Nodes:
        if isinstance(node, Math):
            return (replace(node, tex=node.tex.sub(_IN_MATHS, lambda _: "")),)
        return node.children if isinstance(node, Blank) else (node,)

    return rewrite(nodes, filled) if has_blanks(nodes) else nodes


def has_blanks(nodes: Nodes) -> bool:
    return any(
        isinstance(node, Blank) or (isinstance(node, Math) and "\\cloze" in node.tex.text)
        for node in walk(nodes)
    )


def highlights_as_blanks(
    nodes: Nodes, numbers: Iterator[int] | None = None, style: Style = "highlight"
) -> Nodes:
    """`==1;;text;;hint==` and `==text==^[hint]` too. With `numbers`, each is a card of its own."""
    result: list[Node] = []
    for node in nodes:
        last = result[-1] if result else None
        if isinstance(node, Styled) and node.style == style:
            result.append(_blank(node, numbers))
        elif isinstance(node, Footnote) and isinstance(last, Blank) and _touches(last, node):
            result[-1] = replace(last, hint=plain_text(node.children))
        elif isinstance(node, Parent) and not isinstance(node, Flashcard):
            result.append(
                replace(node, children=highlights_as_blanks(node.children, numbers, style))
            )
        else:
            result.append(node)
    return tuple(result)


def prose_with_blanks_as_cards(
    nodes: Nodes, styles: tuple[Style, ...], *, separately: bool
) -> Nodes:
    """Make a card of each block with blanks, together with the line that introduces it."""
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, Statement) and node.kind in CARD_KINDS:
            result += highlights_as_blanks((node,)) if "highlight" in styles else (node,)
            continue
        blocks: Nodes = (node,)
        if isinstance(node, Paragraph | ItemList | Table | Quote | Statement):
            numbers = own_numbers() if separately else None
            for style in styles:
                blocks = highlights_as_blanks(blocks, numbers, style)
        if isinstance(node, Flashcard) or not has_blanks(blocks) or _holds_cards(node):
            result.append(node)
            continue
        if not isinstance(node, Paragraph | Statement) and result and _introduces(result[-1], node):
            blocks = (result.pop(), *blocks)
        result.append(Flashcard(blocks[0].span.through(node.span), blocks))
    return tuple(result)


def _blank(highlight: Styled, numbers: Iterator[int] | None) -> Blank:
    children, number, hint = list(highlight.children), None, ""
    first = children[0] if children else None
    if isinstance(first, Text) and (numbered := _NUMBER.match(first.text)):
        number = int(numbered[1])
        children[0] = _part(first, numbered.end(), len(first.text))
    last = children[-1] if children else None
    if isinstance(last, Text) and ";;" in last.text:
        shown, _, hint = last.text.partition(";;")
        children[-1] = _part(last, 0, len(shown))
    if number is None and numbers is not None:
        number = next(numbers)
    return Blank(highlight.span, tuple(children), number, hint)


def _part(text: Text, start: int, end: int) -> Text:
    offset = text.span.start
    return Text(Span(text.span.path, offset + start, offset + end), text.text[start:end])


def _touches(first: Node, second: Node) -> bool:
    return first.span.end == second.span.start


def _introduces(line: Node, block: Node) -> bool:
    if not isinstance(line, Paragraph):
        return False
    return line.span.end + 1 >= block.span.start or plain_text((line,)).endswith(":")


def _holds_cards(node: Node) -> bool:
    return any(
        isinstance(part, Flashcard) or (isinstance(part, Statement) and part.kind in CARD_KINDS)
        for part in walk((node,))
    )

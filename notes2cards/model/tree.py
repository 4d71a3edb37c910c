"""Walking and flattening the tree."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from notes2cards.model.nodes import (
    Blank,
    Code,
    CodeBlock,
    Diagram,
    Flashcard,
    Footnote,
    Image,
    Item,
    LineBreak,
    Link,
    Math,
    Node,
    Nodes,
    Parent,
    Statement,
    Styled,
    Text,
)

_INLINES = frozenset({Text, Math, Code, LineBreak, Styled, Link, Image, Diagram, Footnote})


def is_inline(node: Node) -> bool:
    """A blank is an inline unless it holds blocks."""
    if isinstance(node, Blank):
        return all(map(is_inline, node.children))
    return type(node) in _INLINES


def parts(node: Node) -> Nodes:
    """Everything directly inside a node, in reading order."""
    if not isinstance(node, Parent):
        return ()
    if isinstance(node, Statement):
        return node.title + node.children
    if isinstance(node, Flashcard):
        return node.title + node.children + node.answer
    if isinstance(node, Item):
        return node.marker + node.children
    return node.children


def walk(nodes: Nodes) -> Iterator[Node]:
    """Every node, each before its parts."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Parent):
            pending += reversed(parts(node))


def rewrite(nodes: Nodes, change: Callable[[Node], Nodes]) -> Nodes:
    """Replace each node by what `change` makes of it, children first."""
    result: list[Node] = []
    for node in nodes:
        if isinstance(node, Parent):
            node = replace(node, children=rewrite(node.children, change))
        result += change(node)
    return tuple(result)


def plain_text(nodes: Nodes) -> str:
    """The words on one line, with formulas between dollar signs."""
    return " ".join(_flatten(nodes).split())


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _flatten(nodes: Nodes) -> str:
    texts = []
    for node in nodes:
        if isinstance(node, (Text, Code)):
            texts.append(node.text)
        elif isinstance(node, Math):
            texts.append(f" $${node.tex.text}$$ " if node.display else f"${node.tex.text}$")
        elif isinstance(node, (Styled, Link, Blank)):
            texts.append(_flatten(node.children))
        elif isinstance(node, Footnote):
            texts.append(f" ({_flatten(node.children).strip()})")
        elif isinstance(node, CodeBlock):
            texts.append(f" {node.text} ")
        else:
            texts.append(f" {_flatten(parts(node))} ")
    return "".join(texts)

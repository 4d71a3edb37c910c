"""Lines that were numbered by hand, as in "ii) …", made into the lists that they are."""

import re

from notes2cards.cards.prose import trimmed
from notes2cards.model.nodes import Item, ItemList, LineBreak, Math, Node, Nodes, Paragraph, Text

_MARKER = re.compile(r"\s*(\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\))\s*")


def with_typed_lists(blocks: Nodes) -> Nodes:
    result: list[Node] = []
    for block in blocks:
        lines = _lines(block.children) if isinstance(block, Paragraph) else []
        starts = [index for index, line in enumerate(lines) if _marker(line)]
        if len(starts) < 2:
            result.append(block)
            continue
        items = [_item(lines[a:b]) for a, b in zip(starts, [*starts[1:], len(lines)], strict=True)]
        if lead := _joined(lines[: starts[0]]):
            result.append(Paragraph(block.span, lead))
        result.append(ItemList(block.span, tuple(items), 1))
    return tuple(result)


def _lines(inlines: Nodes) -> list[list[Node]]:
    """Each with the line break that ends it."""
    lines: list[list[Node]] = [[]]
    for node in inlines:
        lines[-1].append(node)
        if isinstance(node, LineBreak) or (isinstance(node, Math) and node.display):
            lines.append([])
    return lines


def _marker(line: list[Node]) -> re.Match[str] | None:
    return _MARKER.match(line[0].text) if line and isinstance(line[0], Text) else None


def _joined(lines: list[list[Node]]) -> Nodes:
    return trimmed(tuple([node for line in lines for node in line]))


def _item(lines: list[list[Node]]) -> Item:
    span, marker = lines[0][0].span, _marker(lines[0])
    assert marker is not None
    first = [Text(span, marker.string[marker.end() :]), *lines[0][1:]]
    return Item(span, (Paragraph(span, _joined([first, *lines[1:]])),), (Text(span, marker[1]),))

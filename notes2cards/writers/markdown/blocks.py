"""Blocks as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import indent

from notes2cards.media.store import MediaStore
from notes2cards.model import nodes as n
from notes2cards.model.tree import is_inline
from notes2cards.writers.markdown.escaping import NOTHING, escaped, quoted
from notes2cards.writers.markdown.inlines import InlineWriter

_RULERS = {None: "---", "left": ":--", "center": ":-:", "right": "--:"}


def callout(head: str, body: str) -> str:
    return quoted(f"{head.rstrip()}\n{body}".rstrip("\n"))


class BlockWriter:
    def __init__(self, media: MediaStore) -> None:
        self.inline = InlineWriter(media)

    def blocks(self, nodes: n.Nodes) -> str:
        return "\n\n".join(filter(None, self._each(nodes)))

    def title(self, name: str, title: n.Nodes) -> str:
        return f"{name and f'<small>{escaped(name)}</small> '}{self.inline.line(title)}"

    def _each(self, nodes: n.Nodes) -> Iterator[str]:
        for inline, run in groupby(nodes, is_inline):
            if inline:
                yield self.inline.paragraph(tuple(run))
            else:
                for is_list, blocks in groupby(run, lambda node: isinstance(node, n.ItemList)):
                    # With nothing between them, two lists would be one.
                    gap = f"\n\n{NOTHING}\n\n" if is_list else "\n\n"
                    yield gap.join(filter(None, map(self._block, blocks)))

    def _block(self, node: n.Node) -> str:
        match node:
            case n.Heading():
                words = self.inline.line(node.children)
                return words and f"{'#' * min(6, max(4, node.level))} {words}"
            case n.ItemList():
                return self._list(node)
            case n.Table():
                return self._table(node)
            case n.CodeBlock():
                return _code_block(node)
            case n.Quote():
                body = self.blocks(node.children)
                return body and quoted(body)
            case n.Blank():
                return callout("[!tip|blank] To recall", self.blocks(node.children))
            case n.Statement():
                head = f"[!{node.kind}|box] {self.title(node.name, node.title)}"
                return callout(head, self.blocks(node.children))
            case n.Flashcard():
                head = f"[!remark|box] {self.title('', node.title)}"
                return callout(head, self.blocks(node.children + node.answer))
            case n.Parent():
                return self.blocks(node.children)
        return "***"

    def _list(self, node: n.ItemList) -> str:
        items = []
        numbered = node.start is not None and not any(
            isinstance(item, n.Item) and item.marker for item in node.children
        )
        for number, item in enumerate(node.children, min(max(node.start or 0, 0), 10**8)):
            bullet = f"{number}. " if numbered else "- "
            body = self.blocks(_marked(item) if isinstance(item, n.Item) else (item,))
            # A bullet and a divider on one line would read as a longer divider.
            body = body.replace("***", "___", 1) if body.startswith("***") else body
            items.append((bullet + indent(body, " " * len(bullet)).lstrip(" ")).rstrip(" "))
        return "\n".join(items)

    def _table(self, node: n.Table) -> str:
        rows = [
            [cell for cell in row.children if isinstance(cell, n.Cell)]
            for row in node.children
            if isinstance(row, n.Row)
        ]
        texts = [[text for cell in row for text in self._cell(cell)] for row in rows]
        width = max(map(len, texts), default=0)
        if not width:
            return ""
        aligns = [_RULERS[cell.align] for cell in rows[-1] for _ in range(cell.columns)]
        head = texts.pop(0) if all(cell.header for cell in rows[0]) else []
        lines = [head, aligns + ["---"] * (width - len(aligns)), *texts]
        return "\n".join(f"| {' | '.join(line + [''] * (width - len(line)))} |" for line in lines)

    def _cell(self, cell: n.Cell) -> list[str]:
        return [self.inline.cell(cell.children), *[""] * (cell.columns - 1)]


def _marked(item: n.Item) -> n.Nodes:
    """Markdown has only bullets and numbers, so a marker such as (ii) opens the item's text."""
    if not item.marker:
        return item.children
    marker = (*item.marker, n.Text(item.span, " "))
    match item.children:
        case (n.Paragraph() as first, *rest):
            return (n.Paragraph(first.span, marker + first.children), *rest)
    return marker + item.children


def _code_block(node: n.CodeBlock) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", node.text)), default=0))
    # Obsidian's plugins run some kinds of fence, and those must not come from a card.
    language = node.language if re.fullmatch(r"(?!dataview)[a-z+#]+", node.language) else ""
    return f"{fence}{language}\n{node.text.rstrip()}\n{fence}"

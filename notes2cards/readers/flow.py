"""A flow is what a stretch of markup gives: inlines, blocks and marks in any mixture.

These functions sort it into the tree, where a parent holds either inlines or blocks.
"""

from collections.abc import Callable, Iterable
from itertools import groupby

from msgspec.structs import replace

from notes2cards.model import nodes as ir
from notes2cards.model.nodes import Node, Nodes, Parent, Text
from notes2cards.model.source import Span
from notes2cards.model.tree import is_inline, plain_text

Flow = list[Node]


class Mark(Node, frozen=True):
    """Says something about the nodes around it, and never reaches the tree."""


class ParagraphBreak(Mark, frozen=True):
    pass


class RowBreak(Mark, frozen=True):
    pass


class CellBreak(Mark, frozen=True):
    pass


class Rule(Mark, frozen=True):
    """A line between the rows of a table."""


class ItemStart(Mark, frozen=True):
    marker: Nodes | None = None


class Switch(Mark, frozen=True):
    """A font that holds to the end of the group."""

    style: ir.Style | None
    is_colour: bool = False


class Note(Mark, frozen=True):
    """Something for the enclosing environment, such as its `label` or the start of a `field`."""

    role: str
    text: str = ""
    content: Nodes = ()


_BREAKS = (ParagraphBreak, ItemStart)
_LONGEST_TERM = 50
_ASCII_SPACE = " \t\n\r\f"


def is_empty(flow: Iterable[Node]) -> bool:
    return all(isinstance(n, Mark) or (isinstance(n, Text) and not n.text.strip()) for n in flow)


def extent(nodes: Nodes | Flow) -> Span:
    first, last = nodes[0].span, nodes[-1].span
    if len(nodes) == 1:
        return first
    return Span(first.path, min(first.start, last.start), max(first.end, last.end))


def blocks(flow: Flow) -> Nodes:
    result: Flow = []
    run: Flow = []
    for node in flow:
        if is_inline(node):
            run.append(node)
        elif isinstance(node, Mark) and not isinstance(node, _BREAKS):
            run += _as_inline(node)
        else:
            result += _paragraph(run)
            run = _as_inline(node) if isinstance(node, Mark) else []
            if not isinstance(node, Mark):
                result.append(node)
    return (*result, *_paragraph(run))


def inlines(flow: Flow | None) -> Nodes:
    """All of a flow on one line, as in a title."""
    return _trimmed(_joined(_flattened(flow or [])))


def wrap(flow: Flow, make: Callable[[Nodes], Node]) -> Flow:
    """Put each run of inlines, at any depth, into the parent that `make` gives."""
    result: Flow = []
    for inline, group in groupby(flow, is_inline):
        run = list(group)
        if inline:
            result += run if is_empty(run) else [make(tuple(_joined(run)))]
            continue
        for node in run:
            # A statement keeps its own font, or the terms that it emphasises would not stand out.
            if isinstance(node, Parent) and not isinstance(node, ir.Statement | ir.Flashcard):
                node = replace(node, children=tuple(wrap(list(node.children), make)))
            result.append(node)
    return result


def styled(flow: Flow, style: ir.Style) -> Flow:
    return wrap(flow, lambda children: ir.Styled(extent(children), children, style))


def coloured(flow: Flow) -> Flow:
    """Colour on a few words marks a term, as emphasis does."""
    plain = all(isinstance(node, Text | ir.Math | Note) for node in flow)
    short = plain and len(plain_text(tuple(flow))) <= _LONGEST_TERM
    return styled(flow, "emphasis") if short else flow


def apply_switches(flow: Flow) -> Flow:
    result: Flow = []
    style = None
    for mark, part in split_at(flow, lambda node: isinstance(node, Switch | CellBreak)):
        is_colour = isinstance(mark, Switch) and mark.is_colour
        if not is_colour:
            style = mark.style if isinstance(mark, Switch) else None
        result += [mark] if isinstance(mark, CellBreak) else []
        result += styled(part, style) if style else coloured(part) if is_colour else part
    return result


def split_at(flow: Flow, is_boundary: Callable[[Node], bool]) -> list[tuple[Node | None, Flow]]:
    """Each boundary with what follows it, after what stands before the first."""
    parts: list[tuple[Node | None, Flow]] = [(None, [])]
    for node in flow:
        if is_boundary(node):
            parts.append((node, []))
        else:
            parts[-1][1].append(node)
    return parts


def notes(flow: Flow, role: str) -> list[Note]:
    return [node for node in flow if isinstance(node, Note) and node.role == role]


def _as_inline(mark: Mark) -> Flow:
    if isinstance(mark, RowBreak):
        return [ir.LineBreak(mark.span)]
    if isinstance(mark, ItemStart) and mark.marker:
        return [*mark.marker, Text(mark.span, " ")]
    if isinstance(mark, Note):
        return list(mark.content) if mark.role == "cell" else []
    return [Text(mark.span, " ")] if isinstance(mark, CellBreak) else []


def _flattened(flow: Iterable[Node]) -> Flow:
    result: Flow = []
    for node in flow:
        if is_inline(node):
            result.append(node)
        elif isinstance(node, ParagraphBreak):
            result.append(Text(node.span, " "))
        elif isinstance(node, Mark):
            result += _as_inline(node)
        elif isinstance(node, ir.Blank):
            result.append(replace(node, children=inlines(list(node.children))))
        elif isinstance(node, ir.CodeBlock):
            result.append(ir.Code(node.span, node.text))
        elif isinstance(node, Parent):
            result += [*_flattened(node.children), Text(node.span, " ")]
    return result


def _paragraph(run: Flow) -> Nodes:
    children = _trimmed(_joined(run)) if run else ()
    return (ir.Paragraph(extent(children), children),) if children else ()


def _joined(run: Flow) -> Flow:
    """Neighbouring texts as one, so that a word with an accent is one word."""
    result: Flow = []
    texts: list[Text] = []
    for node in (*run, None):
        if type(node) is Text:
            texts.append(node)
            continue
        if len(texts) > 1:
            result.append(Text(extent(tuple(texts)), "".join([text.text for text in texts])))
        else:
            result += texts
        texts = []
        if node is not None:
            result.append(node)
    return result


def _is_padding(node: Node) -> bool:
    return isinstance(node, ir.LineBreak) or (isinstance(node, Text) and not node.text.strip())


def _trimmed(run: Flow) -> Nodes:
    start, end = 0, len(run)
    while start < end and _is_padding(run[start]):
        start += 1
    while start < end and _is_padding(run[end - 1]):
        end -= 1
    run = run[start:end]
    if run and isinstance(first := run[0], Text) and first.text[0] in _ASCII_SPACE:
        text, span = first.text.lstrip(_ASCII_SPACE), first.span
        start = min(span.end, span.start + len(first.text) - len(text))
        run[0] = Text(Span(span.path, start, span.end), text)
    if run and isinstance(last := run[-1], Text) and last.text[-1] in _ASCII_SPACE:
        text, span = last.text.rstrip(_ASCII_SPACE), last.span
        end = max(span.start, span.end - len(last.text) + len(text))
        run[-1] = Text(Span(span.path, span.start, end), text)
    return tuple(run)

"""Statements that are set by hand: a paragraph that opens with "Definition 2.1." in bold."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from notes2cards.model import nodes as ir
from notes2cards.model.kind_names import kind_of_word
from notes2cards.model.kinds import STATEMENT_KINDS
from notes2cards.model.nodes import Node, Nodes, Paragraph, Statement, Styled, Text
from notes2cards.model.tree import plain_text
from notes2cards.readers.flow import Flow, ParagraphBreak, blocks, extent, inlines

_HEAD = re.compile(r"([^\W\d_]+)\.?\s*(?:[A-Z]?[\d.]*\d\b|[IVX]+\b|\.)?\s*(?:[.:–—-]\s*|(?=\()|\Z)")
_TITLE_AFTER = re.compile(r"\s*[.:]?\s*(?:\(([^()]{3,80})\))?\s*[.:]?\s*")
_CONTINUATIONS = (ir.ItemList, ir.Centered, ir.Table, ir.Quote)


class Head(NamedTuple):
    kind: str
    name: str
    title: Nodes


def head_of(nodes: Nodes, chosen: Mapping[str, str]) -> Head | None:
    """What a heading such as "Theorem 3: Rolle" names. `chosen` are the user's own names."""
    while len(nodes) == 1 and isinstance(nodes[0], Styled):
        nodes = nodes[0].children
    if not nodes or not isinstance(first := nodes[0], Text):
        return None
    head = _HEAD.match(first.text)
    kind = head and (chosen.get(head[1].lower()) or kind_of_word(head[1]))
    if not head or not kind or not head[1][0].isupper():
        return None
    title: Flow = [Text(first.span, first.text[head.end() :]), *nodes[1:]]
    if isinstance(last := title[-1], Text):
        title[-1] = last = replace(last, text=last.text.rstrip(" .:\n"))
        if first.text.startswith("(", head.end()) and last.text.endswith(")"):
            title[-1] = replace(last, text=last.text[:-1])
            title[0] = Text(first.span, getattr(title[0], "text", "")[1:])
    return Head(kind, head[1], inlines([node for node in title if getattr(node, "text", True)]))


def with_run_in_statements(
    nodes: Nodes, *, is_one: bool = False, kinds: frozenset[str] = STATEMENT_KINDS
) -> Nodes:
    """Such a statement ends with its paragraph, or with the list or formula that follows it.

    `is_one` says that the blocks belong together, as in a box.
    """
    nodes = tuple([part for node in nodes for part in _split_before_heads(node)])
    result: Flow = []
    index = 0
    while index < len(nodes):
        node = nodes[index]
        index += 1
        opening = _opening(node)
        if opening is None or opening[0].kind not in kinds:
            result.append(node)
            continue
        head, body = opening
        while index < len(nodes) and _continues(body, nodes[index], is_one=is_one):
            body.append(nodes[index])
            index += 1
        span = node.span.through(extent(body)) if body else node.span
        result.append(
            Statement(span, tuple(body), head.kind, head.name, head.title) if body else node
        )
    return tuple(result)


def _split_before_heads(node: Node) -> Nodes:
    """Some authors only start a new line for each statement."""
    if type(node) is not Paragraph or Styled not in map(type, node.children[1:]):
        return (node,)
    flow: Flow = []
    starts_line = False
    for child in node.children:
        if starts_line and isinstance(child, Styled) and _is_sure_head(child):
            flow.append(ParagraphBreak(child.span))
        flow.append(child)
        if isinstance(child, Text) and child.text.strip():
            starts_line = child.text.rstrip(" \t").endswith(".\n")
        elif not isinstance(child, Text):
            starts_line = isinstance(child, ir.LineBreak) or getattr(child, "display", False)
    return blocks(flow) if len(flow) > len(node.children) else (node,)


def _is_sure_head(node: Styled) -> bool:
    words = inlines(list(node.children))
    return head_of(words, {}) is not None and (
        node.style != "emphasis" or plain_text(words)[-1] in ".:"
    )


def _opening(node: Node) -> tuple[Head, Flow] | None:
    if type(node) is not Paragraph or type(first := node.children[0]) is not Styled:
        return None
    head = head_of(inlines(list(first.children)), {})
    if head is None:
        return None
    rest = list(node.children[1:])
    if rest and isinstance(text := rest[0], Text) and (after := _TITLE_AFTER.match(text.text)):
        # "\emph{Theorem 2} says that…" mentions a theorem, and does not state one.
        is_set_off = re.search(r"[.:)]\s*$", getattr(first.children[-1], "text", "") + after[0])
        if text.text[after.end() : after.end() + 1].islower() and not is_set_off:
            return None
        if after[1] and not head.title:
            head = head._replace(title=(Text(text.span, after[1]),))
        elif after[1]:
            return head, list(blocks(rest))
        start = min(text.span.start + after.end(), text.span.end)
        remainder = Text(replace(text.span, start=start), text.text[after.end() :])
        rest[:1] = [remainder] if remainder.text else []
    return head, list(blocks(rest))


def _continues(body: Flow, node: Node, *, is_one: bool) -> bool:
    if isinstance(node, Statement | ir.Flashcard | ir.Heading) or _opening(node):
        return False
    if is_one or not body or isinstance(node, _CONTINUATIONS):
        return True
    first = node.children[0] if isinstance(node, Paragraph) else None
    if isinstance(first, Text):
        return first.text[0].islower() or _is_unfinished(body[-1])
    return (isinstance(first, ir.Math) and first.display) or _is_unfinished(body[-1])


def _is_unfinished(node: Node) -> bool:
    last = node.children[-1] if isinstance(node, Paragraph) else None
    return isinstance(last, Text) and last.text.endswith((":", ","))

"""Callouts that are cards: `[!card]`, `[!flashcard]`, `[!question]` and the like."""

import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from notes2cards.model.nodes import Flashcard, Node, Nodes, Paragraph, Statement
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.blanks import has_blanks, highlights_as_blanks
from notes2cards.readers.obsidian.lines import Line

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_COLON = r"(?:[*_]*:|:[*_]*)[*_]*(?:[ \t]+|$)"
_QUESTION = re.compile(rf"[*_]*(?:Q|Question|Front){_COLON}")
_SURE_SEPARATOR = re.compile(rf"\?\??[ \t]*$|[*_]*(?:Answer|Back){_COLON}")
_SEPARATOR = re.compile(rf"{_SURE_SEPARATOR.pattern}|[-=]{{3,}}[ \t]*$|[*_]*(?:A|Solution){_COLON}")
_NO_QUESTION = re.compile(r"(?:(?:question|q|card|flashcard|quiz)?[\s\d.:#()]*)$", re.IGNORECASE)
_ANSWER_BOXES = frozenset({"Success", "Check", "Done", "Back", "A"})


def card_callout(passage: "Passage", head: Line, body: list[Line], span: Span) -> Flashcard:
    """The title asks and the body answers, unless the body has blanks or its own answer."""
    title = () if passage.match(_NO_QUESTION, head) else passage.inlines(head[0], head[1])
    asked: Nodes = (Paragraph(passage.span(head[0], head[1]), title),) if title else ()
    labelled = passage.match(_QUESTION, body[0]) if body else None
    if labelled:
        body = [(labelled.end(), body[0][1], 0), *body[1:]]
    for index, line in enumerate(body):
        # Under a title that may be the question, a divider or an "A:" can be part of the answer.
        asks_here = not title or labelled or (index and _asks(passage, body[index - 1]))
        if mark := passage.match(_SEPARATOR if asks_here else _SURE_SEPARATOR, line):
            front = asked + passage.blocks(body[:index])
            answer = passage.blocks([(mark.end(), line[1], 0), *body[index + 1 :]])
            reversible = mark[0].startswith("??")
            return Flashcard(span, highlights_as_blanks(front), answer, reversible=reversible)
    blocks = passage.blocks(body)
    if blocks and (last := _as_answer(blocks[-1], sure=bool(asked and blocks[:-1]))):
        return Flashcard(span, highlights_as_blanks(asked + blocks[:-1]), last)
    raw = passage.note.source.text[span.start : span.end]
    if "==" in raw or "{{c" in raw or "\\cloze" in raw:
        asked, blocks = highlights_as_blanks(asked), highlights_as_blanks(blocks)
        if has_blanks(blocks):
            if has_blanks(asked):
                return Flashcard(span, asked + blocks)
            return Flashcard(span, blocks, title=title)
    return Flashcard(span, asked, blocks) if asked else Flashcard(span, blocks)


def join_answers(nodes: Nodes) -> Nodes:
    """A question followed by an `[!answer]` or `[!solution]` callout is one card."""
    joined: list[Node] = []
    for node in nodes:
        card = joined[-1] if joined else None
        if isinstance(card, Flashcard) and (answer := _as_answer(node, sure=bool(card.answer))):
            question, span = card.children + card.answer, card.span.through(node.span)
            joined[-1] = replace(card, span=span, children=question, answer=answer)
        else:
            joined.append(node)
    return tuple(joined)


def _asks(passage: "Passage", line: Line) -> bool:
    return passage.text[line[0] : line[1]].rstrip().endswith("?")


def _as_answer(node: Node, *, sure: bool) -> Nodes:
    """What a box answers, which may all be in its title. A green one may just be an aside."""
    if not isinstance(node, Statement):
        return ()
    if node.kind != "solution" and (sure or node.name not in _ANSWER_BOXES):
        return ()
    return node.children or (node.title and (Paragraph(node.span, node.title),))

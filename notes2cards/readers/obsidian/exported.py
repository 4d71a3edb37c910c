"""The callouts of our own Markdown export, read back as the cards that they were."""

import re
from typing import TYPE_CHECKING

import msgspec
from markdown_it.common.utils import unescapeAll

from notes2cards.model.findings import Finding
from notes2cards.model.kinds import CARD_KINDS, STATEMENT_KINDS
from notes2cards.model.nodes import Blank, Code, Exported, Flashcard, Node, Nodes, Statement
from notes2cards.model.source import Span
from notes2cards.model.tree import plain_text, rewrite
from notes2cards.readers.obsidian.front_matter import deck_named
from notes2cards.readers.obsidian.lines import Line

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

ROLES = frozenset({"card", "answer", "proof", "flag", "blank", "box"})

_SMALL = re.compile(r"<small>(.*?)</small> ?")
_SOURCE = re.compile(r"(?:<small>.*</small> · )?<cite>(.*)</cite>[ \t]*$")
_RECORD = re.compile(r"%%card (\{.*\})%%")


class _Record(msgspec.Struct):
    id: str
    kind: str
    label: str | None = None
    deck: str = ""
    tags: tuple[str, ...] = ()


def exported_callout(
    passage: "Passage", type_name: str, role: str, lines: list[Line], span: Span
) -> Node | None:
    """`lines` begin with the title. A part of a card is a remark with its role for a label."""
    head, *body = lines
    named = passage.match(_SMALL, head)
    name = plain_text(passage.inlines(*named.span(1))) if named else ""
    title = passage.inlines(named.end() if named else head[0], head[1])
    if role == "card":
        return _card(passage, name, title, body, span)
    if role == "blank":
        return Blank(span, passage.blocks(body))
    if role == "box":
        kind = type_name if type_name in STATEMENT_KINDS else "remark"
        return Statement(span, passage.blocks(body), kind, name, title)
    return Statement(span, passage.blocks(body), "remark", type_name, title, role)


def _card(passage: "Passage", name: str, title: Nodes, body: list[Line], span: Span) -> Node | None:
    record = _record(passage, span)
    if record is None:
        message = "this exported card has lost the comment that holds its id"
        passage.note.report("damaged-export", message, span, loses_cards=True)
        return None
    context: tuple[Nodes, ...] = ()
    source, content = "", []
    for line in body:
        if cited := passage.match(_SOURCE, line):
            places = _SMALL.finditer(passage.text, line[0], cited.start(1))
            context = tuple(passage.inlines(*place.span(1)) for place in places)
            source = unescapeAll(passage.raw(*cited.span(1)))
        else:
            content.append(line)
    parts: dict[str | None, Nodes] = dict.fromkeys((None, "answer", "proof"), ())
    flags, proof_name = [], ""
    for block in passage.blocks(content):
        if not isinstance(block, Statement) or block.label not in ("answer", "proof", "flag"):
            parts[None] += (block,)
        elif block.label == "flag":
            flags.append(_flag(block))
        else:
            parts[block.label] += block.children
            proof_name = plain_text(block.title) if block.label == "proof" else proof_name
    return Flashcard(
        span,
        parts[None],
        parts["answer"],
        title,
        record.label,
        deck=deck_named(record.deck),
        tags=record.tags,
        exported=Exported(
            record.id, record.kind, name, context, source, parts["proof"], tuple(flags), proof_name
        ),
    )


def _record(passage: "Passage", span: Span) -> _Record | None:
    written = _RECORD.findall(passage.note.source.text, span.start, span.end)
    try:
        record = msgspec.json.decode(written[-1], type=_Record) if written else None
    except (msgspec.DecodeError, RecursionError):
        return None
    return record if record and record.id.isalnum() and record.kind in CARD_KINDS else None


def _flag(box: Statement) -> Finding:
    def quoted(node: Node) -> Nodes:
        return (Code(node.span, f"`{node.text}`") if isinstance(node, Code) else node,)

    blocks = rewrite(box.children, quoted)
    severity = box.name.lower()
    rule = re.search(r"\(([a-z-]+)\)$", plain_text(box.title))
    return Finding(
        rule[1] if rule else "exported",
        "warning" if severity == "warning" else "error",
        box.span,
        plain_text(blocks[:1]),
        plain_text(blocks[1:]),
    )

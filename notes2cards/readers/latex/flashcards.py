"""Cards that the author wrote as cards, in four dialects that their shape tells apart."""

import re

from msgspec.structs import replace

from notes2cards.model.nodes import Blank, Flashcard, Math, Nodes, Text
from notes2cards.model.source import Span
from notes2cards.model.tree import is_inline, plain_text, walk
from notes2cards.readers.flow import (
    CellBreak,
    Flow,
    ItemStart,
    Mark,
    Note,
    ParagraphBreak,
    RowBreak,
    Rule,
    blocks,
    inlines,
    is_empty,
    notes,
    split_at,
    styled,
)
from notes2cards.readers.latex.context import (
    Context,
    Meaning,
    Use,
    apart,
    content,
    meanings,
    nothing,
)
from notes2cards.readers.latex.setting import reserved_names
from notes2cards.readers.latex.verbatim import unshield
from notes2cards.tex.cloze import HINT

NOTE_CARD = re.compile(
    r"\\begin\{note\}(?:\{[^{}]*\}\s*\\field\b|(?:(?!\\end\{note).){0,400}?"
    r"\\(?:field\b(?!\s*\{)|xfield\b|xplain\b|begin\{(?:field|plain)\}))",
    re.DOTALL,
)
"""Without fields, a `note` is a remark."""
NOTE_NAMES = reserved_names("field xfield xplain tags hint clend", "note field plain")
_TABLE_MARKS = (CellBreak, RowBreak, Rule)
_IDENTIFIER = re.compile(r"[\w:.+/=-]+")


def _has_blanks(nodes: Nodes | Flow) -> bool:
    return any(
        isinstance(node, Blank) or (isinstance(node, Math) and r"\cloze" in node.tex.text)
        for node in walk(tuple(nodes))
    )


def _blank(context: Context, use: Use) -> Flow:
    """A blank that runs across items or cells is one blank in each."""
    number = int(use.raw[0]) if use.raw[0].isdecimal() and len(use.raw[0]) < 7 else None
    in_table = context.within[-1:] == ["table"]
    parts = split_at(
        use.body,
        lambda node: isinstance(node, ItemStart) or (in_table and isinstance(node, _TABLE_MARKS)),
    )
    flow: Flow = []
    for boundary, part in parts:
        flow += [boundary] if boundary else []
        flow += [] if is_empty(part) else _one_blank(part, use.span, number)
    return flow


def _one_blank(body: Flow, span: Span, number: int | None) -> Flow:
    if ParagraphBreak in map(type, body) or not all(
        is_inline(n) or isinstance(n, Mark) for n in body
    ):
        return [Blank(span, blocks(body), number)]
    return [*_padding(body, 0), Blank(span, inlines(body), number), *_padding(body, -1)]


def _padding(body: Flow, index: int) -> Flow:
    """The space just inside a blank, which may be all that parts it from the next word."""
    edge = body[index]
    return [Text(edge.span, " ")] if isinstance(edge, Text) and edge.text[index].isspace() else []


def _conclusion(context: Context, use: Use) -> Flow:
    return _blank(context, use) if context.in_card else apart(context, use)


def _corrected(context: Context, use: Use) -> Flow:
    return [*styled(use.arguments[0] or [], "strike"), Text(use.span, " "), *_blank(context, use)]


def _hint(context: Context, use: Use) -> Flow:
    return [Note(use.span, "hint", plain_text(inlines(use.body)))]


def attach_hints(flow: Flow) -> Flow:
    """Give each hint to the blank before it."""
    result = list(flow)
    last = None
    for index, node in enumerate(flow):
        if isinstance(node, Blank):
            last = index
        elif isinstance(node, Note) and node.role == "hint" and last is not None:
            result[last] = replace(flow[last], hint=node.text)
            result[index] = Note(node.span, "given hint")
    return result


def _flashcard(context: Context, use: Use) -> Flow:
    option, group = use.arguments
    is_ctan = context.setting.document_class == "flashcards"
    body = [*(group or []), *use.body]
    if group is not None and (is_ctan or not (is_empty(use.body) or _has_blanks(body))):
        question, answer, tags = blocks(group), blocks(use.body), context.card_tags
        return [Flashcard(use.span, question, answer, inlines(option), tags=tags)]
    label = use.written[0].text.strip() if use.written[0] else None
    return [Flashcard(use.span, blocks(body), label=label or None)]


def _two_sided(context: Context, use: Use) -> Flow:
    return [Flashcard(use.span, blocks(use.arguments[0] or []), blocks(use.body))]


def _field(context: Context, use: Use) -> Flow:
    return [Note(use.span, "field", "", blocks(use.body))]


def _plain_field(context: Context, use: Use) -> Flow:
    text = unshield(use.raw[0]).strip()
    return [Note(use.span, "field", "", blocks([Text(use.span, text)] if text else []))]


def _tags(context: Context, use: Use) -> Flow:
    if context.in_card:
        return [Note(use.span, "tags", use.raw[0])]
    context.card_tags = tuple(use.raw[0].replace(",", " ").split())
    return []


def _footer(context: Context, use: Use) -> Flow:
    footer = plain_text(inlines(use.body))
    context.card_tags = (footer,) if footer else ()
    return []


def _note(context: Context, use: Use) -> Flow:
    tags = (*context.card_tags, *(tag for n in notes(use.body, "tags") for tag in n.text.split()))
    parts = split_at(use.body, lambda node: isinstance(node, Note) and node.role == "next field")
    if len(parts) > 1:
        return _latex2anki(use, [blocks(flow) for _, flow in parts[1:]], tags)
    fields = notes(use.body, "field")
    if not fields:
        return [ParagraphBreak(use.span), *(use.arguments[0] or []), *use.body]
    label = plain_text(fields[0].content)
    enough = len(fields) > 2 or any(_has_blanks(field.content) for field in fields[1:])
    if enough and (_IDENTIFIER.fullmatch(label) or not label):
        fields = fields[1:]
    else:
        label = ""
    answer = tuple(block for field in fields[1:] for block in field.content)
    return [Flashcard(use.span, fields[0].content, answer, label=label or None, tags=tags)]


def _latex2anki(use: Use, fields: list[Nodes], tags: tuple[str, ...]) -> Flow:
    """The fields are title, prompt and extra, then three that only place the card."""
    title, prompt, extra = (*fields, (), ())[:3]
    label = use.written[0].text.strip() if use.written[0] else None
    if _has_blanks(prompt):
        return [Flashcard(use.span, prompt, extra, inlines(list(title)), label, tags=tags)]
    return [Flashcard(use.span, title, prompt + extra, label=label, tags=tags)]


COMMANDS = {
    **meanings("cloze", _blank, "O{}", "{"),
    **meanings("clozestrike", _corrected, "O{}", "{{"),
    **meanings("clozeline clozelinefil", lambda context, use: [Text(use.span, "____")], "o"),
    **meanings("clozeextend clozeshow clozehide", nothing, "o"),
    **meanings("clozeset", nothing, "m"),
    **meanings(HINT, _hint, parsed="{"),
    **meanings("xfield", _field, parsed="{"),
    **meanings("xplain", _plain_field, "m"),
    **meanings("field", lambda context, use: [Note(use.span, "next field")]),
    **meanings("tags", _tags, "m"),
    **meanings("cardfrontfoot", _footer, parsed="{"),
}
FLACARD = Meaning(_two_sided, parsed="{{", role="statement")
"""`\\card`, in the class `flacards` alone."""
HALVES = {"premises": Meaning(content), "conclusion": Meaning(_conclusion, "O{}")}
"""The two sides of a statement for amsthm-to-anki, unless the author declares these names."""
ENVIRONMENTS = {
    **meanings("flashcard hiddenflashcard", _flashcard, parsed="[?", role="statement"),
    **meanings("cloze clozepar", _blank, "O{}"),
    **meanings("clozebox clozespace", content, "o"),
    **meanings("note", _note, parsed="?", role="statement"),
    **meanings("field plain", _field),
}

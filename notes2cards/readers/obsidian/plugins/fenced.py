"""Cards in fences: `anki` (the AnkiBridge plugin) and `flashcard` (flashcards-obsidian)."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from notes2cards.model.nodes import Flashcard, Heading, Nodes, Paragraph, Styled
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.blanks import highlights_as_blanks
from notes2cards.readers.obsidian.front_matter import deck_named, tags_in
from notes2cards.readers.obsidian.lines import Line, dedented, trimmed

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_SETTING = re.compile(r"(id|deck|tags|delete|enabled|cloze)[ \t]*:[ \t]*")
_FIELD = re.compile(r"(front|back|type|id|deck|tags)[ \t]*:[ \t]*(?:[|>][+-]?[ \t]*$)?")
_END_OF_SETTINGS = re.compile(r"---[ \t]*$")
_END_OF_FRONT = re.compile(r"===[ \t]*$")

Fields = dict[str, list[Line]]


def anki_bridge(passage: "Passage", span: Span) -> Flashcard | None:
    """Settings, `---`, the front, `===`, the back. With no back, struck-out text is a blank."""
    lines = trimmed(passage.lines())
    settings: Fields = {}
    cut = _index_of(passage, _END_OF_SETTINGS, lines)
    if cut < len(lines) and (cut == 0 or passage.match(_SETTING, lines[0])):
        settings, lines = _fields(passage, _SETTING, lines[:cut]), lines[cut + 1 :]
    if _value(passage, settings, "delete") == "true":
        return None
    if _value(passage, settings, "enabled") == "false":
        return None
    cut = _index_of(passage, _END_OF_FRONT, lines)
    front = _without_headings(passage.blocks(lines[:cut]))
    if cut == len(lines) or _value(passage, settings, "cloze") == "true":
        front = highlights_as_blanks(highlights_as_blanks(front), style="strike")
    return _card(passage, settings, span, front, passage.blocks(lines[cut + 1 :]))


def flashcard(passage: "Passage", span: Span) -> Flashcard:
    fields = _fields(passage, _FIELD, passage.lines())
    front, back = (_blocks(passage, fields.get(side, [])) for side in ("front", "back"))
    return _card(passage, fields, span, highlights_as_blanks(front), back)


CARD_FENCES: dict[str, Callable[["Passage", Span], Flashcard | None]] = {
    "anki": anki_bridge,
    "flashcard": flashcard,
}


def _card(passage: "Passage", fields: Fields, span: Span, front: Nodes, back: Nodes) -> Flashcard:
    return Flashcard(
        span,
        front,
        back,
        label=_value(passage, fields, "id") or None,
        reversible="revers" in _value(passage, fields, "type"),
        deck=deck_named(_value(passage, fields, "deck")),
        tags=tags_in(re.sub(r"[\[\]\"']|(?<!\S)- ", "", _value(passage, fields, "tags"))),
    )


def _index_of(passage: "Passage", pattern: re.Pattern[str], lines: list[Line]) -> int:
    return next((i for i, line in enumerate(lines) if passage.match(pattern, line)), len(lines))


def _fields(passage: "Passage", key: re.Pattern[str], lines: list[Line]) -> Fields:
    fields: Fields = {}
    current: list[Line] = []
    for line in lines:
        if named := passage.match(key, line):
            current = fields[named[1]] = [(named.end(), line[1], 0)]
        else:
            current.append(line)
    return fields


def _value(passage: "Passage", fields: Fields, key: str) -> str:
    return " ".join(passage.raw(start, end) for start, end, _ in fields.get(key, ())).strip(" \"'")


def _blocks(passage: "Passage", lines: list[Line]) -> Nodes:
    lines = trimmed(lines)
    if len(lines) == 1 and re.fullmatch(r"([\"']).*\1", passage.text[lines[0][0] : lines[0][1]]):
        lines = [(lines[0][0] + 1, lines[0][1] - 1, 0)]
    return passage.blocks(dedented(lines, min((x[2] for x in lines if x[2]), default=0)))


def _without_headings(front: Nodes) -> Nodes:
    """A heading there is the question in bold, and no section of the note."""
    return tuple(
        Paragraph(node.span, (Styled(node.span, node.children, "strong"),))
        if isinstance(node, Heading)
        else node
        for node in front
    )

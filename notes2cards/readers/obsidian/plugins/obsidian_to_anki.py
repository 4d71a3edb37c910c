"""Obsidian_to_Anki: `START` … `END` blocks, `STARTI` … `ENDI`, and their deck and tags."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from notes2cards.model.nodes import Flashcard, Node, Nodes
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.blanks import has_blanks, highlights_as_blanks
from notes2cards.readers.obsidian.front_matter import deck_named, tags_in
from notes2cards.readers.obsidian.lines import Line, dedented, line_from, trimmed
from notes2cards.readers.obsidian.plugins.found import Found, span_of

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_FILE_SETTING = re.compile(r"^(?:%%|<!--)?[ \t]*(TARGET DECK|FILE TAGS)(?::[ \t]*|\n)(.*)", re.M)
_SETTING_LINE = re.compile(r"(?:TARGET DECK|FILE TAGS)(:|$)")
_FROZEN = re.compile(r"FROZEN - (.+):[ \t]*$")
_INLINE = re.compile(r"STARTI[ \t]*\[([^\]\n]*)\]((?:(?!STARTI).)*?)ENDI")
_INLINE_FIELD = re.compile(r"(?<!\S)(?:Back Extra|Back|Extra|Tags|ID):|\x05")
_FRONT = re.compile(r"(?:Front|Text|Question|Vorderseite|Recto|Fronte|Anverso):[ \t]*")
_BACK = re.compile(r"(?:Back|Answer|Back Extra|Extra|Rückseite|Verso|Retro|Reverso):[ \t]*")
_ANY_FIELD = re.compile(r"[A-Z][\w ]{1,20}:(?:[ \t]+|$)")
_ASIDE = re.compile(r"(?:Reference|Source|Context|Add Reverse)s?:")
_BOOKKEEPING = re.compile(r"Tags:(?P<tags>.*)|(?:<!--)?ID: ?(?P<id>\d+)|(?P<delete>DELETE)[ \t]*$")
_CLOZE_TYPE = re.compile(r"cloze|lückentext|trous|hueco", re.IGNORECASE)
_REVERSED_TYPE = re.compile(r"revers|umgekehrt|invers|invert", re.IGNORECASE)


def file_settings(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The deck and the tags that a note gives all its cards."""
    if "TARGET DECK" not in text and "FILE TAGS" not in text:
        return (), ()
    values = {key: re.sub(r"%%.*|-->.*", "", value) for key, value in _FILE_SETTING.findall(text)}
    return deck_named(values.get("TARGET DECK", "")), tags_in(values.get("FILE TAGS", ""))


class ObsidianToAnki:
    def __init__(self, passage: "Passage", lines: list[Line]) -> None:
        self.passage = passage
        self.lines = lines
        self.frozen: dict[str, list[Line]] = {}

    def at(self, first: int) -> Found | None:
        passage, line = self.passage, self.lines[first]
        words = passage.text[line[0] : line[1]].rstrip()
        if words in passage.note.vault.note_starts:
            return self._block(first)
        if setting := _SETTING_LINE.match(words):
            return Found(first, first + (1 if setting[1] else 2), ())
        if frozen := _FROZEN.match(words):
            after = first + 1
            while after < len(self.lines) and passage.match(_ANY_FIELD, self.lines[after]):
                after += 1
            self.frozen[frozen[1]] = self.lines[first + 1 : after]
            return Found(first, after, ())
        if "STARTI" in words and (notes := list(_INLINE.finditer(passage.text, *line[:2]))):
            return Found(first, first + 1, tuple(n for note in notes for n in self._inline(note)))
        return None

    def _block(self, first: int) -> Found | None:
        passage, vault = self.passage, self.passage.note.vault
        for last in range(first + 1, len(self.lines)):
            words = passage.text[self.lines[last][0] : self.lines[last][1]].rstrip()
            if words in vault.note_starts:
                break
            if words in vault.note_ends:
                body = dedented(trimmed(self.lines[first + 1 : last]), self.lines[first][2])
                note_type = passage.raw(*body[0][:2]).strip() if body else ""
                # A first line that asks something is the front of a note with no type.
                if note_type.endswith(("?", ".")) or (body[1:] and passage.match(_BACK, body[1])):
                    note_type, body = "Basic", [body[0], *body]
                span = span_of(passage, self.lines[first : last + 1])
                return Found(first, last + 1, self._card(note_type, body[1:], span))
        message = f"this card has no {vault.note_ends[-1]} line"
        span = span_of(passage, [self.lines[first]])
        passage.note.report_typo("unclosed", message, span, loses_cards=True)
        return None

    def _inline(self, note: re.Match[str]) -> Nodes:
        start, end = note.span(2)
        text = self.passage.text
        cuts = [start, *(field.start() for field in _INLINE_FIELD.finditer(text, start, end)), end]
        lines = [(*line_from(text, a, b)[:2], 0) for a, b in pairwise(cuts)]
        return self._card(note[1], lines, self.passage.span(*note.span()))

    def _card(self, note_type: str, lines: list[Line], span: Span) -> Nodes:
        passage = self.passage
        marks: dict[str, str] = {}
        content = []
        for line in lines:
            if mark := _BOOKKEEPING.match(passage.raw(line[0], line[1])):
                marks[mark.lastgroup or ""] = mark[mark.lastgroup or 0]
            else:
                content.append(line)
        if "delete" in marks:
            return ()
        cloze = _CLOZE_TYPE.search(note_type) is not None
        optional = "optional" in note_type.lower() and not any(
            re.match(r"Add Reverse:\s*\S", passage.raw(*line[:2])) for line in content
        )
        reversible = _REVERSED_TYPE.search(note_type) is not None and not optional
        front, back = self._sides(trimmed(content), guess=not cloze)
        shared_front, shared_back = self._sides(self.frozen.get(note_type, []), guess=False)
        if reversible:  # An aside would stand on the front of the reversed card.
            back = [line for line in back if not passage.match(_ASIDE, line)]
        card = Flashcard(
            span,
            self._front(front, cloze=cloze) + passage.blocks(shared_front),
            self._back(back) + self._back(shared_back),
            label=marks.get("id"),
            reversible=reversible,
            tags=tags_in(marks.get("tags", "")),
        )
        return (card,)

    def _sides(self, lines: list[Line], *, guess: bool) -> tuple[list[Line], list[Line]]:
        """Only Anki knows the fields of a note type, so failing the usual names, guess."""
        match = self.passage.match
        cuts = [i for i, line in enumerate(lines) if match(_BACK, line) or match(_ASIDE, line)]
        if guess and not any(match(_BACK, lines[cut]) for cut in cuts):
            cuts = [i for i, line in enumerate(lines) if i and match(_ANY_FIELD, line)]
        cut = cuts[0] if cuts else len(lines)
        return self._unnamed(lines[:cut], _FRONT), self._unnamed(lines[cut:], _BACK)

    def _unnamed(self, lines: list[Line], name: re.Pattern[str]) -> list[Line]:
        return [
            (field.end(), line[1], 0) if (field := self.passage.match(name, line)) else line
            for line in lines
        ]

    def _front(self, lines: list[Line], *, cloze: bool) -> Nodes:
        passage = self.passage
        numbered = bool(lines) and "{{c" in passage.raw(lines[0][0], lines[-1][1])
        with passage.with_curly_blanks(cloze and not numbered):
            front = passage.blocks(lines)
        return highlights_as_blanks(front) if cloze and not has_blanks(front) else front

    def _back(self, lines: list[Line]) -> Nodes:
        """Each further field is a paragraph of its own, never the tail of a list."""
        blocks: list[Node] = []
        done = 0
        for index, line in enumerate(lines):
            if self.passage.match(_ASIDE, line):
                blocks += self.passage.blocks(lines[done:index])
                done = index
        return (*blocks, *self.passage.blocks(lines[done:]))

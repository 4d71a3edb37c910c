"""Obsidian_to_Anki's optional styles. Only the id under a paragraph shows that it is a card."""

import re
from typing import TYPE_CHECKING

from notes2cards.model.nodes import Flashcard, Nodes
from notes2cards.readers.obsidian.blanks import has_blanks, highlights_as_blanks
from notes2cards.readers.obsidian.lines import DIVIDER, HEADING, Line, trimmed
from notes2cards.readers.obsidian.plugins.found import Found, label_of, sentence, span_of

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_OTHER_STYLE = re.compile(r"^(?:>|Q:|START|(?:(?!\{).)*::)|#(?:flash)?card\b", re.MULTILINE)
_CELL = re.compile(r"\|([^|]*)\|[ \t]*$")


class IdentifiedCards:
    def __init__(self, passage: "Passage", lines: list[Line]) -> None:
        self.passage = passage
        self.lines = lines
        self._tried_before = 0

    def at(self, first: int) -> Found | None:
        if first < self._tried_before:
            return None
        passage, lines = self.passage, self.lines
        last = first + 1
        if passage.match(HEADING, lines[first]) and last < len(lines) and self._is_blank(last):
            last += 1
        while last < len(lines) and not (self._is_blank(last) or self._is_id(last)):
            if passage.match(HEADING, lines[last]):
                break
            last += 1
        if last == len(lines) or not self._is_id(last) or passage.starts(lines[first], ">"):
            self._tried_before = first if passage.match(HEADING, lines[first]) else last
            return None
        self._tried_before = last
        front, back = self._sides(lines[first:last])
        if not (back or has_blanks(front)):
            return None
        span, label = span_of(passage, lines[first : last + 1]), label_of(passage, lines[last])
        return Found(first, last + 1, (Flashcard(span, front, back, label=label),))

    def _sides(self, lines: list[Line]) -> tuple[Nodes, Nodes]:
        """A heading and its paragraph, two parts with a rule between, a table, or a cloze."""
        passage = self.passage
        if _OTHER_STYLE.search(passage.text, lines[0][0], lines[-1][1]):
            return (), ()
        if heading := passage.match(HEADING, lines[0]):
            return sentence(passage, heading.end(), lines[0][1]), passage.blocks(trimmed(lines[1:]))
        for index, line in enumerate(lines):
            if passage.match(DIVIDER, line):
                return passage.blocks(lines[:index]), passage.blocks(lines[index + 1 :])
        cells = [cell.span(1) for line in lines if (cell := passage.match(_CELL, line))]
        if len(cells) == len(lines) == 3:
            return sentence(passage, *cells[0]), sentence(passage, *cells[2])
        with passage.with_curly_blanks(True):
            return highlights_as_blanks(passage.blocks(lines)), ()

    def _is_blank(self, number: int) -> bool:
        return self.lines[number][0] == self.lines[number][1]

    def _is_id(self, number: int) -> bool:
        return self.passage.raw(*self.lines[number][:2]).startswith("<!--ID:")

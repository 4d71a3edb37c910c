"""A question tagged `#card` (flashcards-obsidian) or `#flashcard`, and `Q:` with `A:`."""

import re
from typing import TYPE_CHECKING

from notes2cards.model.nodes import Flashcard
from notes2cards.readers.obsidian.blanks import highlights_as_blanks
from notes2cards.readers.obsidian.lines import (
    CARD_TAG,
    DIVIDER,
    HEADING,
    LIST_MARKER,
    TAG,
    Line,
    dedented,
)
from notes2cards.readers.obsidian.plugins.found import (
    Found,
    is_bookkeeping,
    label_of,
    sentence,
    span_of,
)

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_QUESTION = re.compile(r"Q:[ \t]+")
_ANSWER = re.compile(r"A:(?:[ \t]+|$)")


class TaggedCards:
    def __init__(self, passage: "Passage", lines: list[Line], *, sections: bool) -> None:
        self.passage = passage
        self.lines = lines
        self.sections = sections

    def at(self, first: int) -> Found | None:
        passage, line = self.passage, self.lines[first]
        if question := passage.match(_QUESTION, line):
            return self._question_and_answer(first, question.end())
        if passage.starts(line, ">") or passage.match(TAG, line):
            return None
        if tag := CARD_TAG.search(passage.text, line[0], line[1]):
            return self._tagged(first, first, tag)
        below = self.lines[first + 1 : first + 2]
        tag = passage.match(CARD_TAG, below[0]) if below else None
        return self._tagged(first, first + 1, tag) if tag else None

    def _tagged(self, first: int, last: int, tag: re.Match[str]) -> Found | None:
        passage, lines = self.passage, self.lines
        heading = passage.match(HEADING, lines[first])
        marker = heading or passage.match(LIST_MARKER, lines[first])
        rest, tags = tag.end(), []
        for other in TAG.finditer(passage.text, rest, lines[last][1]):
            if not passage.text[rest : other.start()].strip():
                rest = other.end()
                tags.append(other[1].replace("/", "::"))
        if heading:
            after = self._end_of_section(last + 1, len(heading[1]))
        else:
            after = self._end_of_paragraph(last + 1, lines[first][2] if marker else None)
        start = marker.end() if marker else lines[first][0]
        front = sentence(passage, start, min(tag.start(), lines[first][1]))
        body = lines[last + 1 : after]
        card = Flashcard(
            span_of(passage, lines[first:after]),
            highlights_as_blanks(front),
            sentence(passage, rest, lines[last][1])
            + passage.blocks(dedented(body, body[0][2] if body else 0)),
            label=label_of(passage, lines[after - 1]),
            reversible=tag[1] == "reverse",
            tags=tuple(tags),
        )
        return Found(first, after, (card,))

    def _question_and_answer(self, first: int, start: int) -> Found | None:
        passage, lines = self.passage, self.lines
        after = self._end_of_paragraph(first + 1, None)
        for middle in range(first + 1, after):
            if answer := passage.match(_ANSWER, lines[middle]):
                card = Flashcard(
                    span_of(passage, lines[first:after]),
                    passage.blocks([(start, lines[first][1], 0), *lines[first + 1 : middle]]),
                    passage.blocks(
                        [(answer.end(), *lines[middle][1:]), *lines[middle + 1 : after]]
                    ),
                    label=label_of(passage, lines[after - 1]),
                )
                return Found(first, after, (card,))
        return None

    def _end_of_paragraph(self, first: int, item_indent: int | None) -> int:
        """The answer of a list item ends at the next item that is not below it."""
        passage = self.passage
        for number in range(first, len(self.lines)):
            line = self.lines[number]
            if is_bookkeeping(passage, line):
                return number + 1
            sibling = item_indent is not None and line[2] <= item_indent
            if line[0] == line[1] or self._starts_card(line) or passage.match(HEADING, line):
                return number
            if sibling and passage.match(LIST_MARKER, line):
                return number
        return len(self.lines)

    def _end_of_section(self, first: int, level: int) -> int:
        """An id marks the end. Without one, text right under the heading ends at a blank line."""
        passage, end = self.passage, len(self.lines)
        for number in range(first, end):
            line = self.lines[number]
            if is_bookkeeping(passage, line):
                return number + 1
            heading = passage.match(HEADING, line)
            next_section = heading is not None and len(heading[1]) <= level
            is_card = self._starts_card(line) or passage.text.find("::", *line[:2]) >= 0
            if next_section or is_card or passage.match(DIVIDER, line):
                end = number
                break
        paragraph = self._end_of_paragraph(first, None)
        return end if self.sections or paragraph == first else paragraph

    def _starts_card(self, line: Line) -> bool:
        tag = CARD_TAG.search(self.passage.text, line[0], line[1])
        return bool(tag or self.passage.match(_QUESTION, line))

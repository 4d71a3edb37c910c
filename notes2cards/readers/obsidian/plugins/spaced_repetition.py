"""The Spaced Repetition plugin's `question::answer` and `?` cards. Other plugins have `::` too."""

import re
from typing import TYPE_CHECKING

from notes2cards.model.nodes import Flashcard
from notes2cards.readers.obsidian.lines import (
    DIVIDER,
    HEADING,
    LIST_MARKER,
    ONLY_TAGS,
    TAG,
    Line,
    trimmed,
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

_MARKERS = re.compile(rf"[> \t]*(?:{LIST_MARKER.pattern}|{HEADING.pattern})?")
_FIELD_NAME = re.compile(r"[*_]*[^\W\d][\w-]*[*_]*")
_USUAL_FIELDS = re.compile(
    r"[*_]*(?:up|down|next|prev(?:ious)?|parents?|child(?:ren)?|siblings?|related|see also|links?"
    r"|title|alias(?:es)?|tags?|status|type|topics?|sources?|authors?|course|description|due"
    r"|(?:date[ _-]?)?(?:created|modified|updated)|date|sr-\w+)[*_]*",
    re.IGNORECASE,
)
_INLINE_FIELD = re.compile(r"[\[(][\w -]+$")
_ANKI_BLANK = re.compile(r"\{\{c\d+::|\{\d+:[^{}]*::")


def deck_of_tag(tag: str, card_tags: tuple[str, ...]) -> tuple[str, ...] | None:
    """The deck below `#flashcards` that a tag names; None if it is not such a tag."""
    parts = tuple(filter(None, re.split(r"/|::", tag)))
    for card_tag in card_tags:
        length = card_tag.count("/") + 1
        if "/".join(parts[:length]).lower() == card_tag:
            return parts[length:]
    return None


class SpacedRepetition:
    """`deck` follows the tags as they are passed. Unless `tagged`, only `::` cards are read."""

    def __init__(
        self, passage: "Passage", lines: list[Line], deck: tuple[str, ...], *, tagged: bool
    ) -> None:
        self.passage = passage
        self.lines = lines
        self.deck = deck
        self.tagged = tagged
        self.vault = passage.note.vault
        self._no_separator_before = 0

    def at(self, first: int) -> Found | None:
        if self.passage.match(ONLY_TAGS, self.lines[first]):
            self.deck = self._deck_and_rest(self.lines[first])[0]
            return None
        return (self._multi_line(first) if self.tagged else None) or self._one_line(first)

    def _multi_line(self, first: int) -> Found | None:
        if first < self._no_separator_before:
            return None
        lines, marks = self.lines, self.vault.separators[2:]
        middle = first
        while middle < len(lines) and not self._ends_front(middle):
            if self._words(middle) in marks:
                break
            middle += 1
        if middle in (first, len(lines)) or self._words(middle) not in marks:
            self._no_separator_before = middle
            return None
        after = self._end_of_answer(middle + 1)
        deck, opening = self._deck_and_rest(lines[first])
        if heading := self.passage.match(HEADING, opening):
            opening = heading.end(), opening[1], 0
        answer = [x for x in lines[middle + 1 : after] if not self._is_end_marker(x)]
        card = Flashcard(
            span_of(self.passage, lines[first:after]),
            self.passage.blocks([opening, *lines[first + 1 : middle]]),
            self.passage.blocks(trimmed(answer)),
            label=label_of(self.passage, lines[after - 1]),
            reversible=self._words(middle) == marks[1],
            deck=deck,
        )
        return Found(first, after, (card,))

    def _ends_front(self, number: int) -> bool:
        passage, line = self.passage, self.lines[number]
        if passage.match(HEADING, line):  # A heading asks only if it is all of the question.
            return self._words(number + 1) not in self.vault.separators[2:]
        return (
            line[0] == line[1]
            or is_bookkeeping(passage, line)
            or self._is_end_marker(line)
            or passage.match(DIVIDER, line) is not None
            or self._separator(number) is not None
        )

    def _end_of_answer(self, first: int) -> int:
        lines = self.lines
        blank = None
        for number in range(first, len(lines)):
            line = lines[number]
            if is_bookkeeping(self.passage, line) or self._is_end_marker(line):
                return number + 1
            if blank is not None and self._words(number) in self.vault.separators[2:]:
                return blank
            if line[0] == line[1]:
                if not self.vault.end_marker:
                    return number
                blank = number if blank is None else blank
        return len(lines)

    def _one_line(self, first: int) -> Found | None:
        separator = self._separator(first)
        if separator is None:
            return None
        passage, line = self.passage, self.lines[first]
        marker = passage.match(_MARKERS, line)
        deck, (start, end, _) = self._deck_and_rest(
            (marker.end() if marker else line[0], *line[1:])
        )
        after = first + 1 + self._is_schedule(first + 1)
        position, mark = separator
        tail = self._trailing_tags(position + len(mark), end)
        card = Flashcard(
            span_of(passage, self.lines[first:after]),
            sentence(passage, start, position),
            sentence(passage, position + len(mark), tail),
            label=label_of(passage, self.lines[after - 1]) or label_of(passage, line),
            reversible=mark == self.vault.separators[1],
            deck=deck,
        )
        return Found(first, after, (card,))

    def _separator(self, number: int) -> tuple[int, str] | None:
        """Where a line divides into question and answer, and by which mark."""
        text, (start, end, _) = self.passage.text, self.lines[number]
        for mark in sorted(self.vault.separators[:2], key=len, reverse=True):
            position = text.find(mark, start, end)
            # A callout or a table is only broken up for a card that has been reviewed.
            if position > start and (text[start] not in ">|" or self._is_scheduled(number)):
                key, value = text[start:position], text[position + len(mark) : end]
                if not value.strip() or _ANKI_BLANK.search(text, start, end):
                    return None
                is_field = mark == "::" and not self._is_scheduled(number) and _is_field(key, value)
                return None if is_field else (position, mark)
        return None

    def _is_scheduled(self, number: int) -> bool:
        """The plugin writes its comment on a card's line or on the next."""
        own = self.passage.raw(*self.lines[number][:2])
        return "<!--SR:" in own or self._is_schedule(number + 1)

    def _is_schedule(self, number: int) -> bool:
        return number < len(self.lines) and is_bookkeeping(self.passage, self.lines[number])

    def _deck_and_rest(self, line: Line) -> tuple[tuple[str, ...], Line]:
        """A deck's tag at the start of a card's line holds for that card."""
        deck, (start, end, indent) = self.deck, line
        while tag := TAG.match(self.passage.text, start, end):
            named = deck_of_tag(tag[1], self.vault.card_tags)
            deck = deck if named is None else named
            start = end - len(self.passage.text[tag.end() : end].lstrip())
        return deck, (start, end, indent)

    def _trailing_tags(self, start: int, end: int) -> int:
        for tag in TAG.finditer(self.passage.text, start, end):
            if deck_of_tag(tag[1], self.vault.card_tags) is not None:
                return tag.start()
        return end

    def _is_end_marker(self, line: Line) -> bool:
        marker = self.vault.end_marker
        return bool(marker) and self.passage.text[line[0] : line[1]].rstrip() == marker

    def _words(self, number: int) -> str:
        start, end, _ = self.lines[number] if number < len(self.lines) else (0, 0, 0)
        return self.passage.text[start:end].rstrip()


def _is_field(key: str, value: str) -> bool:
    """Dataview's `key:: value`, `[key:: value]` and `(key:: value)` are not cards."""
    if marker := LIST_MARKER.match(key):
        key = key[marker.end() :]
    if _INLINE_FIELD.search(key[-60:]) or _USUAL_FIELDS.fullmatch(key):
        return True
    return _FIELD_NAME.fullmatch(key) is not None and value[0] in ' "\x04'

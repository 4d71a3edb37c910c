"""Picking the plugins' cards out of a note's lines, and reading the rest as Markdown."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from notes2cards.model.nodes import Flashcard, Node, Nodes
from notes2cards.readers.obsidian.blanks import (
    has_blanks,
    highlights_as_blanks,
    own_numbers,
    prose_with_blanks_as_cards,
)
from notes2cards.readers.obsidian.front_matter import FrontMatter
from notes2cards.readers.obsidian.lines import CARD_TAG, TAG, Line
from notes2cards.readers.obsidian.masking import BLOCK_ID, FILL, HIDDEN
from notes2cards.readers.obsidian.passage import Passage
from notes2cards.readers.obsidian.plugins.found import Found, label_of, sentence
from notes2cards.readers.obsidian.plugins.identified import IdentifiedCards
from notes2cards.readers.obsidian.plugins.obsidian_to_anki import ObsidianToAnki
from notes2cards.readers.obsidian.plugins.spaced_repetition import SpacedRepetition, deck_of_tag
from notes2cards.readers.obsidian.plugins.tagged import TaggedCards

Finder = Callable[[int], Found | None]

_COMMENT = re.compile(f"{HIDDEN}{FILL}*")
_NUMBERED_CURLY = re.compile(r"\{(?<!\{\{)\d+:[^{}]+\}")
_ONE_LINER = re.compile(f"::[^\\n{HIDDEN}{BLOCK_ID}]*")
_ID_AFTER = re.compile(r"\n?(?:<!--ID:|\^(?:\d{13}|q-))")
_TO_ANKI_WORDS = ("TARGET DECK", "FILE TAGS", "FROZEN - ")


class PluginCards:
    """Which syntaxes are on in one note: each needs a sign that the note was written for it."""

    def __init__(self, passage: Passage, front_matter: FrontMatter) -> None:
        self.front_matter = front_matter
        text, vault = passage.text, passage.note.vault
        tags = [*front_matter.tags]
        if any(f"#{tag}" in text.lower() for tag in vault.card_tags if "#" in text):
            tags += TAG.findall(text)
        decks = [deck_of_tag(tag, vault.card_tags) for tag in tags]
        source = passage.note.source.text
        # A schedule shows that a note is for Spaced Repetition, whatever its tag is called.
        comments = _COMMENT.finditer(text) if "<!--SR:" in source else ()
        scheduled = any(passage.raw(*each.span()).startswith("<!--SR:") for each in comments)
        untagged = () if vault.all_for_repetition or scheduled else None
        self.deck = next((deck for deck in decks if deck is not None), untagged)
        self.has_card_tags = "card" in text and CARD_TAG.search(text) is not None
        self.is_for_flashcards = self.has_card_tags or front_matter.plugin_cards
        self.has_ids = "<!--ID:" in source
        self.is_for_to_anki = self.has_ids or "TARGET DECK" in source
        self.has_one_liners = self.is_for_flashcards or (
            "::" in text and any(_ID_AFTER.match(source, end) for end in _one_liner_ends(passage))
        )

    def blocks(self, passage: Passage) -> Nodes:
        lines = passage.lines()
        finders = self._finders(passage, lines)
        nodes: list[Node] = []
        done = number = 0
        while finders and number < len(lines):
            is_blank = lines[number][0] == lines[number][1]
            found = None if is_blank else next(filter(None, (at(number) for at in finders)), None)
            if found:
                nodes += self._prose(passage, lines[done : found.first])
                nodes += found.nodes
                done = found.after
            number = max(number + 1, done)
        return (*nodes, *self._prose(passage, lines[done:]))

    def _finders(self, passage: Passage, lines: list[Line]) -> list[Finder]:
        text, vault = passage.text, passage.note.vault
        finders: list[Finder] = []
        if HIDDEN in text:
            finders.append(lambda number: self._in_comment(passage, lines[number], number))
        if any(word in text for word in vault.note_starts + _TO_ANKI_WORDS):
            finders.append(ObsidianToAnki(passage, lines).at)
        if self.has_card_tags or (self.is_for_to_anki and "\nA:" in text):
            sections = self.front_matter.heading_owns_section
            finders.append(TaggedCards(passage, lines, sections=sections).at)
        if self.deck is not None or self.has_one_liners:
            tagged = self.deck is not None
            finders.append(SpacedRepetition(passage, lines, self.deck or (), tagged=tagged).at)
        if self.is_for_flashcards:
            finders.append(lambda number: _curly_cloze(passage, lines[number], number))
        if self.has_ids:
            finders.append(IdentifiedCards(passage, lines).at)
        return finders

    def _in_comment(self, passage: Passage, line: Line, number: int) -> Found | None:
        """People hide live cards in `%%`, where only the plugin sees them."""
        comment = passage.match(_COMMENT, line)
        raw = passage.raw(*comment.span()) if comment else ""
        signs = (*passage.note.vault.note_starts, "<!--SR:")
        if not comment or not raw.startswith("%%") or not any(sign in raw for sign in signs):
            return None
        inside = passage.inner(comment.start() + 2, comment.end() - 2 * raw[2:].endswith("%%"))
        cards = tuple(node for node in self.blocks(inside) if isinstance(node, Flashcard))
        rest = sentence(passage, comment.end(), line[1])
        return Found(number, number + 1, cards + rest) if cards else None

    def _prose(self, passage: Passage, lines: list[Line]) -> Nodes:
        nodes = passage.blocks(lines)
        if not nodes:
            return ()
        raw = passage.raw(lines[0][0], lines[-1][1])
        for_plugin = self.deck is not None or self.is_for_flashcards
        styles = passage.note.vault.blank_styles if self.deck is not None else ()
        if self.is_for_flashcards or self.front_matter.highlights:
            styles += ("highlight",)
        if not (styles or "{{c" in raw or "\\cloze" in raw):
            return nodes
        nodes = prose_with_blanks_as_cards(nodes, styles, separately=for_plugin)
        return tuple(
            replace(node, deck=self.deck) if self.deck and isinstance(node, Flashcard) else node
            for node in nodes
        )


def _one_liner_ends(passage: Passage) -> Iterator[int]:
    """Where in the source each line with `::` ends, less any comment or block id."""
    return (passage.base + line.end() for line in _ONE_LINER.finditer(passage.text))


def _curly_cloze(passage: Passage, line: Line, number: int) -> Found | None:
    """flashcards-obsidian's `{1:text}`. Bare braces are too common to be taken for its blanks."""
    if passage.starts(line, ">") or not _NUMBERED_CURLY.search(passage.text, line[0], line[1]):
        return None
    with passage.with_curly_blanks(True):
        blocks = sentence(passage, line[0], line[1])
    if not has_blanks(blocks):
        return None
    front = highlights_as_blanks(blocks, own_numbers())
    card = Flashcard(passage.span(line[0], line[1]), front, label=label_of(passage, line))
    return Found(number, number + 1, (card,))

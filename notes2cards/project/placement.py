"""Decks and tags, in forms that Anki keeps as they are."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache

from notes2cards.model.card import Card
from notes2cards.model.document import Document
from notes2cards.model.entry import DERIVED_TAG, FLAGGED_TAG
from notes2cards.model.nodes import Heading
from notes2cards.model.tree import plain_text

OWN_TAGS = "notes2cards::"
_NOT_IN_DECKS = re.compile(r"[\s\x00-\x1f\x7f]+")
_NOT_IN_TAGS = re.compile(r"[\s\x00-\x1f\x7f\"]+")
_NOT_IN_SECTIONS = re.compile(r"\\math[a-z]+|[^\w'+.-]+")
_LONGEST_SECTION = 60


def course_of(document: Document) -> str:
    """Empty for a note that lies in the root. The root's name differs between checkouts."""
    folder, slash, _ = document.path.partition("/")
    return document.course or (folder if slash else "")


def deck_name(names: Iterable[str]) -> str:
    """Each name is one level, whatever colons it holds."""
    levels = [re.sub(":+", ":", _NOT_IN_DECKS.sub(" ", name)).strip(" :") for name in names]
    return "::".join(filter(None, levels))


def full_deck(top: str, deck: str) -> str:
    """A ledger's deck that is empty or starts with `::` lies in the project's top deck."""
    return top + deck if deck[:2] in ("", "::") else deck


@cache
def collect_author_tags(tags: tuple[str, ...]) -> frozenset[str]:
    return frozenset(tag for tag in tags if not tag.startswith(OWN_TAGS))


class Tagger:
    """Gives the cards of one note their tags."""

    def __init__(self, document: Document) -> None:
        folders = document.path.split("/")[1:-1]
        self._common = [*map(_authors_tag, document.tags), _own_tag("folder", folders)]
        self._starts, self._sections = [-1], [""]
        trail: dict[int, str] = {}
        for node in document.children:
            if isinstance(node, Heading):
                trail = {level: name for level, name in trail.items() if level < node.level}
                trail[node.level] = plain_text(node.children)
                # A heading that is inherited from an earlier file has no extent.
                self._starts.append(node.span.start if node.span.end else -1)
                self._sections.append(_own_tag("section", trail.values()))

    def section(self, card: Card) -> str:
        return self._sections[bisect_right(self._starts, card.span.start - 1) - 1]

    def tags(self, card: Card) -> tuple[str, ...]:
        tags = {*self._common, *map(_authors_tag, card.tags)}
        if card.id is None:
            tags.add(self.section(card))
        tags.update((DERIVED_TAG * card.derived, FLAGGED_TAG * bool(card.flags)))
        return tuple(sorted(tags - {""}))


def _own_tag(family: str, names: Iterable[str]) -> str:
    levels = [_NOT_IN_SECTIONS.sub(" ", name)[:_LONGEST_SECTION].split() for name in names]
    path = "::".join("_".join(words) for words in levels if words)
    return path and f"{OWN_TAGS}{family}::{path}"


@cache
def _authors_tag(tag: str) -> str:
    levels = _NOT_IN_TAGS.sub("_", tag.strip().lstrip("#")).replace("/", "::").split("::")
    return "::".join(filter(None, (level.strip(":") for level in levels)))

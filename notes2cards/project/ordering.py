r"""The order of cards in a project: by `\input` within a LaTeX document, else by natural sort."""

import posixpath
import re
import sys
import unicodedata
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from notes2cards.model.errors import MAX_INCLUDE_DEPTH
from notes2cards.model.source import Location
from notes2cards.project.note import Draft, Note
from notes2cards.project.project import Project
from notes2cards.readers.formats import suffix_of

SortKey = tuple[Any, ...]
_NUMBER = re.compile(r"(\d+)")
_END_OF_FILE = (sys.maxsize, 0)


class OrderedCard(Struct, frozen=True, gc=False):
    key: SortKey
    id: str
    note: Note
    draft: Draft


class DocumentOrder:
    r"""Gives sort keys: the main file, the line and column of each `\input`, then the card's."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._file_keys: dict[str, SortKey] = {}
        self.including_paths: set[str] = set()
        """The files that include a file whose key has been computed."""

    def sort_cards(self, notes: Sequence[Note], ids: dict[str, list[str]]) -> list[OrderedCard]:
        """Return the cards of `notes` in order. `ids` holds their ids by path."""
        cards = [
            OrderedCard(self.get_card_key(note.path, draft.location), card_id, note, draft)
            for note in notes
            for card_id, draft in zip(ids[note.path], note.drafts, strict=True)
        ]
        return sorted(cards, key=lambda card: card.key)

    def get_card_key(self, path: str, location: Location) -> SortKey:
        return (*self.get_file_key(path), (location.line, location.column))

    def get_file_key(self, path: str) -> SortKey:
        if path not in self._file_keys:
            key = self._compute_document_key(path) if suffix_of(path) == ".tex" else None
            self._file_keys[path] = key or (_compute_natural_key(path),)
        return self._file_keys[path]

    def _compute_document_key(self, path: str) -> SortKey | None:
        """Return the key of a file that is part of a LaTeX document, else None."""
        from notes2cards.readers.latex import documents

        resolver = self._project.resolver
        member = resolver.fact(documents.membership, path)
        if member is None:
            return None
        inclusions = documents.inclusions_of(resolver, member.main)
        main_key = _compute_natural_key(member.main)
        if path not in inclusions:
            # A chapter that the document does not name yet follows those that it names.
            has_chapters = any(not inclusion.in_preamble for inclusion in inclusions.values())
            return (main_key, _END_OF_FILE, _compute_natural_key(path)) if has_chapters else None
        locations: list[tuple[int, int]] = []
        while path in inclusions and len(locations) <= MAX_INCLUDE_DEPTH:
            path, offset = inclusions[path].parent, inclusions[path].position
            source = self._project.source(path)
            location = source.locate(source.span(offset, offset))
            locations.append((location.line, location.column))
            self.including_paths.add(path)
        return (main_key, *reversed(locations))


def _compute_natural_key(path: str) -> SortKey:
    """Compare numbers by value, and ignore letter case and the suffix except to break ties."""
    stem = unicodedata.normalize("NFD", posixpath.splitext(path)[0].casefold())
    names = [
        [int(part) if index % 2 else part for index, part in enumerate(_NUMBER.split(name))]
        for name in stem.split("/")
    ]
    return names, path

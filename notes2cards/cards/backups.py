"""Telling a backup of a file from a file to which its cards have moved."""

import re
from collections import defaultdict
from itertools import chain
from posixpath import basename, splitext

from notes2cards.cards.likeness import Sighting, UnchangedCards

_NAME_PART = re.compile(r"[^\W\d_]+|\d+")


class BackupDetector:
    def __init__(
        self, old: list[Sighting], new: list[Sighting], get_unchanged: UnchangedCards
    ) -> None:
        self._get_unchanged = get_unchanged
        self._changed_texts: dict[str, set[str]] = defaultdict(set)
        self._remaining_texts: dict[str, set[str]] = defaultdict(set)
        self._unchanged_texts: dict[str, set[str]] = {}
        self._results: dict[tuple[str, str], bool] = {}
        for card in chain(old, new):
            self._changed_texts[card.path].add(card.parts.text)

    def add_pair(self, old: Sighting, new: Sighting) -> None:
        if old.path == new.path:
            self._remaining_texts[old.path].add(old.parts.text)
            self._results.clear()

    def has_copied_card(self, path: str, original_path: str) -> bool:
        """Whether `path` has, or had, a copy of a card that remains in `original_path`."""
        if (path, original_path) not in self._results:
            remaining = self._remaining_texts[original_path] | self._get_texts(original_path)
            texts = self._changed_texts[path] | self._get_texts(path)
            self._results[path, original_path] = not remaining.isdisjoint(texts)
        return self._results[path, original_path]

    def choose_original(self, old: Sighting, copies: list[Sighting]) -> Sighting:
        """Return the one of `copies` that is least likely to be a backup of the file of `old`."""
        return min(
            copies,
            key=lambda copy: (
                self.has_copied_card(copy.path, old.path),
                has_backup_name(copy.path, old.path),
                copy.fingerprint != old.fingerprint,
                len(copy.path),
            ),
        )

    def _get_texts(self, path: str) -> set[str]:
        if path not in self._unchanged_texts:
            self._unchanged_texts[path] = {card.parts.text for card in self._get_unchanged({path})}
        return self._unchanged_texts[path]


def has_backup_name(path: str, original_path: str) -> bool:
    """Whether the name of `path` adds to that of `original_path`, as in `main-old.tex`."""
    name, original = (
        f" {' '.join(_NAME_PART.findall(splitext(basename(file))[0]))} "
        for file in (path, original_path)
    )
    return name != original and original in name

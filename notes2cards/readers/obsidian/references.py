"""Footnotes and `[label]: url` lines, which may stand anywhere in a note."""

import re
from typing import TYPE_CHECKING

from markdown_it.common.utils import normalizeReference

from notes2cards.model.nodes import Nodes
from notes2cards.readers.obsidian.block_state import BlockState

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

DEFINITION = re.compile(
    r"\[(?:\^(?P<footnote>[^\[\]\s]+)\]:|(?P<label>[^\[\]\n]+)\]:[ \t]*<?(?P<url>https?://[^\s>]+)"
    # `[//]: # (text)` is a common way to write a comment.
    r"""|[^\[\]\n]+\]:[ \t]*(?:#|<>)[ \t]+[("'])"""
)
_ENTRY = re.compile(rf"^[> \t]*+{DEFINITION.pattern}(?P<rest>.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)


class References:
    def __init__(self, passage: "Passage") -> None:
        self._passage = passage
        entries = list(_ENTRY.finditer(passage.text)) if "]:" in passage.text else []
        self._places = {entry["footnote"]: entry.span("rest") for entry in entries}
        self._footnotes: dict[str, Nodes] = {}
        self._reading = False
        self.links = {
            normalizeReference(entry["label"]): {"href": entry["url"], "title": ""}
            for entry in entries
            if entry["label"]
        }

    def footnote(self, name: str) -> Nodes:
        """The text of a footnote. One footnote cannot show another, so none can show itself."""
        if self._reading or name not in self._places:
            return ()
        if name not in self._footnotes:
            self._reading = True
            self._footnotes[name] = self._passage.inlines(*self._places[name])
            self._reading = False
        return self._footnotes[name]


def definition(state: BlockState, first: int, limit: int) -> bool:
    """These lines show nothing where they stand."""
    if state.passage.match(DEFINITION, state.at(first)) is None:
        return False
    after = first + 1
    while after < limit and not state.isEmpty(after) and state.at(after)[2] > 0:
        after += 1
    return state.add(None, after)

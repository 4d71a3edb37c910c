"""One note by itself, before any other is embedded in it, and the parts that a link can name."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from notes2cards.model.nodes import Heading, ItemList, Node, Nodes, Quote, Statement
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source
from notes2cards.model.tree import parts
from notes2cards.readers.obsidian.blanks import without_blanks
from notes2cards.readers.obsidian.front_matter import FrontMatter
from notes2cards.readers.obsidian.masking import FILL
from notes2cards.readers.obsidian.note import Note
from notes2cards.readers.obsidian.passage import Passage
from notes2cards.readers.obsidian.plugins.cards import PluginCards

_PUNCTUATION = re.compile(r"[\W_]+")


class Parsed:
    def __init__(
        self, source: Source, front_matter: FrontMatter, resolver: Resolver, options: ReadOptions
    ) -> None:
        self.note = Note(source, resolver, options, is_export=front_matter.is_export)
        self._passage = passage = Passage(self.note, front_matter.end, len(source.text))
        if front_matter.is_export:
            self.children = passage.blocks(passage.lines())
        else:
            self.children = PluginCards(passage, front_matter).blocks(passage)

    def part(self, names: list[str]) -> Nodes:
        """What a link's `#heading#subheading` or `#^id` shows: no comment, and no blank."""
        if names and names[-1].startswith("^"):
            place = self._block_ids.get(names[-1][1:].lower())
            blocks = () if place is None else _block_at(self.children, names[-1][1:], place)
        else:
            blocks = self._section(names)
        masked, base = self._passage.text, self._passage.base
        return without_blanks(tuple(b for b in blocks if masked[b.span.start - base] != FILL))

    def _section(self, names: list[str]) -> Nodes:
        start, end = 0, len(self.children)
        for name in filter(None, names):
            found = (at for at in self._headings.get(_key(name), ()) if start <= at[0] < end)
            if (heading := next(found, None)) is None:
                return ()
            start, level = heading
            ends = (i for i in range(start + 1, end) if _ends_section(self.children[i], level))
            end = next(ends, end)
        return self.children[start:end]

    @cached_property
    def _headings(self) -> dict[str, list[tuple[int, int]]]:
        """The index and the level of the headings of each name."""
        found = defaultdict(list)
        for index, node in enumerate(self.children):
            if isinstance(node, Heading):
                written = self.note.source.text[node.span.start : node.span.end]
                found[_key(written)].append((index, node.level))
        return found

    @cached_property
    def _block_ids(self) -> dict[str, int]:
        ids = self._passage.block_ids(0, len(self._passage.text))
        return {name.lower(): place for place, name in reversed(ids)}


def _key(heading: str) -> str:
    """A link leaves out a heading's punctuation."""
    return _PUNCTUATION.sub("", heading.casefold())


def _ends_section(node: Node, level: int) -> bool:
    return isinstance(node, Heading) and node.level <= level


def _block_at(blocks: Nodes, name: str, place: int) -> Nodes:
    """The block that the id at `place` ends or follows."""
    index = bisect_left(blocks, place, key=lambda block: block.span.start)
    if not index:
        return ()
    block = blocks[index - 1]
    if block.span.end <= place or getattr(block, "label", None) == name:
        return (block,)
    if isinstance(block, ItemList):
        inside = parts([item for item in block.children if item.span.start < place][-1])
        # The id of an item stands on its first line, and names all of it.
        return inside if inside and place < inside[0].span.end else _block_at(inside, name, place)
    if isinstance(block, Statement | Quote):
        return _block_at(block.children, name, place) or (block,)
    return (block,)

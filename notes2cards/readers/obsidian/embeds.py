"""Putting the notes, sections and blocks that a card embeds into the card."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from notes2cards.model.errors import MAX_INCLUDE_DEPTH, MAX_NESTING, UserError
from notes2cards.model.nodes import (
    Embed,
    Flashcard,
    Link,
    Node,
    Nodes,
    Paragraph,
    Parent,
    Statement,
)
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source, Span
from notes2cards.model.tree import walk
from notes2cards.readers.obsidian.front_matter import read_front_matter
from notes2cards.readers.obsidian.leaves import tidied
from notes2cards.readers.obsidian.links import Transclusion, find_file
from notes2cards.readers.obsidian.parsing import Parsed
from notes2cards.readers.obsidian.vault import vault_of

MAX_EMBEDDED_NODES = 20_000
"""What one embed may bring in, with all that it embeds in turn."""
MAX_NESTED_EMBED_COUNT = 50
"""The embeds that one embed may bring in. Notes that embed one another would bring in all."""
_NOT_FOUND = "was not found"
_EXCLUDED = "names a note that is excluded"


def with_embeds(parsed: Parsed) -> Nodes:
    """Outside cards an embed stays a mention, as nothing there is shown."""
    return _Embedder(parsed).nodes(parsed.children, 0, shown=False)


class _Embedder:
    def __init__(self, parsed: Parsed) -> None:
        self.own = parsed
        self.note = parsed.note
        self.within: list[Transclusion] = []
        self.allowance = MAX_EMBEDDED_NODES
        self.nested_count = 0
        self.expanded: set[Span] = set()
        """The blocks with embeds of their own that the outermost embed has shown."""

    def nodes(self, nodes: Nodes, depth: int, *, shown: bool) -> Nodes:
        result: list[Node] = []
        for node in nodes:
            if isinstance(node, Transclusion):
                result.append(Link(node.span, node.children))
            elif isinstance(node, Paragraph) and shown:
                result += self._paragraph(node, depth)
            elif isinstance(node, Statement | Flashcard):
                parts = {
                    name: self.nodes(getattr(node, name), depth + 1, shown=True)
                    for name in ("title", "children", "answer")
                    if hasattr(node, name)
                }
                result.append(replace(node, **parts))
            elif isinstance(node, Parent):
                children = self.nodes(node.children, depth + 1, shown=shown)
                result.append(replace(node, children=children))
            else:
                result.append(node)
        return tuple(result)

    def _paragraph(self, paragraph: Paragraph, depth: int) -> Iterator[Node]:
        """An embed is a block, so it splits the paragraph that it stands in."""
        run: list[Node] = []
        for child in paragraph.children:
            if isinstance(child, Transclusion) and (embed := self._embed(child, depth)):
                yield from self._run(run, depth)
                yield embed
                run = []
            else:
                run.append(child)
        yield from self._run(run, depth)

    def _run(self, run: list[Node], depth: int) -> Iterator[Node]:
        if children := self.nodes(tidied(run), depth + 1, shown=False):
            yield Paragraph(children[0].span.through(children[-1].span), children)

    def _embed(self, link: Transclusion, depth: int) -> Embed | None:
        if not self.within:
            self.allowance, self.nested_count, self.expanded = MAX_EMBEDDED_NODES, 0, set()
        if any(link.span == outer.span for outer in self.within):
            return self._refuse(link, "embed-cycle", "embeds itself")
        if len(self.within) >= MAX_INCLUDE_DEPTH or depth > MAX_NESTING:
            return self._refuse(link, "too-deep", f"is past the limit of {MAX_INCLUDE_DEPTH} deep")
        if self.allowance < 0:
            return None
        if self.nested_count > MAX_NESTED_EMBED_COUNT:
            problem = f"is past the limit of {MAX_NESTED_EMBED_COUNT} embeds inside one embed"
            self.allowance = -1
            return self._refuse(link, "too-large", problem)
        blocks = self._blocks(link)
        if isinstance(blocks, str):
            return self._refuse(link, "missing-embed", blocks)
        if any(block.span.contains(link.span) for block in blocks):
            return self._refuse(link, "embed-cycle", "embeds itself")
        if (span := blocks[0].span.through(blocks[-1].span)) in self.expanded:
            if any(span.contains(outer.span) for outer in self.within):
                return self._refuse(link, "embed-cycle", "embeds itself")
            return self._refuse(link, "too-large", "is past the limit of one copy in an embed")
        node_types = [type(node) for node in walk(blocks)]
        if Transclusion in node_types:
            self.expanded.add(span)
        self.nested_count += 1
        self.allowance -= len(node_types)
        if self.allowance < 0:
            return self._refuse(
                link, "too-large", f"is past the limit of {MAX_EMBEDDED_NODES} parts"
            )
        self.within.append(link)
        children = self.nodes(blocks, depth + 1, shown=True)
        self.within.pop()
        return Embed(link.span, children)

    def _refuse(self, link: Transclusion, code: str, problem: str) -> Embed | None:
        message = f"the embed of {link.target} {problem}, so only its name is shown"
        self.note.report(code, message, (self.within or [link])[0].span)
        return None

    def _blocks(self, link: Transclusion) -> Nodes | str:
        """Return the blocks that `link` names, or why there are none."""
        name, *parts = (part.strip() for part in link.target.split("#"))
        note = self.note
        path: str | None = link.span.path
        if name:
            file = name if name.lower().endswith(".md") else f"{name}.md"
            path = find_file(file, link.span.path, note.vault, note.resolver)
        if path is None:
            return _NOT_FOUND
        parsed: Parsed | str = self.own
        if path != note.source.path:
            preambles = [preamble.text for preamble in note.options.preambles]
            kinds = msgspec.json.encode(dict(note.options.kinds)).decode()
            parsed = note.resolver.shared(_parse_other, path, kinds, *preambles)
        return parsed if isinstance(parsed, str) else parsed.part(parts) or _NOT_FOUND


def _parse_other(resolver: Resolver, path: str, kinds: str, *preambles: str) -> Parsed | str:
    """Return the note at `path`, or why it cannot be embedded."""
    if vault_of(path, resolver).is_ignored(path):
        return _EXCLUDED
    try:
        source = resolver.read(path)
    except UserError:
        return "names a note that cannot be read"
    if source is None or (front_matter := read_front_matter(source.text)).opted_out:
        return _EXCLUDED
    if front_matter.is_drawing:
        return _NOT_FOUND
    options = ReadOptions(tuple(Source("", text) for text in preambles), msgspec.json.decode(kinds))
    return Parsed(source, front_matter, resolver, options)

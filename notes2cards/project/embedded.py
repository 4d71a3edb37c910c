"""What the notes that a card embeds contribute to it: their findings and their `skip` comments."""

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.model.document import Document
from notes2cards.model.findings import Finding
from notes2cards.model.nodes import Embed, Node, Parent
from notes2cards.model.resolver import Resolver
from notes2cards.model.source import Source, Span
from notes2cards.model.tree import walk
from notes2cards.project.directives import DIRECTIVE_PREFIX, Directives
from notes2cards.project.findings import check_note
from notes2cards.project.project import Project
from notes2cards.readers.formats import READERS, read_note, suffix_of


class _NoteQuery(Struct, frozen=True):
    """Equal for one project, so that a note is processed once however often it is embedded."""

    project: Project

    def read_document(self, path: str) -> tuple[Document, Directives]:
        source = self.project.source(path)
        document = read_note(source, self.project.resolver, self.project.options)
        return document, Directives(source, document)


class _FindingsQuery(_NoteQuery, frozen=True):
    def __call__(self, resolver: Resolver, path: str) -> tuple[Finding, ...]:
        return check_note(self.project, *self.read_document(path)).findings


class _SkipQuery(_NoteQuery, frozen=True):
    def __call__(self, resolver: Resolver, path: str) -> set[Span]:
        if suffix_of(path) not in READERS or DIRECTIVE_PREFIX not in self.project.source(path).text:
            return set()
        return self.read_document(path)[1].find_skipped_statements()


def collect_embedded_findings(
    project: Project, source: Source, document: Document
) -> tuple[Finding, ...]:
    """They flag the cards that embed them, and are reported only where they are written."""
    if "![" not in source.text:
        return ()
    paths, query = _collect_embedded_paths(document) - {source.path}, _FindingsQuery(project)
    return tuple(f for path in sorted(paths) for f in project.resolver.shared(query, path))


def collect_embedded_skip_spans(project: Project, document: Document) -> set[Span]:
    """Return the statements marked `skip` in the files that `document` embeds or inputs."""
    resolver, query = project.resolver, _SkipQuery(project)
    # Few files have a comment, and this test is cheaper than a walk of the document.
    if not any(DIRECTIVE_PREFIX in project.source(p).text for p in resolver.list_read_paths()):
        return set()
    paths = sorted(_collect_embedded_paths(document))
    return {span for path in paths for span in resolver.shared(query, path)}


def remove_from_embeds(project: Project, document: Document, spans: set[Span]) -> Document:
    """Return `document` without the nodes at `spans` in its embeds, unless one names the block."""

    def is_block_embed(embed: Embed) -> bool:
        link = project.source(embed.span.path).text[embed.span.start : embed.span.end]
        return "#^" in link and len(embed.children) == 1

    def filter_node(node: Node, is_embedded: bool) -> Node:
        if not isinstance(node, Parent):
            return node
        is_embedded = is_embedded or isinstance(node, Embed)
        is_exempt = not is_embedded or (isinstance(node, Embed) and is_block_embed(node))
        parts = {
            name: tuple(
                filter_node(part, is_embedded)
                for part in getattr(node, name)
                if is_exempt or part.span not in spans
            )
            for name in ("title", "children", "answer")
            if hasattr(node, name)
        }
        return replace(node, **parts)

    if not spans:
        return document
    return replace(document, children=tuple(filter_node(n, False) for n in document.children))


def _collect_embedded_paths(document: Document) -> set[str]:
    embeds = [node for node in walk(document.children) if type(node) is Embed]
    return {block.span.path for embed in embeds for block in embed.children}

"""A card's revision: the hashes that decide whether a package must update it.

An import replaces the user's tags on every note that it updates. So each part of a card has two
hashes, one of its source and one of its HTML, and has changed only if both have. A new version of
a writer changes the second alone; a new version of a reader, or a reflowed line, the first alone.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from notes2cards.media.store import MediaStore
from notes2cards.model.card import Card
from notes2cards.model.entry import Fields
from notes2cards.model.nodes import Diagram, Image, Math, Node, Nodes, Text
from notes2cards.project.findings import list_quoted_spans
from notes2cards.project.project import Project
from notes2cards.project.resolver import digest

_HASH_BYTE_COUNT = 6


class Revision(NamedTuple):
    """Stored in the ledger, joined by dots. The last three are empty for an unflagged card."""

    card_source: str
    card_html: str
    severity: str = ""
    flag_source: str = ""
    flag_html: str = ""


def has_changed(old_revision: str, new_revision: str) -> bool:
    """Return whether the question, the answer or the flag differs between two revisions."""
    if old_revision == new_revision:
        return False
    old, new = _parse_revision(old_revision), _parse_revision(new_revision)
    return (
        (old.card_source != new.card_source and old.card_html != new.card_html)
        or old.severity != new.severity
        or (old.flag_source != new.flag_source and old.flag_html != new.flag_html)
    )


def compute_hash(value: object) -> str:
    return digest(value)[:_HASH_BYTE_COUNT].hex()


class RevisionHasher:
    """Computes the revisions of the cards whose pictures are in `store`."""

    def __init__(self, project: Project, store: MediaStore) -> None:
        self._project = project
        self._store = store
        self._image_hashes: dict[str, str] = {}

    def compute_revision(self, card: Card, fields: Fields) -> str:
        """Hash `card` and its rendered `fields`, without the context line, file name and tags."""
        tokens = [card.name]
        for nodes in (card.title, card.prompt, card.answer):
            tokens.append("\x03")
            self._serialize_nodes(nodes, tokens)
        if card.proof:
            tokens.append(f"\x03{card.proof_name}\x03")
            self._serialize_nodes(card.proof, tokens)
        source = " ".join("".join(tokens).split())
        hashes = [compute_hash(source), compute_hash((fields.front, fields.back))]
        if card.flags:
            # "error" sorts before "warning".
            hashes.append(min(flag.severity for flag in card.flags)[0])
            hashes.append(compute_hash(sorted(set(self._collect_flagged_lines(card)))))
            hashes.append(compute_hash(fields.warning))
        return ".".join(hashes)

    def _serialize_nodes(self, nodes: Nodes, tokens: list[str]) -> None:
        """Append `nodes` to `tokens`. Defaults are omitted, so a new field changes no hash."""
        for node in nodes:
            if type(node) is Text:
                tokens.append(node.text)
            elif type(node) is Math:
                tokens.append(f"\x01{node.display:d}{node.tex.text.strip()}\x02")
            elif isinstance(node, (Image, Diagram)):
                tokens.append(f"\x01{compute_hash(self._describe_picture(node))}\x02")
            else:
                tokens.append(f"\x01{type(node).__name__}")
                for name, default in _get_field_defaults(type(node)):
                    value = getattr(node, name)
                    if value == default:
                        continue
                    tokens.append(f"\x03{name}\x03")
                    if isinstance(value, tuple) and value and isinstance(value[0], Node):
                        self._serialize_nodes(value, tokens)
                    else:
                        # In hexadecimal, so that the white space of code is not collapsed.
                        tokens.append(repr(value).encode().hex())
                tokens.append("\x02")

    def _describe_picture(self, node: Image | Diagram) -> tuple[object, ...]:
        """Describe the inputs of `node`: converted bytes vary with Pillow's and TeX's versions."""
        is_displayed = self._store.picture(node) is not None
        if isinstance(node, Diagram):
            from notes2cards.media.drawing_job import job_for

            files = job_for(node, self._project.resolver).files
            return is_displayed, node.code, node.preamble, files
        if not is_displayed:
            return node.name, node.alt
        content = self._hash_image_file(node.path) if node.path else node.data
        return content, node.page, node.width, node.alt

    def _hash_image_file(self, path: str) -> str:
        if path not in self._image_hashes:
            file = self._project.resolver.file(path)
            self._image_hashes[path] = compute_hash(file and Path(file).read_bytes())
        return self._image_hashes[path]

    def _collect_flagged_lines(self, card: Card) -> Iterator[str]:
        """Yield the source lines that the flags of `card` refer to, in the card or elsewhere."""
        for flag in card.flags:
            for span in list_quoted_spans(flag):
                source = self._project.source(span.path)
                location = source.locate(span)
                yield from source.lines[location.line - 1 : location.end_line]


@cache
def _get_field_defaults(node_type: type[Node]) -> tuple[tuple[str, object], ...]:
    return tuple((f.name, f.default) for f in structs.fields(node_type) if f.name != "span")


def _parse_revision(revision: str) -> Revision:
    return Revision(*revision.split(".")[: len(Revision._fields)])

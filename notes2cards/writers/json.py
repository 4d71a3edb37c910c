"""The cards as JSON, for other programs."""

import re
from typing import BinaryIO

import msgspec

from notes2cards.model.entry import Entry, Export

_FORMAT = 1
_MARKER = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"generator":\s*"notes2cards"')


def write(export: Export, file: BinaryIO) -> None:
    document = {
        "generator": "notes2cards",
        "format": _FORMAT,
        "name": export.name,
        "cards": [_card(entry) for entry in export.entries],
    }
    file.write(msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def is_ours(head: bytes) -> bool:
    return _MARKER.match(head) is not None


def _card(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "kind": entry.kind,
        "label": entry.label,
        "title": entry.title,
        "deck": entry.deck,
        "tags": entry.tags,
        "path": entry.location.path,
        "line": entry.location.line,
        "end_line": entry.location.end_line,
        "flagged": entry.flagged,
        **msgspec.structs.asdict(entry.fields),
        "media": [file.name for file in entry.media],
    }

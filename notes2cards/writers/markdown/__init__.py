"""The cards as one Obsidian note, which the Obsidian reader reads back as the same cards."""

import re
import shutil
from html import unescape
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO
from urllib.parse import quote

import msgspec

from notes2cards.model.entry import FLAGGED_TAG, Entry, Export
from notes2cards.writers.markdown.escaping import escaped

if TYPE_CHECKING:
    from notes2cards.media.store import MediaStore
    from notes2cards.model.card import Card

_HEAD = "---\nnotes2cards: export\n---\n"
_MARKER = re.compile(
    rb"(?:\xef\xbb\xbf)?---\s*?\n(?:(?!---).*\n)*?notes2cards: *[\"']?export\b",
)


def write(export: Export, file: BinaryIO) -> None:
    """Pictures go into a folder beside the file."""
    folder = export.target.with_name(f"{export.target.stem}-pictures")
    parts, source = [_HEAD], None
    for entry in export.entries:
        if entry.fields.source != source:
            source = entry.fields.source
            parts.append(f"# {escaped(unescape(source))}\n")
        parts.append(_card(entry, folder))
    file.write("\n".join(parts).encode())


def is_ours(head: bytes) -> bool:
    return _MARKER.match(head) is not None


def render_body(card: "Card", media: "MediaStore") -> str:
    from notes2cards.writers.markdown.card import card_callout

    return card_callout(card, media)


def _card(entry: Entry, folder: Path) -> str:
    body = entry.body
    for picture in entry.media:
        body = body.replace(f"]({picture.name})", f"]({quote(folder.name)}/{picture.name})")
        _copy(Path(picture.file), folder / picture.name)
    tags = [tag for tag in entry.tags if tag != FLAGGED_TAG]
    record = {
        "id": entry.id,
        "kind": entry.kind,
        "label": entry.label,
        "deck": entry.deck,
        "tags": tags,
    }
    written = msgspec.json.encode({key: value for key, value in record.items() if value}).decode()
    written = written.replace("%", "\\u0025").replace("$", "\\u0024")
    return f"{body}\n> %%card {written}%%\n"


def _copy(picture: Path, target: Path) -> None:
    """A name stands for its content, so a file that is there is right unless it was cut short."""
    if not target.is_file() or target.stat().st_size != picture.stat().st_size:
        target.parent.mkdir(exist_ok=True)
        target.unlink(missing_ok=True)
        shutil.copyfile(picture, target)

"""The cards as one web page that needs nothing else, and that is fit to be passed on."""

from pathlib import Path
from typing import BinaryIO

from notes2cards.model.entry import Export
from notes2cards.writers.page.contents import contents
from notes2cards.writers.page.document import MARKER, data_url, document
from notes2cards.writers.page.sharing import select_shareable_findings


def write(export: Export, file: BinaryIO) -> None:
    findings = select_shareable_findings(export)
    pictures = {media.name: media.file for entry in export.entries for media in entry.media}
    urls = {name: data_url(name, Path(path).read_bytes()) for name, path in pictures.items()}
    file.write(document(contents(export.name, export.entries, urls, findings)))


def is_ours(head: bytes) -> bool:
    return MARKER.encode() in head

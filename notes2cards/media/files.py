"""Naming pictures by their content, and keeping those that we make."""

from hashlib import blake2b
from pathlib import Path

from notes2cards.model.entry import MediaFile
from notes2cards.temporary import create_temporary_file


class CannotShowError(Exception):
    """Says why a picture cannot go on a card."""


def fingerprint(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()


def named(content: bytes, suffix: str, file: Path) -> MediaFile:
    return MediaFile(f"n2c-{fingerprint(content)}{suffix}", str(file))


def keep(content: bytes, file: Path) -> None:
    """Another process may be writing or reading the same file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with create_temporary_file(file.parent) as staged:
        staged.write_bytes(content)
        staged.replace(file)

"""Each note's result, kept for as long as all that it was made from is unchanged."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from notes2cards.project.atomic import replacing
from notes2cards.project.note import Needs, Note
from notes2cards.project.project import Project
from notes2cards.project.resolver import Dependencies, digest
from notes2cards.temporary import remove_stale_paths

MAX_BYTES = 500_000_000
MAX_AGE = 60 * 86_400
_PRUNE_EVERY = 3600


class _Stored(Struct, array_like=True):
    setup: bytes
    dependencies: Dependencies
    media: dict[str, int]
    note: msgspec.Raw


NOTE_DECODER = msgspec.msgpack.Decoder(Note)
_STORED_DECODER = msgspec.msgpack.Decoder(_Stored)


def cache_folder() -> Path:
    return user_cache_path("notes2cards")


def usable_cache() -> bool:
    with suppress(OSError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return os.access(cache_folder(), os.W_OK)


class Cache:
    """A note has one file for each kind of run, so an edit replaces its entry."""

    def __init__(self, project: Project, needs: Needs) -> None:
        self._resolver = project.resolver
        self._folder = cache_folder() / digest((bytes(project.root), needs)).hex()
        preambles = [(source.path, source.text) for source in project.options.preambles]
        self._setup = digest((_program(), _toolchain(needs), project.settings, preambles))

    def load(self, path: str) -> Note | None:
        try:
            data = memoryview(self._file(path).read_bytes())
            if data[:4] != crc32(data[4:]).to_bytes(4):
                return None
            stored = _STORED_DECODER.decode(data[4:])
            fresh = (
                stored.setup == self._setup
                and self._resolver.unchanged(stored.dependencies)
                and all(_checksum(file) == known for file, known in stored.media.items())
            )
            return NOTE_DECODER.decode(stored.note) if fresh else None
        except (OSError, msgspec.DecodeError):
            return None

    def store(self, path: str, encoded: bytes, dependencies: Dependencies, files: set[str]) -> None:
        """`files` are the note's pictures."""
        with suppress(OSError):
            media = {file: _checksum(file) for file in files}
            stored = _Stored(self._setup, dependencies, media, msgspec.Raw(encoded))
            data = msgspec.msgpack.encode(stored)
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(self._file(path), durable=False, remove_stale=False) as file:
                file.write(crc32(data).to_bytes(4))
                file.write(data)

    def remove_stale_files(self) -> None:
        for directory in (self._folder, cache_folder() / "media"):
            remove_stale_paths(directory)

    def _file(self, path: str) -> Path:
        return self._folder / digest(path).hex()


def prune() -> None:
    """Now and then, drop what is old, and then the oldest of what is over the size limit."""
    marker, now = cache_folder() / "pruned", time.time()
    with suppress(OSError):
        if marker.exists() and now - marker.stat().st_mtime < _PRUNE_EVERY:
            return
        marker.touch()
        files = [(file.stat(), file) for file in cache_folder().rglob("*") if file.is_file()]
        total = 0
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
            total += status.st_size
            if total > MAX_BYTES or now - status.st_mtime > MAX_AGE:
                file.unlink()
                with suppress(OSError):
                    file.parent.rmdir()


def _checksum(file: str) -> int:
    return crc32(Path(file).read_bytes())


def _toolchain(needs: Needs) -> str:
    if not needs.fields:
        return ""
    from notes2cards.media.store import toolchain

    return toolchain()


@cache
def _program() -> bytes:
    """Changes with our code, also where an install from git keeps the version number."""
    stamps = []
    for parent, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = [name for name in folders if name != "__pycache__"]
        stamps += [os.stat(parent + os.sep + name).st_mtime_ns for name in names]  # noqa: PTH116
    return digest((sys.version, sorted(stamps)))

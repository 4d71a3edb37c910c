"""The directories in which this user has saved a ledger, kept in the user state directory.

A copy of a project and the project itself can hold the same bytes, ledger included. Only the order
in which they were built tells them apart. Keys and first ids do not depend on this state.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from platformdirs import user_state_path

from notes2cards.model.errors import UserError
from notes2cards.project.atomic import replacing
from notes2cards.project.git import list_linked_roots
from notes2cards.project.ledger import Ledger, Record, read_ledger
from notes2cards.project.resolver import digest
from notes2cards.project.root import LEDGER_FILE

_ENTRY_DIRECTORY, _BACKUP_DIRECTORY, _LEGACY_DIRECTORY = "checkouts", "ledgers", "keys"


class Checkout(Struct):
    """`is_origin` says that the ledger was created here. `inode` is the root's, or 0 if unknown."""

    root: bytes
    key: str
    registered_at_ns: int
    is_origin: bool
    inode: int = 0
    is_read_only: bool = False

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.root))


class Provenance(Struct):
    """Where the records of a checkout's ledger come from.

    `originals` maps each older project with the same key to its records. `is_own` says that the
    records are known to be this project's. `is_restored` says that the ledger is missing, so that
    they come from its backup, and `is_other_directory` that only the path of that backup is ours.
    """

    originals: dict[Path, dict[str, Record]]
    is_own: bool
    is_restored: bool = False
    is_other_directory: bool = False


def get_provenance(root: Path, key: str) -> Provenance:
    checkouts = [checkout for checkout in _read_checkouts() if checkout.key == key]
    own = _find_own_checkout(root, checkouts)
    older = {}
    for other in checkouts:
        is_older = own is None or other.registered_at_ns < own.registered_at_ns
        # The ledgers above and below the root are adopted, and so describe the same notes.
        if is_older and not (other.path.is_relative_to(root) or root.is_relative_to(other.path)):
            with suppress(UserError):
                if ledger := read_ledger(other.path / LEDGER_FILE):
                    older[other.path] = ledger.records
    linked = list_linked_roots(root) if older else set()
    originals = {
        path: records
        for path, records in older.items()
        if path not in linked and root not in list_linked_roots(path)
    }
    if (root / LEDGER_FILE).exists() or (own and own.is_read_only):
        is_clone = len(originals) < len(older)
        return Provenance(originals, is_own=is_clone or bool(own and own.is_origin))
    if own is None:
        return Provenance(originals, is_own=True)
    is_other_directory = own.inode != root.stat().st_ino
    return Provenance(originals, False, is_restored=True, is_other_directory=is_other_directory)


def is_registered(root: Path) -> bool:
    return _get_file(_ENTRY_DIRECTORY, root).exists()


def read_backup(root: Path) -> Ledger | None:
    """Return the ledger as last saved here, if the file in `root` is lost or cannot be updated."""
    checkout = _read_checkout(_get_file(_ENTRY_DIRECTORY, root))
    if checkout and (checkout.is_read_only or not (root / LEDGER_FILE).exists()):
        with suppress(UserError):
            return read_ledger(_get_file(_BACKUP_DIRECTORY, root))
    return None


def get_legacy_key(root: Path) -> str | None:
    """Return the key with which 0.1.0 built `root`, if it did."""
    checkout = _read_legacy_checkout(_get_file(_LEGACY_DIRECTORY, root))
    return checkout.key if checkout else None


def save_checkout(root: Path, key: str, ledger: bytes, *, is_new: bool, is_read_only: bool) -> None:
    """Register `root`, whose encoded `ledger` was just saved, or could not be."""
    own = _read_checkout(_get_file(_ENTRY_DIRECTORY, root))
    if not own or own.key != key:
        own = _find_own_checkout(root, [other for other in _read_checkouts() if other.key == key])
    checkout = Checkout(
        bytes(root),
        key,
        own.registered_at_ns if own else time.time_ns(),
        is_origin=is_new or bool(own and own.is_origin),
        inode=root.stat().st_ino,
        is_read_only=is_read_only,
    )
    # Deleting the ledger of a copy makes it a project of its own, which a backup would undo.
    backup = ledger if checkout.is_origin or is_read_only else b""
    _write_if_changed(_get_file(_BACKUP_DIRECTORY, root), backup)
    _write_if_changed(_get_file(_ENTRY_DIRECTORY, root), msgspec.msgpack.encode(checkout))


def _find_own_checkout(root: Path, checkouts: list[Checkout]) -> Checkout | None:
    """Return the entry for `root`, or else for the directory that was renamed to it."""
    inode = root.stat().st_ino
    renamed = [c for c in checkouts if c.inode == inode != 0 and not _has_inode(c.path, inode)]
    return next((c for c in checkouts if c.path == root), renamed[0] if renamed else None)


def _has_inode(path: Path, inode: int) -> bool:
    with suppress(OSError):
        return path.stat().st_ino == inode
    return False


def _read_checkouts() -> Iterator[Checkout]:
    state, seen = user_state_path("notes2cards"), set[str]()
    readers = (_ENTRY_DIRECTORY, _read_checkout), (_LEGACY_DIRECTORY, _read_legacy_checkout)
    for directory, read in readers:
        for file in sorted((state / directory).glob("[!.]*")):
            if file.name not in seen and (checkout := read(file)):
                seen.add(file.name)
                yield checkout


def _read_checkout(file: Path) -> Checkout | None:
    with suppress(OSError, ValueError):
        return msgspec.msgpack.decode(file.read_bytes(), type=Checkout)
    return None


def _read_legacy_checkout(file: Path) -> Checkout | None:
    """Read an entry of 0.1.0: the root and the key, separated by NUL."""
    with suppress(OSError, ValueError):
        root, key = file.read_bytes().split(b"\0")
        return Checkout(root, os.fsdecode(key), file.stat().st_mtime_ns, is_origin=True)
    return None


def _get_file(directory: str, root: Path) -> Path:
    return user_state_path("notes2cards") / directory / digest(bytes(root)).hex()


def _write_if_changed(file: Path, data: bytes) -> None:
    with suppress(OSError):
        if data != (file.read_bytes() if file.exists() else b""):
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file, durable=False) as staged:
                staged.write(data)

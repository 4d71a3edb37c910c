"""Temporary files and directories that a later run removes if their process is killed.

The owner holds a lock on each, which the operating system releases when the owner exits.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_NAME_PATTERN = re.compile(r"\.?notes2cards-[0-9a-f]{12}\.tmp")
STAGING_PREFIX = ".notes2cards-"
MAX_UNLOCKED_AGE_SECONDS = 86_400
"""Where locks are unavailable, a temporary path is stale once it is this old."""


@contextmanager
def create_temporary_file(directory: Path) -> Iterator[Path]:
    """Yield a hidden, unused path below `directory`, and remove the file unless it was renamed."""
    # Locks on SMB shares block other descriptors, so the lock is on an enclosing directory.
    with _create_locked_directory(directory, STAGING_PREFIX, 0o777) as staging_directory:
        yield staging_directory / "staged"


@contextmanager
def create_temporary_directory() -> Iterator[Path]:
    """Yield a private directory in the system's temporary directory, and remove it."""
    from tempfile import gettempdir

    parent = Path(gettempdir())
    remove_stale_paths(parent)
    with _create_locked_directory(parent, "notes2cards-", 0o700) as directory:
        yield directory


def is_temporary_name(name: str) -> bool:
    return _NAME_PATTERN.fullmatch(name) is not None


def remove_stale_paths(directory: Path) -> None:
    """Remove the temporary paths in `directory` whose owner has exited."""
    with suppress(OSError):
        for name in filter(is_temporary_name, os.listdir(directory)):  # noqa: PTH208
            path = directory / name
            with suppress(OSError), _acquire_lock(path) as is_locked:
                if is_locked or time.time() - path.stat().st_mtime > MAX_UNLOCKED_AGE_SECONDS:
                    _remove_path(path)


@contextmanager
def _create_locked_directory(parent: Path, prefix: str, mode: int) -> Iterator[Path]:
    with ExitStack() as stack:
        while True:
            path = parent / f"{prefix}{os.urandom(6).hex()}.tmp"
            path.mkdir(mode)
            stack.callback(_remove_path, path)
            # Another process can take the path for stale between its creation and the lock.
            with suppress(BlockingIOError, FileNotFoundError):
                stack.enter_context(_acquire_lock(path))
                if path.exists():
                    break
        yield path


@contextmanager
def _acquire_lock(path: Path) -> Iterator[bool]:
    """Yield False if locks are unavailable. Raise `BlockingIOError` if `path` is locked."""
    if sys.platform == "win32":
        yield False
        return
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        is_locked = True
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            is_locked = False
        yield is_locked
    finally:
        os.close(descriptor)


def _remove_path(path: Path) -> None:
    try:
        path.rmdir()
    except OSError:
        from shutil import rmtree

        rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()

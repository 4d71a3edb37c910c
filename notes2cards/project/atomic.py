"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from notes2cards.temporary import STAGING_PREFIX, create_temporary_file, remove_stale_paths


@contextmanager
def replacing(
    target: Path, *, durable: bool = True, remove_stale: bool = True
) -> Iterator[BinaryIO]:
    """A file that takes the place of `target`, with its permissions, if the block succeeds.

    `remove_stale` first removes the temporary files that killed runs left beside `target`.
    """
    target = target.resolve() if target.is_symlink() else target
    if remove_stale:
        remove_stale_paths(target.parent)
    try:
        with create_temporary_file(target.parent) as staged:
            with staged.open("wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                staged.chmod(target.stat().st_mode)
            staged.replace(target)
    except OSError as error:
        if str(error.filename).startswith(str(target.with_name(STAGING_PREFIX))):
            error.filename = str(target)
        raise

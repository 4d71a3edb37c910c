"""Noticing that something was saved."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import gettempdir

from watchfiles import watch

from notes2cards.model.errors import UserError
from notes2cards.project.cache import cache_folder
from notes2cards.project.project import Request
from notes2cards.project.settings import load_settings

_TICK_MS = 200
_NOISE = re.compile(
    r"/\.git/|/\.obsidian/workspace"
    r"|(~|\.(apkg|aux|bbl|blg|fdb_latexmk|fls|log|out|sw[a-px]|synctex[^/]*|toc))$"
)
"""What git, Obsidian, editors and LaTeX write, and no note reads."""


def saves(request: Request, roots: list[Path]) -> Iterator[None]:
    """Yields once when the watch has begun, so that no save is missed, and then at each save."""
    while True:
        folders = _folders(roots)
        preambles: list[object] | None = None
        batches = watch(
            *folders,
            watch_filter=None,
            debounce=_TICK_MS,
            step=25,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with closing(batches):
            for changes in batches:
                # A preamble may lie anywhere, in a folder far too large to watch.
                before, preambles = preambles, [_stamp(file) for file in request.preambles]
                saved = any(_matters(path, folder) for _, path in changes for folder in folders)
                if before == preambles and not saved:
                    continue
                if _folders(roots) != folders:
                    break
                yield


def _folders(roots: list[Path]) -> list[Path]:
    folders = list(roots)
    for root in roots:
        with suppress(UserError):  # The run will say what is wrong with the settings.
            folders += [(root / folder).resolve() for folder in load_settings(root).allow_folders]
    if not any(root.is_dir() for root in roots):
        raise UserError(f"the folder {roots[0]} has gone")
    return [folder for folder in folders if folder.is_dir()]


def _matters(path: str, folder: Path) -> bool:
    """What a run itself writes must not start another, though the folder may hold our cache."""
    file = Path(path)
    ours = str(cache_folder().resolve()), str(Path(gettempdir()).resolve() / "notes2cards-")
    if path.startswith(ours) and not str(folder).startswith(ours):
        return False
    return file.is_relative_to(folder) and not _NOISE.search(
        "/" + file.relative_to(folder).as_posix()
    )


def _stamp(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_mtime_ns, status.st_size
    return None

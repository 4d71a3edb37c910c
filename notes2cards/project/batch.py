"""Analysing many notes: from the cache where possible, and the rest on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from notes2cards.model.errors import UserError
from notes2cards.project.analysis import analyse, is_exported
from notes2cards.project.cache import NOTE_DECODER, Cache, cache_folder, prune
from notes2cards.project.completeness import INTERNAL_ERROR
from notes2cards.project.discovery import Scope, discover, is_vault_excluded
from notes2cards.project.note import Needs, Note
from notes2cards.project.project import Project, Request

Progress = Callable[[int, int], None]
"""Told how many notes are done, and how many there are to do."""

_CHARACTERS_PER_PROCESS = 60_000
"""With less to do than this, starting a process takes longer than it saves."""
_CHARACTERS_PER_ERRAND = 8_000
_MOST_PROCESSES = 16


class Analyst:
    """`media_folder` is where converted and drawn pictures go, if not into the cache."""

    def __init__(self, project: Project, needs: Needs, media_folder: Path | None = None) -> None:
        self._project = project
        self._needs = needs
        self._media_folder = media_folder or cache_folder() / "media"
        self._cache = Cache(project, needs) if project.request.cache else None

    def notes_in(self, scope: Scope, progress: Progress | None = None) -> list[Note]:
        paths = [path for path in scope.notes if self._is_note(path, path in scope.named)]
        return self.notes(paths, progress)

    def _is_note(self, path: str, is_named: bool) -> bool:
        try:
            source = self._project.read_source(path)
        except UserError:
            return not is_vault_excluded(self._project, path)
        return is_named or not is_exported(source)

    def notes(self, paths: Sequence[str], progress: Progress | None = None) -> list[Note]:
        cache = self._cache
        done = {path: note for path in paths if cache and (note := cache.load(path))}
        pending = [path for path in paths if path not in done]
        if cache and pending:
            prune()
            cache.remove_stale_files()
        for count, note in enumerate(self._analyse_all(pending), 1):
            done[note.path] = note
            if progress:
                progress(count, len(pending))
        return [done[path] for path in paths]

    def encoded(self, path: str) -> bytes:
        with self._project.resolver.recording() as dependencies:
            note = analyse(self._project, path, self._needs, self._media_folder)
        encoded = msgspec.msgpack.encode(note)
        is_sound = all(diagnostic.code != INTERNAL_ERROR for diagnostic in note.diagnostics)
        files = {media.file for draft in note.drafts for media in draft.media}
        del note  # before the cache makes its copy: a huge note is at the peak of memory here
        if self._cache and is_sound:
            self._cache.store(path, encoded, dependencies, files)
        return encoded

    def _analyse_all(self, paths: list[str]) -> Iterator[Note]:
        sizes = {path: len(self._project.source(path).text) for path in paths}
        allowed = self._project.request.jobs or min(_cores(), _MOST_PROCESSES)
        processes = min(allowed, len(paths), sum(sizes.values()) // _CHARACTERS_PER_PROCESS)
        if processes < 2:
            return map(NOTE_DECODER.decode, map(self.encoded, paths))
        return self._in_processes(sizes, processes)

    def _in_processes(self, sizes: dict[str, int], processes: int) -> Iterator[Note]:
        from notes2cards.project.workers import map_in_processes

        paths = sorted(sizes, key=lambda path: -sizes[path])
        # The smallest note is done here first, so that forked workers inherit the imports.
        yield NOTE_DECODER.decode(self.encoded(paths.pop()))
        setup = self._project.root, self._project.request, self._needs, self._media_folder
        initializer = partial(_start_worker, *setup)
        for encoded in map_in_processes(_work, _errands(paths, sizes), processes, initializer):
            yield from map(NOTE_DECODER.decode, encoded)


def notes_beyond(
    project: Project, scope: Scope, likely: Callable[[str], object] = bool
) -> list[Note]:
    """The project's other notes whose text is `likely`, unchecked."""
    if "" in scope.folders:
        return []
    others = set(discover(project, [project.root]).notes) - set(scope.notes)
    paths = [path for path in sorted(others) if likely(project.source(path).text)]
    return Analyst(project, Needs(check=False)).notes_in(Scope(paths))


_worker: Analyst


def _start_worker(root: Path, request: Request, needs: Needs, media_folder: Path) -> None:
    global _worker
    _worker = Analyst(Project(root, request), needs, media_folder)


def _errands(paths: list[str], sizes: dict[str, int]) -> list[list[str]]:
    """A long note goes to a worker alone, and short ones go several at a time."""
    errands: list[list[str]] = []
    room = 0
    for path in paths:
        if room <= 0:
            errands.append([])
            room = _CHARACTERS_PER_ERRAND
        errands[-1].append(path)
        room -= sizes[path]
    return errands


def _work(paths: list[str]) -> list[bytes]:
    return list(map(_worker.encoded, paths))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

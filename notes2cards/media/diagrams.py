"""Drawn diagrams, kept in the cache."""

from pathlib import Path

from notes2cards.media.drawing import draw
from notes2cards.media.drawing_job import Job, job_for
from notes2cards.media.files import CannotShowError, fingerprint, keep, named
from notes2cards.media.toolchain import toolchain
from notes2cards.model.entry import MediaFile
from notes2cards.model.nodes import Diagram
from notes2cards.model.resolver import Resolver
from notes2cards.version import __version__

Drawn = MediaFile | CannotShowError


def drawn(diagrams: list[Diagram], resolver: Resolver, cache_dir: Path) -> list[Drawn]:
    jobs = [job_for(diagram, resolver) for diagram in diagrams]
    setup = __version__, toolchain()
    # Each of these holds the name of a picture, and that name vouches for the picture's bytes.
    pointers = {
        job: cache_dir / f"{fingerprint(repr((setup, job)).encode())}.drawn" for job in jobs
    }
    results: dict[Job, Drawn] = {
        job: found for job, pointer in pointers.items() if (found := _recalled(pointer))
    }
    for job, outcome in draw([job for job in pointers if job not in results]).items():
        results[job] = _kept(outcome, pointers[job]) if isinstance(outcome, bytes) else outcome
    return [results[job] for job in jobs]


def _recalled(pointer: Path) -> MediaFile | None:
    try:
        digest = pointer.read_bytes().hex()
        file = pointer.with_name(f"{digest}.svg")
        content = file.read_bytes()
    except OSError:
        return None
    return named(content, ".svg", file) if fingerprint(content) == digest else None


def _kept(content: bytes, pointer: Path) -> MediaFile:
    digest = fingerprint(content)
    file = pointer.with_name(f"{digest}.svg")
    keep(content, file)
    keep(bytes.fromhex(digest), pointer)
    return named(content, ".svg", file)

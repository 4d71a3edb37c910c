"""The Python API. It prints nothing, and raises `UserError` where a command would exit with 2."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from notes2cards.model.document import Document
from notes2cards.model.entry import Entry
from notes2cards.model.errors import UserError
from notes2cards.model.report import Report
from notes2cards.project import building, checking
from notes2cards.project.assembly import assemble
from notes2cards.project.completeness import require_all_read, require_no_internal_error
from notes2cards.project.discovery import discover
from notes2cards.project.note import Needs
from notes2cards.project.project import Project, Request
from notes2cards.project.root import group_by_root
from notes2cards.readers.formats import read_note

_Path = str | PathLike[str]


def build(
    *paths: _Path,
    output: _Path | None = None,
    deck: str = "",
    check: bool = True,
    preambles: Iterable[_Path] = (),
    jobs: int = 1,
) -> building.Built:
    """Write a deck and bring the ledger up to date, as `notes2cards build` does."""
    request = _request(paths, preambles, jobs, deck)
    built = building.build(request, None if output is None else Path(output), check=check)
    require_no_internal_error(built.deck.report, built)
    return built


def check_notes(*paths: _Path, preambles: Iterable[_Path] = (), jobs: int = 1) -> Report:
    """The findings, each claim with its verdict, and the diagnostics."""
    report = checking.check(_request(paths, preambles, jobs), claims=True, card_ids=True)
    require_all_read(report)
    return report


def list_cards(*paths: _Path, preambles: Iterable[_Path] = (), jobs: int = 1) -> list[Entry]:
    """The cards that `build` would write, with their HTML."""
    with assemble(_request(paths, preambles, jobs), Needs(fields=True)) as deck:
        require_no_internal_error(deck.report, deck.entries)
        return deck.entries


def read(path: _Path, *, preambles: Iterable[_Path] = ()) -> Document:
    """One note as the tree from which cards and findings are made."""
    request = _request((path,), preambles, 1)
    ((root, places),) = group_by_root(request.paths).items()
    project = Project(root, request)
    scope = discover(project, places)
    if not scope.named:
        raise UserError(f"{path} is a folder, not a note")
    source = project.resolver.read_unfiltered(scope.named.pop())
    if source is None:
        raise UserError(f"{path} is not a file in the project at {root}")
    return read_note(source, project.resolver, project.options)


def _request(
    paths: tuple[_Path, ...], preambles: Iterable[_Path], jobs: int, deck: str = ""
) -> Request:
    return Request(tuple(map(Path, paths or ["."])), tuple(map(Path, preambles)), deck, jobs=jobs)

"""Which files a run reads."""

import posixpath
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from notes2cards.model.errors import UserError
from notes2cards.project.exclusions import Matcher, compile_patterns
from notes2cards.project.files import ICLOUD_SUFFIX
from notes2cards.project.project import Project
from notes2cards.project.root import LEDGER_FILE
from notes2cards.project.settings import SETTINGS_FILE
from notes2cards.project.traversal import DirectoryTree
from notes2cards.readers.formats import READERS, suffix_of

_LEADS_OUT = "it leads nowhere, or out of the project: see the `allow-folders` setting"


class Scope(Struct):
    """`folders` end in a slash, or are empty for the root.

    `unread` gives, by path, why a note or a directory of notes could not be read. `omitted` gives
    the reason for what is left out on purpose, and fails no check.
    """

    notes: list[str] = []
    named: set[str] = set()
    folders: list[str] = []
    ledgers: list[str] = []
    unread: dict[str, str] = {}
    omitted: dict[str, str] = {}

    def holds(self, path: str) -> bool:
        inside = path.startswith(tuple(self.folders)) and not path.startswith("../")
        return inside or path in self.named


def discover(project: Project, places: Iterable[Path], *, as_hook: bool = False) -> Scope:
    """The notes at these places. A hook names its files blindly, so they are sifted too."""
    scope, found = Scope(), set[str]()
    ignored = _GitIgnores(project)
    for place in places:
        path = project.files.path_of(place)
        if place.is_dir():
            found.update(_add_directory(project, place, ignored, scope))
        elif suffix_of(path) not in READERS:
            raise UserError(f"{project.shown(path)} is not a note: notes end in .tex or .md")
        elif not as_hook:
            scope.named.add(path)
        elif "/." not in "/" + path:
            found.add(path)
    _admit(project, sorted(filter(project.exclusions.is_selected, found | scope.named)), scope)
    for path, cause in project.exclusions.errors.items():
        directory = path.removesuffix(SETTINGS_FILE)
        is_needed = any(note.startswith(directory) for note in found | scope.named)
        if is_needed and project.exclusions.is_selected(directory):
            scope.unread[directory] = f"its {SETTINGS_FILE} is invalid: {cause}"
    scope.unread = {p: c for p, c in scope.unread.items() if not is_vault_excluded(project, p)}
    return scope


def is_vault_excluded(project: Project, path: str) -> bool:
    """Return whether Obsidian's settings make the note or directory at `path` give no cards."""
    from notes2cards.readers.obsidian.vault import vault_of

    return suffix_of(path) != ".tex" and vault_of(path, project.resolver).excludes(path)


def _add_directory(
    project: Project, directory: Path, ignored: "_GitIgnores", scope: Scope
) -> list[str]:
    """Record `directory` and what cannot be read below it in `scope`, and return its notes."""
    prefix = (project.files.path_of(directory) + "/").removeprefix("./")
    tree = project.files.list_tree(directory)
    # A directory that the user names is read, whatever git was told about it.
    top = prefix if prefix and ignored.covers(prefix, "") else ""

    def is_visible(path: str) -> bool:
        return path.startswith(prefix) and not ignored.covers(path, top)

    def is_selected(path: str) -> bool:
        return is_visible(path) and project.exclusions.is_selected(path)

    def is_read_in_project(path: str) -> bool:
        return not ignored.covers(path, "") and project.exclusions.is_selected(path)

    paths = [path for path in tree.files if path.startswith(prefix)]
    scope.folders.append(prefix)
    scope.ledgers += sorted(path for path in paths if path.endswith("/" + LEDGER_FILE))
    errors = tree.errors | dict.fromkeys(_iter_evicted_paths(paths), "iCloud has not downloaded it")
    scope.unread |= {
        path: cause
        for path, cause in errors.items()
        if (_is_note(path) or path[-1:] in "/") and is_selected(path)
    }
    scope.omitted |= dict.fromkeys(filter(is_selected, tree.unfollowed_links), _LEADS_OUT)
    notes = [path for path in paths if _is_note(path) and is_visible(path)]
    for alias, listed_path in _iter_aliased_notes(tree, prefix):
        if is_selected(alias):
            notes.append(listed_path if is_read_in_project(listed_path) else alias)
    return notes


def _iter_evicted_paths(paths: list[str]) -> Iterator[str]:
    for path in paths:
        if path.endswith(ICLOUD_SUFFIX):
            directory, name = posixpath.split(path.removesuffix(ICLOUD_SUFFIX))
            yield posixpath.join(directory, name.removeprefix("."))


def _iter_aliased_notes(tree: DirectoryTree, prefix: str) -> Iterator[tuple[str, str]]:
    """Yield each note's path through a symlinked directory below `prefix`, and its listed path."""
    for alias, target in tree.aliases.items():
        is_cycle = alias.startswith(target)
        if alias.startswith(prefix) and not is_cycle:
            paths = (path for path in tree.files if path.startswith(target) and _is_note(path))
            yield from ((alias + path[len(target) :], path) for path in paths)


def _is_note(path: str) -> bool:
    """Hidden files are not: macOS leaves a `._a.md` beside `a.md`, and Emacs a `.#a.tex`."""
    return suffix_of(path) in READERS and not posixpath.basename(path).startswith(".")


def _admit(project: Project, paths: list[str], scope: Scope) -> None:
    """Leave out links that lead outside, links to a note that is read anyway, and copies."""
    real_paths = {path: project.files.get_real_path(path) for path in paths}
    taken = {path for path, real_path in real_paths.items() if path == real_path}
    for path in paths:
        file = project.files.locate(path)
        if file is None and path in scope.named:
            raise UserError(
                f"{project.shown(path)} is not a file in the project at {project.root}. If it is a "
                f"link, add the folder that it leads to to `allow-folders` in {SETTINGS_FILE}"
            )
        if file is None:
            scope.unread[path] = _describe_unlocated_file(project.root / path)
        elif path not in scope.named and (reason := project.resolver.describe_copy(path)):
            scope.omitted[path] = reason
        elif path in taken or real_paths[path] not in taken:
            taken.add(real_paths[path])
            scope.notes.append(path)


def _describe_unlocated_file(file: Path) -> str:
    try:
        return _LEADS_OUT if stat.S_ISLNK(file.lstat().st_mode) else "it is not a regular file"
    except OSError as error:
        return str(error.strerror)


class _GitIgnores:
    def __init__(self, project: Project) -> None:
        self._files = project.files
        self._matchers: dict[str, Matcher] = {}

    def covers(self, path: str, top: str) -> bool:
        """Whether a .gitignore in `top` or below it ignores the path. The nearest decides."""
        folder = path.rstrip("/")
        while folder and folder + "/" != top:
            folder = posixpath.dirname(folder)
            prefix = folder and folder + "/"
            if (verdict := self._matcher_in(prefix)(path[len(prefix) :])) is not None:
                return verdict
        return False

    def _matcher_in(self, folder: str) -> Matcher:
        if folder not in self._matchers:
            file, text = self._files.locate(folder + ".gitignore"), ""
            # As in git, an unreadable file ignores nothing.
            with suppress(OSError):
                text = file.read_text("utf-8-sig", errors="replace") if file else ""
            self._matchers[folder] = compile_patterns(tuple(text.splitlines()))
        return self._matchers[folder]

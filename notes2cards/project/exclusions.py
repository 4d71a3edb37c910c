"""The `include` and `exclude` settings, from every settings file that covers a path."""

import os
import posixpath
from collections.abc import Callable
from typing import NamedTuple

from notes2cards.model.errors import UserError
from notes2cards.project.files import Files
from notes2cards.project.settings import SETTINGS_FILE, Settings, load_settings
from notes2cards.readers.formats import READERS

Matcher = Callable[[str], bool | None]
"""Returns True for a match, False for a match with `!`, and None for no match."""


def compile_patterns(patterns: tuple[str, ...]) -> Matcher:
    if not patterns:
        return lambda path: None
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for pattern in patterns:
        try:
            spec += GitIgnoreSpec.from_lines([pattern])
        except ValueError:
            continue  # As in git, a malformed pattern matches nothing.
    return lambda path: spec.check_file(path).include


class _Rule(NamedTuple):
    """The patterns of one settings file. `make_relative` maps a project path to its directory."""

    make_relative: Callable[[str], str]
    include: Matcher | None
    exclude: Matcher


class Exclusions:
    """`exclude` hides a file from everything; `include` only selects the notes that give cards.

    `errors` gives the cause for each nested settings file that is invalid. Its patterns are
    unknown, so its whole directory is excluded.
    """

    def __init__(self, files: Files, settings: Settings) -> None:
        self.errors: dict[str, str] = {}
        self._files = files
        self._is_excluded_by_path: dict[str, bool] = {}
        self._rules_by_directory = {
            "": [*self._load_ancestor_rules(), *_create_rules("", settings)]
        }

    def is_selected(self, path: str) -> bool:
        """Return whether the note at `path`, or the directory if it ends in a slash, is read."""
        rules = self._get_parent_rules(path)
        # A directory is included if a note in it would be.
        names = [f"{path}note{suffix}" for suffix in READERS] if path.endswith("/") else [path]
        is_included = all(
            rule.include is None or any(rule.include(rule.make_relative(name)) for name in names)
            for rule in rules
        )
        return is_included and not self.is_excluded(path)

    def is_excluded(self, path: str) -> bool:
        """Return whether `exclude` covers `path`, or the file that it is another name for."""
        if path not in self._is_excluded_by_path:
            self._is_excluded_by_path[path] = any(
                rule.exclude(rule.make_relative(self._files.get_listed_spelling(name)))
                for name in {path, self._files.get_real_path(path)}
                for rule in self._get_parent_rules(name)
            )
        return self._is_excluded_by_path[path]

    def _get_parent_rules(self, path: str) -> list[_Rule]:
        directory = path.rstrip("/").rpartition("/")[0]
        if directory not in self._rules_by_directory:
            # The rules of the root's ancestors are loaded already.
            is_ancestor = posixpath.basename(directory) == ".."
            own_rules = [] if is_ancestor else self._load_nested_rules(directory)
            self._rules_by_directory[directory] = self._get_parent_rules(directory) + own_rules
        return self._rules_by_directory[directory]

    def _load_nested_rules(self, directory: str) -> list[_Rule]:
        path = f"{directory}/{SETTINGS_FILE}"
        file = self._files.root / path
        if not os.path.lexists(file) and not directory.isascii():
            file = self._files.locate(path) or file
        try:
            settings = load_settings(file.parent) if os.path.lexists(file) else Settings()
        except UserError as error:
            self.errors[path] = str(error).removeprefix(f"{file}: ")
            settings = Settings(exclude=("*",))
        return _create_rules(directory + "/", settings)

    def _load_ancestor_rules(self) -> list[_Rule]:
        """An ancestor that excludes this whole project means it to be built on its own."""
        rules = []
        for ancestor in self._files.root.parents:
            if os.path.isfile(ancestor / SETTINGS_FILE):  # noqa: PTH113
                prefix = self._files.root.relative_to(ancestor).as_posix() + "/"
                patterns = load_settings(ancestor).exclude
                own = tuple(each for each in patterns if not compile_patterns((each,))(prefix))
                rules += [_Rule(prefix.__add__, None, compile_patterns(own))] if own else []
        return rules


def _create_rules(prefix: str, settings: Settings) -> list[_Rule]:
    if not (settings.include or settings.exclude):
        return []
    include = compile_patterns(settings.include) if settings.include else None
    return [_Rule(lambda path: path[len(prefix) :], include, compile_patterns(settings.exclude))]

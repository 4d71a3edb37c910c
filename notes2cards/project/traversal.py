"""Listing the files of a project, each directory once however many symlinks lead to it."""

import os
import re
from collections import deque
from collections.abc import Callable
from pathlib import Path

from notes2cards.project.decoding import composed
from notes2cards.temporary import is_temporary_name

SURROGATE_PATTERN = re.compile("[\ud800-\udfff]")
_TOOL_DIRECTORIES = frozenset({"node_modules", "__pycache__", "site-packages"})


class DirectoryTree:
    """All keys are project paths. A directory's ends in a slash, and the root's is empty.

    `files` gives each file's spelling on disk, and `errors` why an entry could not be listed.
    `regular_files` are those that are neither a symlink nor a special file.
    `aliases` maps a symlinked directory to the path under which its files are listed.
    `unfollowed_links` are symlinks to a directory that `is_allowed` refuses, or to nothing.
    `staging_parents` are the directories that hold one of our temporary paths.
    """

    def __init__(self, is_allowed: Callable[[Path], bool]) -> None:
        self.files: dict[str, str] = {}
        self.regular_files: set[str] = set()
        self.errors: dict[str, str] = {}
        self.aliases: dict[str, str] = {}
        self.unfollowed_links: list[str] = []
        self.staging_parents: set[Path] = set()
        self._is_allowed = is_allowed
        self._prefixes_by_real_path: dict[str, str] = {}

    def add_directory(self, directory: str, prefix: str) -> None:
        """List `directory` as `prefix`. Real directories go first, so they keep their own names."""
        links = deque([(directory, prefix)])
        while links:
            directory, prefix = links.popleft()
            pending = [(directory, prefix, os.path.realpath(directory))]
            while pending:
                directory, prefix, real_path = pending.pop()
                if real_path in self._prefixes_by_real_path:
                    if (listed_prefix := self._prefixes_by_real_path[real_path]) != prefix:
                        self.aliases[prefix] = listed_prefix
                    continue
                self._prefixes_by_real_path[real_path] = prefix
                for entry in self._scan_directory(directory, prefix):
                    child_prefix = prefix + composed(entry.name) + "/"
                    real_child = real_path.rstrip(os.sep) + os.sep + entry.name
                    if not entry.is_symlink():
                        pending.append((entry.path, child_prefix, real_child))
                    elif self._is_allowed(Path(entry.path)):
                        links.append((entry.path, child_prefix))
                    else:
                        self.unfollowed_links.append(_replace_surrogates(child_prefix))

    def has_directory(self, prefix: str) -> bool:
        return prefix in self._prefixes_by_real_path.values()

    def _scan_directory(self, directory: str, prefix: str) -> list[os.DirEntry[str]]:
        """Record the files in `directory`, and return its subdirectories that may hold notes."""
        try:
            with os.scandir(directory) as iterator:
                entries = sorted(iterator, key=lambda entry: entry.name)
        except OSError as error:
            self.errors[_replace_surrogates(prefix)] = str(error.strerror)
            return []
        subdirectories = []
        for entry in entries:
            is_hidden = entry.name[0] == "."
            if is_hidden and is_temporary_name(entry.name):
                self.staging_parents.add(Path(directory))
            elif not _is_directory(entry):
                self._add_file(entry, prefix + composed(entry.name))
            elif not is_hidden and entry.name not in _TOOL_DIRECTORIES:
                subdirectories.append(entry)
        return subdirectories

    def _add_file(self, entry: os.DirEntry[str], path: str) -> None:
        if not path.isascii() and SURROGATE_PATTERN.search(path):
            self.errors[_replace_surrogates(path)] = "its name is not valid UTF-8"
        elif entry.is_symlink() and "." not in entry.name and not os.path.exists(entry):  # noqa: PTH110
            self.unfollowed_links.append(path + "/")
        else:
            self.files[path] = entry.path
            if entry.is_file(follow_symlinks=False):
                self.regular_files.add(path)


def _is_directory(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _replace_surrogates(path: str) -> str:
    return SURROGATE_PATTERN.sub("\ufffd", path)

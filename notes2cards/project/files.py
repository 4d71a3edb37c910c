"""File access restricted to the project root and `allow_folders`."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from pathlib import Path

from notes2cards.model.errors import UserError
from notes2cards.model.source import Source
from notes2cards.project.decoding import UTF_8, composed, create_source, decode_file
from notes2cards.project.traversal import SURROGATE_PATTERN, DirectoryTree

ICLOUD_SUFFIX = ".icloud"
"""iCloud replaces a file `NAME` that is not downloaded by `.NAME.icloud`."""


def require_unicode(name: str) -> None:
    """A name in an old encoding fits neither a card nor the ledger."""
    if SURROGATE_PATTERN.search(name):
        raise UserError(f"the name {name} is not valid UTF-8. Use another")


def _may_exist(file: Path) -> bool:
    """A file is not deleted if it is in a closed directory, or behind a dangling symlink."""
    try:
        file.lstat()
    except (OSError, ValueError) as error:
        return (
            isinstance(error, PermissionError)
            or any(os.path.islink(up) and not os.path.exists(up) for up in file.parents)  # noqa: PTH110, PTH114
            or os.path.lexists(file.with_name(f".{file.name}{ICLOUD_SUFFIX}"))
        )
    return True


def _inode(file: Path) -> Hashable:
    status = file.stat()
    # Some network drives number no file.
    return (status.st_dev, status.st_ino) if status.st_ino else file.resolve()


class Files:
    """Project paths are relative to the root and in NFC, however the disk spells them."""

    def __init__(self, root: Path, encoding: str = UTF_8, allowed: Iterable[str] = ()) -> None:
        self.root = root.resolve()
        self.encoding = encoding
        self._fence = [self.root, *((self.root / folder).resolve() for folder in allowed)]
        self._utf8_sources: dict[str, Source] = {}
        self._real_prefixes: dict[str, str] = {}
        self._located: dict[str, Path | None] = {}
        self._inside: dict[Path, bool] = {}

    def locate(self, path: str) -> Path | None:
        """The file on disk, if there is one inside the fence."""
        if path not in self._located:
            self._located[path] = self._locate(path)
        return self._located[path]

    def read(
        self, path: str, get_declared_encoding: Callable[[str], str] | None = None
    ) -> Source | None:
        """Raise `UnreadableFileError` unless the file is UTF-8 or in its declared encoding."""
        if path in self._utf8_sources:
            return self._utf8_sources[path]
        if (file := self.locate(path)) is None:
            return None
        get_encoding = get_declared_encoding or (lambda path: self.encoding)
        text, encoding = decode_file(file, lambda: get_encoding(path))
        source = create_source(path, text)
        if encoding == UTF_8:
            self._utf8_sources[path] = source
        return source

    def gone(self, paths: set[str], present: Iterable[str]) -> set[str]:
        """Those that are deleted, or just another name for one of the `present` files.

        Such a name is a link or, on macOS and Windows, the old name in another case.
        """
        located = {path: file for path in paths if (file := self.locate(path))}
        gone = {path for path in paths - located.keys() if not _may_exist(self.root / path)}
        taken = {_inode(file) for file in map(self.locate, present) if file} if located else ()
        return gone | {path for path, file in located.items() if _inode(file) in taken}

    def path_of(self, file: Path) -> str:
        return composed(Path(os.path.relpath(file, self.root)).as_posix())

    def get_real_path(self, path: str) -> str:
        """Return `path` without symlinks, and without a detour through the root's parents."""
        if not self._is_listed_regular_file(path):
            file = self.locate(path)
            return self.path_of(file.resolve()) if file else path
        directory, _, name = path.rpartition("/")
        if directory not in self._real_prefixes:
            real_directory = self.path_of(Path(self.listing[path]).parent.resolve())
            self._real_prefixes[directory] = (real_directory + "/").removeprefix("./")
        return self._real_prefixes[directory] + name

    def list_tree(self, directory: Path) -> DirectoryTree:
        """Return the project's tree, extended by `directory` if that is hidden."""
        prefix = (self.path_of(directory) + "/").removeprefix("./")
        if not prefix or self.tree.has_directory(prefix):
            return self.tree
        tree = self._build_tree()
        tree.add_directory(str(directory), prefix)
        return tree

    @cached_property
    def tree(self) -> DirectoryTree:
        return self._build_tree()

    @cached_property
    def listing(self) -> dict[str, str]:
        """The spelling on disk of every file outside hidden directories, by project path."""
        return dict(sorted(self.tree.files.items()))

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path in self.listing:
            index[posixpath.basename(path).casefold()].append(path)
        return index

    @cached_property
    def _paths_by_folded_path(self) -> dict[str, str]:
        return {path.casefold(): path for path in self.listing}

    def get_listed_spelling(self, path: str) -> str:
        """On macOS and Windows a path opens its file in any letter case."""
        return (
            path if path in self.listing else self._paths_by_folded_path.get(path.casefold(), path)
        )

    def _is_listed_regular_file(self, path: str) -> bool:
        """This saves system calls, but one LaTeX file is read without listing a large root."""
        return "tree" in vars(self) and path in self.tree.regular_files

    def _build_tree(self) -> DirectoryTree:
        tree = DirectoryTree(self._is_inside)
        tree.add_directory(str(self.root), "")
        return tree

    def _locate(self, path: str) -> Path | None:
        if self._is_listed_regular_file(path):
            return Path(self.tree.files[path])
        file = self.root / path
        # `os.path.isfile` also says no to a name that is too long or holds a NUL.
        if not os.path.isfile(file) and not path.isascii():  # noqa: PTH113
            file = Path(self.listing.get(path, file))
        if not os.path.isfile(file):  # noqa: PTH113
            return None
        # Resolving is slow, and a file that is no link lies where its folder does.
        by_its_folder = not file.is_symlink() and self._is_inside(file.parent)
        return file if by_its_folder or self._is_inside(file) else None

    def _is_inside(self, place: Path) -> bool:
        if place not in self._inside:
            self._inside[place] = any(map(place.resolve().is_relative_to, self._fence))
        return self._inside[place]

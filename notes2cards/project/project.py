"""One project, as one run sees it."""

import os
import posixpath
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from msgspec import Struct

from notes2cards.model.errors import UserError
from notes2cards.model.resolver import ReadOptions
from notes2cards.model.source import Source
from notes2cards.project.access import FilteredResolver
from notes2cards.project.decoding import composed, create_source, decode_file
from notes2cards.project.exclusions import Exclusions
from notes2cards.project.files import Files, require_unicode
from notes2cards.project.placement import deck_name
from notes2cards.project.settings import SETTINGS_FILE, load_settings


class Request(Struct, frozen=True):
    """What the user asked for. `jobs` is the most processes to use; 0 is one for each core."""

    paths: tuple[Path, ...] = (Path(),)
    preambles: tuple[Path, ...] = ()
    deck: str = ""
    cache: bool = True
    jobs: int = 0


class Project:
    def __init__(self, root: Path, request: Request) -> None:
        require_unicode(request.deck)
        self.root = root
        self.request = request
        self.settings = load_settings(root)
        self.files = Files(root, self.settings.encoding, self.settings.allow_folders)
        self.exclusions = Exclusions(self.files, self.settings)
        self.resolver = FilteredResolver(self.files, self.exclusions)
        self._preambles = {source.path: source for source in self._read_preambles()}
        kinds = {name.lower(): kind for name, kind in self.settings.kind_names.items()}
        self.options = ReadOptions(tuple(self._preambles.values()), kinds)

    @property
    def name(self) -> str:
        return composed(self.root.name) or "notes"

    @cached_property
    def top_deck(self) -> str:
        chosen = self.request.deck or self.settings.deck
        return deck_name(chosen.split("::") if chosen else [self.name]) or "notes"

    def source(self, path: str) -> Source:
        """The text that spans of `path` count in; empty if the file is gone or unreadable."""
        with suppress(UserError):
            return self.read_source(path)
        return Source(path, "")

    def read_source(self, path: str) -> Source:
        """Like `source`, but raise `UnreadableFileError` for a file that cannot be read."""
        source = self._preambles.get(path) or self.resolver.read(path) or Source(path, "")
        self.resolver.require_decodable(path)
        return source

    def shown(self, path: str) -> str:
        """A project path as the user would type it in the current folder."""
        return self._prefix + path

    @cached_property
    def _prefix(self) -> str:
        here = Path.cwd()
        if self.root.is_relative_to(here) or here.is_relative_to(self.root):
            return (Path(os.path.relpath(self.root)).as_posix() + "/").removeprefix("./")
        return self.root.as_posix().rstrip("/") + "/"

    def _read_preambles(self) -> list[Source]:
        sources = []
        for path in self.settings.preambles:
            source = self.resolver.read_unfiltered(posixpath.normpath(composed(path)))
            if source is None:
                raise UserError(
                    f"{self.root / SETTINGS_FILE}: the preamble {path} is not in the project. For "
                    "a file outside it, add its folder to `allow-folders`"
                )
            sources.append(source)
        for file in self.request.preambles:
            path = self.files.path_of(file.resolve())
            require_unicode(path)
            text, _ = decode_file(file, partial(self.resolver.get_declared_encoding, path))
            sources.append(create_source(path, text))
        if self.settings.macros:
            sources.append(Source(SETTINGS_FILE, composed(self.settings.macros)))
        return sources

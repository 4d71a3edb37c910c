"""How a reader reaches other files."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from msgspec import Struct

from notes2cards.model.source import Source

T = TypeVar("T")


class Resolver(Protocol):
    """The files of one project. It notes what is asked, so that the cache knows when to forget.

    Paths are relative to the root, use `/`, and may hold `..`. Whatever lies outside the root and
    the folders that the user allowed, by name or through a symlink, does not exist.
    """

    def find(self, path: str) -> str | None:
        """The tidy form of a path, if there is such a file."""

    def read(self, path: str) -> Source | None:
        """The text of a file, if there is one. Raises `UserError` if it cannot be read."""

    def file(self, path: str) -> str | None:
        """The absolute path of a file whose bytes are about to be used."""

    def named(self, name: str) -> tuple[str, ...]:
        """Every file of this name, in any folder and any letter case, sorted."""

    def with_suffix(self, suffix: str) -> tuple[str, ...]:
        """Every file with this lower-case suffix, sorted. Hidden folders are left out."""

    def shared(self, compute: Callable[..., T], *arguments: str) -> T:
        """`compute(resolver, *arguments)`, worked out once in a run, such as a parsed preamble.

        The asker depends on every file that `compute` looked at, and must not change the result.
        """

    def fact(self, compute: Callable[..., T], *arguments: str) -> T:
        """Like `shared`, but the asker depends on the result alone.

        It suits a small answer drawn from many files, such as which document includes a chapter.
        It is asked again on every cached run, so `compute` must be a quick module-level function
        in a module with light imports, and its result must be plain data.
        """


class ReadOptions(Struct, frozen=True):
    """`preambles` come before the note's own; `kinds` maps lower-case names to `model.kinds`."""

    preambles: tuple[Source, ...] = ()
    kinds: Mapping[str, str] = {}

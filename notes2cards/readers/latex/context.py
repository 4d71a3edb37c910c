"""What the meaning of a command or an environment is given to work with."""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Text
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Span
from notes2cards.model.typos import Typo
from notes2cards.readers.flow import Flow, ParagraphBreak
from notes2cards.readers.latex.kinds import kind_called
from notes2cards.readers.latex.labels import Labels
from notes2cards.readers.latex.setting import Setting
from notes2cards.tex.macros import MacroTable


class Inputs:
    """The files that one statement brings in."""

    def __init__(self) -> None:
        self.open: list[str] = []
        self.count = 0
        self.cut_short = False
        self.typo: Typo | None = None


class Context:
    """The state of one file while it is read. `within` lists the roles of open environments."""

    def __init__(
        self,
        path: str,
        main: str,
        setting: Setting,
        resolver: Resolver,
        options: ReadOptions,
        read: Callable[["Context", MappedText], Flow],
    ) -> None:
        self.path = path
        self.main = main
        self.setting = setting
        self.resolver = resolver
        self.options = options
        self.read = read
        """Reads TeX from elsewhere, such as the title of a theorem that is referred to."""
        self.diagnostics: list[Diagnostic] = []
        self.conventions = MacroTable()
        """The author's own macros are gone by the time that formulas are read."""
        self.within: list[str] = []
        self.undefined: set[str] = set()
        """The environments that have been reported."""
        self.asides = 0
        self.inputs = Inputs()
        self.labels = Labels("")
        self.card_tags: tuple[str, ...] = ()
        self.next_item = 1
        self.has_note_cards = False

    @property
    def in_card(self) -> bool:
        return any(role in self.within for role in ("statement", "box", "algorithm"))

    @property
    def folders(self) -> tuple[str, ...]:
        """Where the paths that the file names may start."""
        return tuple(dict.fromkeys((*self.setting.folders, posixpath.dirname(self.path))))

    def aside(self, tex: str, span: Span) -> Flow:
        """Read a few words from elsewhere, to stand at `span`."""
        if re.search(r"[\\${}~`'-]", tex):
            return self.read(self, MappedText.standing_for(tex, span))
        return [Text(span, tex)] if tex else []

    def report(self, code: str, message: str, span: Span, *, loses_cards: bool = False) -> None:
        self.diagnostics.append(Diagnostic(code, message, span, loses_cards))

    def report_typo(self, message: str, span: Span, *, loses_cards: bool = False) -> None:
        self.diagnostics.append(Typo("unbalanced", message, span, loses_cards))

    def kind_of(self, environment: str, name: str = "") -> str | None:
        """The user's setting comes first, then the printed name, then the environment's own."""
        chosen = self.options.kinds
        kind = chosen.get(environment.lower().rstrip("*")) or chosen.get(name.lower())
        return kind or kind_called(name) or kind_called(environment)


class Use(NamedTuple):
    """One use of a command or an environment. An argument that was left out is None."""

    name: str
    span: Span
    position: int
    """In the expanded text."""
    raw: tuple[str, ...]
    arguments: tuple[Flow | None, ...]
    body: Flow
    """Of a command, its last argument."""
    written: tuple[MappedText | None, ...] = ()
    """The arguments as TeX, where the meaning asks for that."""


Build = Callable[[Context, Use], Flow]


class Meaning(NamedTuple):
    """`raw` arguments, specified as in xparse, come first and stay text; `parsed` ones follow.

    In `parsed`, `{` is an argument and `[` an optional one. `?` is an optional one in braces. `<`
    and `!` are like `[` and `?`, but count only with no space before them.
    """

    build: Build
    raw: str = ""
    parsed: str = ""
    role: str = ""


def meanings(
    names: str, build: Build, raw: str = "", parsed: str = "", role: str = ""
) -> dict[str, Meaning]:
    return dict.fromkeys(names.split(), Meaning(build, raw, parsed, role))


def content(context: Context, use: Use) -> Flow:
    return use.body


def apart(context: Context, use: Use) -> Flow:
    return [ParagraphBreak(use.span), *use.body, ParagraphBreak(use.span)]


def nothing(context: Context, use: Use) -> Flow:
    return []

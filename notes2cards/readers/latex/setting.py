"""What a preamble settles for the text that follows it."""

import copy
import posixpath
from collections import deque
from itertools import islice
from typing import NamedTuple

from notes2cards.readers.latex.verbatim import Screen
from notes2cards.tex.annotations import ANNOTATIONS
from notes2cards.tex.conditionals import CONTROLS
from notes2cards.tex.definitions import DEFINERS
from notes2cards.tex.macros import Macro, MacroTable

# We set these ourselves, whatever a preamble makes of their looks.
_OUR_COMMANDS = """
    cloze chapter section subsection subsubsection paragraph item emph textbf textit label ref
    eqref cref Cref autoref footnote caption includegraphics input include maketitle url href par
    begin end left right index cite tableofcontents qedhere verb
"""
_OUR_ENVIRONMENTS = """
    flashcard hiddenflashcard cloze document itemize enumerate description proof equation equation*
    align align* center tabular figure table frame cases matrix pmatrix bmatrix tikzpicture tikzcd
    quote quotation verse abstract
"""


def reserved_names(commands: str, environments: str) -> frozenset[str]:
    ends = (f"{end}{{{name}}}" for name in environments.split() for end in ("begin", "end"))
    return frozenset((*commands.split(), *ends))


_MOST_DRAWING_LINES = 600
"""Past this, the oldest lines after the preamble's are forgotten."""
_RESERVED = reserved_names(_OUR_COMMANDS, _OUR_ENVIRONMENTS) | {
    *"\\ %&#$_{}",
    *DEFINERS,
    *CONTROLS,
}


BY_SHAPE = "[?!"
"""An optional title, then groups whose shape tells what they are."""


class StatementType(NamedTuple):
    """A theorem-like environment. `title` and `label` count among its `arguments`, from 0.

    With no `name`, each use names itself in its title.
    """

    name: str
    arguments: str = BY_SHAPE
    title: int | None = 0
    label: int | None = None
    label_prefix: str = ""


class Setting:
    """`folders` are where paths start. `drawing` holds the lines that diagrams may need."""

    def __init__(self, main: str) -> None:
        self.macros = MacroTable(_RESERVED)
        self.screen = Screen()
        self.annotations = ANNOTATIONS
        self.folders: tuple[str, ...] = (posixpath.dirname(main),)
        self.picture_folders: tuple[str, ...] = ()
        self.statements: dict[str, StatementType] = {}
        self.lists: dict[str, str] = {}
        self.glossary: dict[str, str] = {}
        self.drawing: dict[str, None] = {}
        self.preambles: dict[str, deque[str]] = {}
        """Of the diagrams met so far, by their code."""
        self.loaded: set[str] = set()
        self.troubles: tuple[tuple[str, str], ...] = ()
        """The code and message for each part of the preamble that could not be read."""
        self.formula_columns = ""
        self.document_class = ""
        self.language: str | None = None

    def add_annotations(self, macros: dict[str, Macro]) -> None:
        """Copies share `annotations`, so it is replaced and never changed."""
        if macros:
            self.annotations = self.annotations | macros

    def add_for_drawing(self, line: str) -> None:
        """A line that is repeated moves to the end, where it overrides what came between."""
        self.drawing.pop(line, None)
        self.drawing[line] = None
        if len(self.drawing) > _MOST_DRAWING_LINES:
            del self.drawing[next(islice(self.drawing, _MOST_DRAWING_LINES // 2, None))]

    def copy(self) -> "Setting":
        other = copy.copy(self)
        other.macros = self.macros.copy()
        other.screen = copy.copy(self.screen)
        other.statements, other.lists = self.statements.copy(), self.lists.copy()
        other.drawing, other.loaded = self.drawing.copy(), self.loaded.copy()
        other.glossary, other.preambles = self.glossary.copy(), {}
        return other

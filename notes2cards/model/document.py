"""One note, read."""

from msgspec import Struct

from notes2cards.model.findings import Diagnostic
from notes2cards.model.nodes import Nodes


class Document(Struct, frozen=True):
    """The blocks of one file.

    `course` names the main document that the file belongs to. `deck` is the author's own choice
    of deck, outermost name first. `language` is a two-letter code, where the note states one.
    """

    path: str
    children: Nodes = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    course: str | None = None
    deck: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    language: str | None = None

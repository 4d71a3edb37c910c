"""Cards as flat records: what the cache holds, and what goes into a deck."""

from pathlib import Path

from msgspec import Struct

from notes2cards.model.report import Notice
from notes2cards.model.source import Location

FLAGGED_TAG = "notes2cards::flagged"
DERIVED_TAG = "notes2cards::derived"


class Fields(Struct, frozen=True, array_like=True, gc=False):
    """The HTML of one Anki note. `back` is the whole back, the question included."""

    front: str = ""
    back: str = ""
    context: str = ""
    source: str = ""
    warning: str = ""


class MediaFile(Struct, frozen=True, array_like=True, gc=False):
    """A picture: its name in Anki, made from its content, and the absolute path of its bytes."""

    name: str
    file: str


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A card with its identity and its place in the deck.

    `deck` and `tags` are safe for Anki as they stand. `stamp` is the note's modification time in
    seconds. `body` is the card as the chosen writer rendered it, if that writer does not work from
    `fields` alone.
    """

    id: str
    kind: str
    label: str | None
    title: str
    deck: str
    tags: tuple[str, ...]
    location: Location
    flagged: bool
    stamp: int = 0
    fields: Fields = Fields()
    media: tuple[MediaFile, ...] = ()
    body: str = ""
    gist: str = ""
    """The title, or else the start of the front, to name the card by in a list."""
    position: int = 0
    """The card's position in Anki's new-card queue."""


class Export(Struct, frozen=True):
    """What a writer is asked to write: `entries` from the project at `root`, bound for `target`.

    The paths in `findings` begin with one of `prefixes`, the way to their root.
    """

    name: str
    entries: list[Entry]
    root: Path
    target: Path
    findings: list[Notice] = []
    prefixes: tuple[str, ...] = ()

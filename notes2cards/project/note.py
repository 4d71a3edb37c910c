"""All that a run learns from one note, in a form that can be cached and sent between processes."""

from msgspec import Struct

from notes2cards.model.card import Skipped
from notes2cards.model.entry import Entry, Fields, MediaFile
from notes2cards.model.findings import Claim, Diagnostic, Finding
from notes2cards.model.report import Tally
from notes2cards.model.source import Location


class Needs(Struct, frozen=True):
    """How far to go. `flagged_cards` asks for the cards of only those notes that have findings.

    `body` names the module of a writer that renders each card in its own way.
    """

    check: bool = True
    claims: bool = False
    cards: bool = True
    flagged_cards: bool = False
    fields: bool = False
    body: str = ""


class Draft(Struct, frozen=True, array_like=True, gc=False):
    """A card that has yet to meet the ledger. `flags` index the note's findings.

    `content` is its revision, which is empty unless `Needs.fields` is set.
    """

    kind: str
    label: str | None
    title: str
    location: Location
    derived: bool
    flagged: bool
    flags: tuple[int, ...]
    deck: str
    tags: tuple[str, ...]
    fingerprint: str
    exported_id: str | None
    content: str
    fields: Fields
    media: tuple[MediaFile, ...]
    body: str
    gist: str

    def entry(self, card_id: str, deck: str, stamp: int, position: int) -> Entry:
        return Entry(
            card_id, self.kind, self.label, self.title, deck, self.tags, self.location,
            self.flagged, stamp, self.fields, self.media, self.body, self.gist, position,
        )  # fmt: skip


class Note(Struct, frozen=True, array_like=True):
    """`exported` marks our own Markdown. `document` is the main file's name, or else the path."""

    path: str
    course: str = ""
    document: str = ""
    exported: bool = False
    drafts: tuple[Draft, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    findings: tuple[Finding, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    claims: tuple[Claim, ...] = ()
    tally: Tally = Tally()

    @property
    def read_cleanly(self) -> bool:
        return not any(diagnostic.loses_cards for diagnostic in self.diagnostics)

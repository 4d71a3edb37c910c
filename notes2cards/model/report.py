"""Findings and diagnostics with their places spelled out, ready to be shown."""

from typing import Literal

from msgspec import Struct

from notes2cards.model.findings import Verdict
from notes2cards.model.source import Location


class Excerpt(Struct, frozen=True):
    """A place and its source lines. The path is one that works from the current folder."""

    location: Location
    lines: tuple[str, ...]
    label: str = ""


class Edit(Struct, frozen=True):
    location: Location
    old: str
    new: str


class Notice(Struct, frozen=True):
    """A finding or, with the severity "note", a diagnostic. `cards` are the ids that it flags."""

    rule: str
    severity: Literal["error", "warning", "note"]
    message: str
    excerpt: Excerpt
    suggestion: str = ""
    edit: Edit | None = None
    related: tuple[Excerpt, ...] = ()
    cards: tuple[str, ...] = ()
    loses_cards: bool = False


class ClaimNotice(Struct, frozen=True):
    location: Location
    text: str
    verdict: Verdict
    reason: str


class SkipNotice(Struct, frozen=True):
    location: Location
    kind: str
    reason: str


class Tally(Struct, frozen=True, array_like=True):
    verified: int = 0
    refuted: int = 0
    unchecked: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.verified + other.verified,
            self.refuted + other.refuted,
            self.unchecked + other.unchecked,
        )


class Report(Struct):
    """What a run has to say. `claims` is filled only on request; `tally` always.

    `read_failures` are those of the `diagnostics` that mean a file was not read in full.
    """

    files: int = 0
    findings: list[Notice] = []
    diagnostics: list[Notice] = []
    claims: list[ClaimNotice] = []
    tally: Tally = Tally()
    baselined: int = 0
    read_failures: list[Notice] = []

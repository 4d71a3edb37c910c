"""What we have to say about a note."""

from typing import Literal

from msgspec import Struct

from notes2cards.model.source import Span

Severity = Literal["error", "warning"]
Verdict = Literal["verified", "refuted", "unchecked"]


class Diagnostic(Struct, frozen=True):
    """Trouble in reading a note, such as a missing image; never a judgement of its mathematics.

    `loses_cards` says that cards may be missing because of it, so that none of the file's cards
    may be taken for removed.
    """

    code: str
    message: str
    span: Span
    loses_cards: bool = False


class Fix(Struct, frozen=True):
    """An edit that holds only where the source at `span` reads `old`, and so not in a macro."""

    span: Span
    old: str
    new: str


class Related(Struct, frozen=True):
    span: Span
    message: str


class Finding(Struct, frozen=True):
    """A slip in the mathematics.

    `message` and `suggestion` also stand on the card, so they hold no line number; other places go
    in `related`. Both are plain text, with TeX between backticks. `span` is the smallest part at
    fault; `enclosing` holds the spans of its claim and of that claim's sides.
    """

    rule: str
    severity: Severity
    span: Span
    message: str
    suggestion: str = ""
    fix: Fix | None = None
    related: tuple[Related, ...] = ()
    enclosing: tuple[Span, ...] = ()


class Claim(Struct, frozen=True):
    """One thing that a note asserts. `reason` gives the evidence, or why it went unchecked."""

    span: Span
    verdict: Verdict
    reason: str
    rule: str = ""


class CheckResult(Struct, frozen=True):
    findings: tuple[Finding, ...] = ()
    claims: tuple[Claim, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

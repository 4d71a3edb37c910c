"""Cards as trees, before a writer has seen them."""

from msgspec import Struct

from notes2cards.model.findings import Diagnostic, Finding
from notes2cards.model.nodes import Nodes
from notes2cards.model.source import Span


class Card(Struct, frozen=True, kw_only=True):
    """One thing to recall.

    The front shows `context`, `name`, `title` and `prompt`, with every blank of the prompt hidden.
    The back shows the same with the blanks filled, then `answer`, then `proof` folded.
    """

    kind: str
    span: Span
    name: str = ""
    """The kind as the author prints it, such as "Satz"; empty for an explicit card."""
    title: Nodes = ()
    prompt: Nodes = ()
    answer: Nodes = ()
    proof: Nodes = ()
    proof_name: str = "Proof"
    context: tuple[Nodes, ...] = ()
    """The course and the sections that tell equal titles apart, outermost first."""
    source: str
    """The file that the back names."""
    label: str | None = None
    variant: str = ""
    """Tells apart the cards of one flashcard: a blank's number, or "reversed"."""
    derived: bool = False
    """True unless the author wrote it as a card."""
    deck: tuple[str, ...] = ()
    """The author's own choice of deck."""
    tags: tuple[str, ...] = ()
    rests_on: tuple[Span, ...] = ()
    """Places outside `span` where a finding also flags this card."""
    flags: tuple[Finding, ...] = ()
    id: str | None = None
    """Known at this stage only for a card that was read from our own export."""


class Skipped(Struct, frozen=True):
    """A statement or flashcard that gave no card, and why. `error` reports an internal error."""

    kind: str
    span: Span
    reason: str
    error: Diagnostic | None = None

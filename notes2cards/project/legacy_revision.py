"""Comparing a card with the revision that 0.1.0 stored: one hash of all its fields and tags."""

from enum import Enum, auto
from functools import cached_property

from notes2cards.cards.fingerprint import Fingerprint
from notes2cards.model.entry import FLAGGED_TAG, Fields
from notes2cards.project.ledger import Record
from notes2cards.project.note import Draft
from notes2cards.project.placement import collect_author_tags
from notes2cards.project.revision import compute_hash

_REFERENCE_CARD_HASH = "80729541b636"
"""The hash that 0.1.0 gives the fields of `render_reference_card`."""


class Comparison(Enum):
    UNCHANGED = auto()
    CHANGED = auto()
    INCONCLUSIVE = auto()


def is_legacy_revision(revision: str) -> bool:
    return "." not in revision


class LegacyComparer:
    def compare(self, revision: str, record: Record | None, draft: Draft, deck: str) -> Comparison:
        """Compare `draft` in `deck` with `revision`, whose line in the ledger is `record`."""
        if revision == _compute_legacy_hash(draft.fields, draft.tags):
            return Comparison.UNCHANGED
        if draft.flagged and revision == _compute_unflagged_hash(draft):
            return Comparison.CHANGED
        if record is None:
            # There is no fingerprint, and every banner differs from that of 0.1.0.
            return Comparison.INCONCLUSIVE if draft.flagged else Comparison.CHANGED
        old, new = Fingerprint.parse(record.fingerprint), Fingerprint.parse(draft.fingerprint)
        if (old.text, old.cue, old.hidden) != (new.text, new.cue, new.hidden):
            return Comparison.CHANGED
        # A fingerprint omits the proof, styling, braces, pictures and the flag. One of them has
        # changed, unless the metadata, a flag's wording or the writers account for the hash.
        old_metadata = record.path, old.section, record.decks[-1], frozenset(record.tags)
        new_metadata = draft.location.path, new.section, deck, collect_author_tags(draft.tags)
        if old_metadata != new_metadata or draft.flagged or self._have_writers_changed:
            return Comparison.INCONCLUSIVE
        return Comparison.CHANGED

    @cached_property
    def _have_writers_changed(self) -> bool:
        from notes2cards.project.reference_card import render_reference_card

        return _compute_legacy_hash(render_reference_card(), ()) != _REFERENCE_CARD_HASH


def _compute_legacy_hash(fields: Fields, tags: tuple[str, ...]) -> str:
    values = fields.front, fields.back, fields.context, fields.source, fields.warning
    return compute_hash((values, tags))


def _compute_unflagged_hash(draft: Draft) -> str:
    own = draft.fields
    back = own.back.replace('<hr class="rule">', '<hr id="answer" class="rule">')
    tags = tuple(tag for tag in draft.tags if tag != FLAGGED_TAG)
    return _compute_legacy_hash(Fields(own.front, back, own.context, own.source), tags)

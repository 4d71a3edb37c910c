"""Updating the ledger: a card gets a new timestamp when its question, answer or flag changes."""

import time

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.project.ledger import Ledger, Record, with_latest
from notes2cards.project.legacy_revision import Comparison, LegacyComparer, is_legacy_revision
from notes2cards.project.note import Draft
from notes2cards.project.placement import collect_author_tags
from notes2cards.project.revision import has_changed
from notes2cards.project.shipped import NOT_YET_LISTED, Shipped

PENDING_DAY_COUNT = 7
"""For how long builds list a correction as pending, from the first build that does."""
_PENDING_SECONDS = PENDING_DAY_COUNT * 86_400


class StampPolicy(Struct, frozen=True):
    """How a run updates the ledger and the checkout's state."""

    locked: bool = False
    """Leave a record as it is if only its position or the form of its revision is outdated."""
    resend: bool = False
    """Renew the timestamps of pending corrections."""
    writes_package: bool = False
    """The run lists pending corrections, which starts their expiry."""
    can_reposition: bool = False
    """The run can move cards that Anki already has in the new-card queue."""


class Changes(Struct):
    """Ids, by what has happened to their cards since the ledger last saw them.

    `moved` went to another file or deck, and `refiled` are those of them with another deck.
    `hidden` were not found, but their file, one of `hidden_in`, has a fault or holds their text.
    `corrected` got a new timestamp in this run. `pending` keep that of an earlier correction, which
    an import skips if the user has since edited or tagged the card in Anki.
    """

    new: list[str] = []
    changed: list[str] = []
    moved: list[str] = []
    refiled: list[str] = []
    restored: list[str] = []
    removed: list[str] = []
    hidden: list[str] = []
    hidden_in: list[str] = []
    corrected: list[str] = []
    pending: list[str] = []


class Stamper:
    def __init__(
        self, ledger: Ledger, shipped: Shipped, changes: Changes, policy: StampPolicy
    ) -> None:
        self._records = ledger.records
        self._shipped = shipped
        self._changes = changes
        self._policy = policy
        self._legacy_comparer = LegacyComparer()
        self._now = max(int(time.time()), shipped.synced + 1)

    def stamp(self, card_id: str, draft: Draft, deck: str, position: int) -> int:
        """Record the card as it is now, and return its timestamp."""
        old, path = self._records.get(card_id), draft.location.path
        if old and self._is_current(old, draft, deck, position):
            return old.stamp
        stamp = self._assign_timestamp(card_id, draft, deck, self._now)
        tags = tuple(sorted(collect_author_tags(draft.tags).union(old.tags if old else ())))
        decks = with_latest(old.decks if old else (), (deck,))
        new = Record(
            card_id, path, stamp, draft.content, draft.fingerprint, decks, tags, position=position
        )
        if old:
            has_moved = (old.path, old.decks[-1]) != (path, deck)
            moved_at = max(self._now, stamp + 1, old.moved_at + 1) if has_moved else old.moved_at
            new = replace(new, moved_at=moved_at)
            if self._policy.locked:
                new = replace(new, content=old.content, position=old.position)
        if new != old:
            self._records[card_id] = new
            self._note_change(old, new)
        return stamp

    def stamp_exported(self, card_id: str, draft: Draft, deck: str, modified_at: int) -> int:
        """Return the timestamp of a card of our own Markdown export, which has no record."""
        return self._assign_timestamp(card_id, draft, deck, modified_at)

    def remove(self, record: Record) -> None:
        self._records[record.id] = replace(record, removed=True)
        self._changes.removed.append(record.id)

    def _is_current(self, record: Record, draft: Draft, deck: str, position: int) -> bool:
        """Return whether neither `record` nor the state needs an update, as for most cards."""
        return (
            (record.content, record.path, record.fingerprint, record.decks[-1], record.position)
            == (draft.content, draft.location.path, draft.fingerprint, deck, position)
            and not record.removed
            and collect_author_tags(draft.tags).issubset(record.tags)
            and self._shipped.cards.get(record.id) == (record.stamp, record.content)
            and record.id not in self._shipped.corrections
        )

    def _assign_timestamp(self, card_id: str, draft: Draft, deck: str, default: int) -> int:
        record, shipped = self._records.get(card_id), self._shipped.cards.get(card_id)
        known = [shipped] if shipped else []
        if record:
            known.append((record.stamp, record.content))
        stamp = max(known)[0] if known else default
        # A run that renders no fields has no revision to compare.
        if known and draft.content:
            # Another clone may have given other content the same stamp within the same second.
            revisions = {revision for timestamp, revision in known if timestamp == stamp}
            comparison = self._compare_revisions(revisions, record, draft, deck)
            if comparison is Comparison.INCONCLUSIVE or (shipped and shipped[0] < stamp):
                self._shipped.corrections[card_id] = NOT_YET_LISTED
            is_pending = card_id in self._shipped.corrections
            if comparison is Comparison.CHANGED or (is_pending and self._policy.resend):
                stamp = max(self._now, stamp + 1)
                self._shipped.corrections[card_id] = NOT_YET_LISTED
                self._changes.corrected.append(card_id)
            elif is_pending and self._policy.writes_package:
                self._list_as_pending(card_id)
        self._shipped.cards[card_id] = stamp, draft.content
        return stamp

    def _compare_revisions(
        self, revisions: set[str], record: Record | None, draft: Draft, deck: str
    ) -> Comparison:
        """Compare `draft` with the `revisions` that are stored for its latest timestamp."""
        if migrated := [revision for revision in revisions if not is_legacy_revision(revision)]:
            is_changed = any(has_changed(revision, draft.content) for revision in migrated)
            return Comparison.CHANGED if is_changed else Comparison.UNCHANGED
        if len(revisions) > 1:
            return Comparison.CHANGED
        (revision,) = revisions
        source_record = record if record and record.content == revision else None
        return self._legacy_comparer.compare(revision, source_record, draft, deck)

    def _list_as_pending(self, card_id: str) -> None:
        corrections = self._shipped.corrections
        if corrections[card_id] == NOT_YET_LISTED:
            corrections[card_id] = self._now
        if self._now - corrections[card_id] > _PENDING_SECONDS:
            del corrections[card_id]
        else:
            self._changes.pending.append(card_id)

    def _note_change(self, old: Record | None, new: Record) -> None:
        changes = self._changes
        if old is None:
            changes.new.append(new.id)
            return
        if old.decks[-1] != new.decks[-1]:
            changes.refiled.append(new.id)
        if old.removed:
            changes.restored.append(new.id)
        elif old.moved_at != new.moved_at:
            changes.moved.append(new.id)
        elif old.stamp != new.stamp:
            changes.changed.append(new.id)

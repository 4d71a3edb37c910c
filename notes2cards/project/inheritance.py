"""Protecting the cards of another project, whose records a copied or restored ledger holds."""

from notes2cards.cards.likeness import Sighting, is_text_edit, shares_little_text
from notes2cards.project.checkouts import Provenance
from notes2cards.project.ledger import Ledger, Record, is_sound
from notes2cards.project.recognition import Recognition


class Inheritance:
    """`original_records` are those that an older project on this machine has, by id."""

    def __init__(self, ledger: Ledger, provenance: Provenance) -> None:
        self._ledger, self._provenance = ledger, provenance
        self.original_records = {
            card_id: record
            for records in provenance.originals.values()
            for card_id, record in records.items()
        }

    def is_used_for_other_text(self, card_id: str, fingerprint: str) -> bool:
        """Whether an older project has given `card_id` to a card that is unlike `fingerprint`."""
        other = self.original_records.get(card_id)
        if not other or other.fingerprint == fingerprint or not is_sound(other):
            return False
        return shares_little_text(Sighting(0, "", other.fingerprint), Sighting(0, "", fingerprint))

    def drop_superseded_records(self) -> None:
        """Drop each card that an older project has since rewritten, so that it gets another id."""
        records = self._ledger.records
        for card_id, other in self.original_records.items():
            own = records.get(card_id)
            is_outdated = own and own.stamp < other.stamp and is_sound(own)
            if is_outdated and self.is_used_for_other_text(card_id, records[card_id].fingerprint):
                del records[card_id]

    def needs_whole_project(self, recognition: Recognition) -> bool:
        """Whether `apply` depends on notes that a partial build has not read."""
        return self._provenance.is_restored or any(
            shares_little_text(*pair) for pair in recognition.pairs.values()
        )

    def apply(self, recognition: Recognition, judged_paths: set[str]) -> None:
        """Undo the pairs that would overwrite another project's card.

        A card that was not found counts as lost only if its file is one of `judged_paths`.
        """
        records, pairs, provenance = self._ledger.records, recognition.pairs, self._provenance
        recognition.unpair(
            [
                records[card_id]
                for card_id, pair in pairs.items()
                if (provenance.is_other_directory or card_id in self.original_records)
                and not is_text_edit(*pair, is_moved=True)
            ]
        )
        lost = [r for r in recognition.unclaimed if r.path in judged_paths and not r.removed]
        present_count = sum(not record.removed for record in records.values())
        changed = [records[card_id] for card_id in pairs if not records[card_id].removed]
        # A checkout from before the first ledger must not remove the cards that came later.
        is_foreign = provenance.is_restored
        # Only if most cards have changed is it worth comparing their texts.
        if 2 * (len(lost) + len(changed)) > present_count:
            rewritten = [r for r in changed if not is_text_edit(*pairs[r.id], is_moved=False)]
            kept_count = present_count - len(lost) - len(rewritten)
            if provenance.is_own:
                is_replaced = kept_count == 0 and len(lost) > len(rewritten)
            else:
                is_replaced = 2 * kept_count < present_count
                is_foreign |= kept_count == 0
            if is_replaced:
                recognition.unpair(rewritten)
        if is_foreign:
            self._drop_unclaimed(recognition, judged_paths)

    def _drop_unclaimed(self, recognition: Recognition, judged_paths: set[str]) -> None:
        remaining: list[Record] = []
        for record in recognition.unclaimed:
            if record.path in judged_paths:
                del self._ledger.records[record.id]
            else:
                remaining.append(record)
        recognition.unclaimed = remaining

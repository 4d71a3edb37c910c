"""Pairing the cards of the notes that were read with the records of the ledger."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from notes2cards.cards.fingerprint import CardTokens, Fingerprint, fingerprints, tokenize_card
from notes2cards.cards.likeness import CardPair, Sighting
from notes2cards.cards.matching import Matching
from notes2cards.project.ledger import Ledger, Record, require_sound
from notes2cards.project.note import Note
from notes2cards.project.project import Project
from notes2cards.project.root import LEDGER_FILE

CardKey = tuple[str, str]
"""A card's path and fingerprint."""


class Recognition(Struct):
    """`pairs` are the cards that changed or moved, by id. No card was found for the `unclaimed`.

    `consulted_paths` are the files of the records that were paired, or might have been.
    """

    ids: dict[CardKey, str]
    unclaimed: list[Record]
    pairs: dict[str, CardPair] = {}
    consulted_paths: set[str] = set()

    def unpair(self, records: Iterable[Record]) -> None:
        for record in records:
            _, new = self.pairs.pop(record.id)
            del self.ids[new.path, new.fingerprint]
            self.unclaimed.append(record)


class TokenReader:
    """Reads a note again for the tokens of its cards, which the cache does not hold."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._tokens_by_path: dict[str, dict[Fingerprint, CardTokens]] = {}

    def load_tokens(self, card: Sighting) -> CardTokens:
        if card.path not in self._tokens_by_path:
            self._tokens_by_path[card.path] = self._tokenize_note(card.path)
        return self._tokens_by_path[card.path].get(_strip_location(card.fingerprint), CardTokens())

    def _tokenize_note(self, path: str) -> dict[Fingerprint, CardTokens]:
        from notes2cards.cards.make import make_cards
        from notes2cards.project.placement import course_of
        from notes2cards.readers.formats import read_note

        project = self.project
        document = read_note(project.source(path), project.resolver, project.options)
        kinds = project.settings.card_kinds
        cards, _ = make_cards(document, course=course_of(document), kinds=kinds, findings=())
        keys = map(_strip_location, fingerprints(cards, lambda card: ""))
        return dict(zip(keys, map(tokenize_card, cards), strict=True))


def recognize_cards(
    tokens: TokenReader, ledger: Ledger, notes: dict[str, Note], gone: set[str], unseen: set[str]
) -> Recognition:
    """`gone` are the ledger's files that no longer exist, and `unseen` those that are excluded."""
    keys = [(path, draft.fingerprint) for path, note in notes.items() for draft in note.drafts]
    current, ids, old = set(keys), dict[CardKey, str](), []
    # Where a merge left one card with two ids, the one that was there first has more history.
    for record in sorted(ledger.records.values(), key=lambda record: record.stamp):
        key = record.path, record.fingerprint
        if key in current and key not in ids and not record.removed:
            ids[key] = record.id
        else:
            old.append(record)
    new = [key for key in keys if key not in ids]
    if not (old and new):
        return Recognition(ids, old)
    require_sound(old, tokens.project.root / LEDGER_FILE)
    unchanged, load_tokens = defaultdict(list), tokens.load_tokens
    for path, fingerprint in ids:
        unchanged[path].append(fingerprint)
    matching = Matching(
        [Sighting(index, r.path, r.fingerprint, r.removed) for index, r in enumerate(old)],
        [Sighting(index, *key, load_tokens=load_tokens) for index, key in enumerate(new)],
        lambda paths: [Sighting(-1, p, each) for p in sorted(paths) for each in unchanged[p]],
        gone,
        unseen,
    )
    pairs = {old[pair[0].index].id: pair for pair in matching.pairs}
    ids.update({new[card.index]: card_id for card_id, (_, card) in pairs.items()})
    unclaimed = [record for record in old if record.id not in pairs]
    return Recognition(ids, unclaimed, pairs, {old[index].path for index in matching.considered})


def _strip_location(fingerprint: str) -> Fingerprint:
    return Fingerprint.parse(fingerprint)._replace(section="", twin="")

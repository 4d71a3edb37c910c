"""Which card of today is which card of the ledger. When in doubt, a card is new."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from notes2cards.cards.backups import BackupDetector, has_backup_name
from notes2cards.cards.candidate_index import CandidateIndex
from notes2cards.cards.likeness import (
    CardPair,
    Likeness,
    Sighting,
    UnchangedCards,
    is_text_edit,
    likeness,
    same_wording,
    shared_text,
)
from notes2cards.cards.renames import RenameTracker

_CLEARLY_CLOSER = 0.9
_TIE = 0.004
_RECOGNISABLE = 0.6
_CLEAR_LEAD = 0.1


class _Pair(NamedTuple):
    likeness: Likeness
    old: Sighting
    new: Sighting


class Matching:
    """Pairs `old` cards of the ledger with `new` ones, the strongest evidence first.

    `gone` are the files that no longer exist. A card of the `unseen` files may still exist, so only
    equal text pairs it. `considered` indexes the old cards that were paired, or might have been.
    """

    def __init__(
        self,
        old: list[Sighting],
        new: list[Sighting],
        get_unchanged: UnchangedCards,
        gone: set[str],
        unseen: set[str],
    ) -> None:
        self.pairs: list[CardPair] = []
        self.considered: set[int] = set()
        self._all_old, self._old, self._new = old, old, new
        self._get_unchanged, self._unseen = get_unchanged, unseen
        self._renames = RenameTracker(old, new, get_unchanged, gone)
        self._backups = BackupDetector(old, new, get_unchanged)
        self._pair_in_file()
        self._pair_duplicated()
        if self._follow_renames():
            self._pair_in_file()
        self._pair_equal(_content)
        if self._follow_renames():
            self._pair_equal_in_file()
        self._pair_equal(lambda card: card.fingerprint)
        self._pair_equal(_get_unlabelled_content)
        self._pair_alike()
        if self._follow_renames():
            self._pair_alike()

    def _pair_equal_in_file(self) -> None:
        self._pair_equal(lambda card: (card.path, _content(card)))
        self._pair_equal(lambda card: (card.path, card.fingerprint))
        self._pair_equal(lambda card: (card.path, _get_unlabelled_content(card)))

    def _pair_in_file(self) -> None:
        """Pair the cards that are still in their file, before a copy elsewhere can claim one."""
        self._pair_equal_in_file()
        old_by_content = _grouped(self._old, _get_unlabelled_content)
        new_by_content = _grouped(self._new, _get_unlabelled_content)
        if old_by_content.keys().isdisjoint(new_by_content):
            return
        present = [card for card in self._old if not card.removed]
        new_by_path = _grouped(self._new, lambda card: card.path)
        rivals_by_path = _grouped(self._all_old, lambda card: card.path)
        edited, contested = [], []
        for path, old_cards in _grouped(present, lambda card: card.path).items():
            pairs = self._choose_alike(old_cards, new_by_path[path], rivals_by_path[path])
            for old, new in pairs:
                sources = old_by_content[_get_unlabelled_content(new)]
                copies = sources + new_by_content[_get_unlabelled_content(old)]
                is_renumbered = any(_has_other_label(copy, old) for copy in copies)
                if not (sources or is_renumbered) and is_text_edit(old, new, is_moved=False):
                    edited.append((old, new))
                elif copies:
                    contested.append((old, new, copies, len(pairs) == len(old_cards)))
        self._accept(edited)
        # If the file has lost other cards too, its namesake is an archive and not a backup.
        self._accept(
            [
                (old, new)
                for old, new, copies, is_complete in contested
                if all(
                    self._backups.has_copied_card(copy.path, old.path)
                    or (is_complete and has_backup_name(copy.path, old.path))
                    for copy in copies
                )
            ]
        )

    def _pair_duplicated(self) -> None:
        """Pair a card that now stands in several other files with one that is no backup."""
        old_by_content, pairs = _grouped(self._old, _content), []
        for content, copies in _grouped(self._new, _content).items():
            if len(old_by_content[content]) == 1 and len({copy.path for copy in copies}) > 1:
                (old,) = old_by_content[content]
                self.considered.add(old.index)
                pairs.append((old, self._backups.choose_original(old, copies)))
        self._accept(pairs)

    def _pair_alike(self) -> None:
        paths = {card.path for card in chain(self._old, self._new) if not card.removed}
        free = set(self._old)
        rivals = [card for card in self._all_old if card in free or card.path in paths]
        self._accept(self._choose_alike(self._old, self._new, rivals))

    def _choose_alike(
        self, old_cards: list[Sighting], new_cards: list[Sighting], rivals: list[Sighting]
    ) -> list[CardPair]:
        """`rivals` are the old cards, paired or not, from which a pair has to stand out."""
        free = {card for card in old_cards if card.path not in self._unseen}
        if not (free and new_cards):
            return []
        paths = {card.path for card in chain(free, new_cards) if not card.removed}
        rivals = [card for card in rivals if card.path not in self._unseen]
        rivals += self._get_unchanged(paths)
        _forget_shared_names(rivals)
        index = CandidateIndex(rivals)
        near = {new: index.near(new) for new in new_cards}
        contests = defaultdict(list)
        for new, olds in near.items():
            for old in free.intersection(olds):
                contests[old].append(new)
                contests[new].append(old)
        for old in free:
            _forget_reassigned_label(old, contests[old])
        pairs = {
            (old, new): _Pair(found, old, new)
            for new, olds in near.items()
            for old in olds
            if old in free and (found := likeness(old, new))
        }
        self.considered.update(old.index for old, _ in pairs)
        return list(_choose(pairs, contests, near))

    def _pair_equal(self, key: Callable[[Sighting], Hashable]) -> None:
        """Pair the cards that alone have some key, taking a removed one only as a last resort."""
        if not (self._old and self._new):
            return
        olds, found = _grouped(self._old, key), []
        for value, news in _grouped(self._new, key).items():
            alike = olds.get(value, [])
            alike = [card for card in alike if not card.removed] or alike
            self.considered.update(card.index for card in alike)
            if len(alike) == len(news) == 1:
                found.append((alike[0], news[0]))
        self._accept(found)

    def _accept(self, pairs: Iterable[CardPair]) -> None:
        paired = set[Sighting]()
        for old, new in pairs:
            self.pairs.append((old, new))
            self._backups.add_pair(old, new)
            paired.update((old, new))
        self._old = [card for card in self._old if card not in paired]
        self._new = [card for card in self._new if card not in paired]

    def _follow_renames(self) -> bool:
        return bool(self._old and self._new) and self._renames.apply(self.pairs, self._old)


def _choose(
    pairs: dict[CardPair, _Pair],
    contests: dict[Sighting, list[Sighting]],
    near: dict[Sighting, list[Sighting]],
) -> Iterator[CardPair]:
    """The best pairs first. `contests` gives each card the free ones that resemble it at all."""
    settled: set[Sighting] = set()
    for pair in sorted(pairs.values(), key=lambda pair: -pair.likeness.rank):
        found, old, new = pair
        if old in settled or new in settled:
            continue
        open_ = [(old, card) for card in contests[old] if card is not new and card not in settled]
        open_ += [(card, new) for card in contests[new] if card is not old and card not in settled]
        others = [pairs[couple] for couple in open_ if couple in pairs]
        if any(found.rank - other.likeness.rank < _TIE for other in others):
            settled.add(new)
            settled.update(other.new for other in others if other.old is old)
        elif _name_holds(found, open_) if found.named else _stands_out(pair, near[new], others):
            settled.update((old, new))
            yield old, new


def _forget_shared_names(cards: list[Sighting]) -> None:
    """A label that two cards of a file have, or a front in one section, vouches for neither."""
    present = [card for card in cards if not card.removed]
    labels = _grouped(present, lambda card: (card.path, card.parts.label, card.parts.variant))
    cues = _grouped(present, lambda card: (card.path, card.parts.cue, card.parts.section))
    for groups, name in ((labels, "label"), (cues, "cue")):
        for card in chain.from_iterable(group for group in groups.values() if len(group) > 1):
            if getattr(card.parts, name):
                card.parts = card.parts._replace(**{name: ""})


def _forget_reassigned_label(old: Sighting, candidates: list[Sighting]) -> None:
    """Ignore the label of `old` if it is on one card now, and its text under another label."""
    holders = [new for new in candidates if old.parts.label and new.parts.label == old.parts.label]
    if holders:
        limit = max(_RECOGNISABLE, *(shared_text(old, new) for new in holders))
        if any(_has_other_label(new, old) and shared_text(old, new) > limit for new in candidates):
            old.parts = old.parts._replace(label="")


def _has_other_label(card: Sighting, other: Sighting) -> bool:
    return "" != card.parts.label != other.parts.label != ""


def _name_holds(found: Likeness, alternatives: list[CardPair]) -> bool:
    """A name that has passed to another card leaves the old text recognisable under a new one."""
    limit = max(_RECOGNISABLE, found.shared + _CLEAR_LEAD)
    return all(shared_text(old, new) < limit for old, new in alternatives)


def _content(card: Sighting) -> Hashable:
    return card.parts.label, _get_unlabelled_content(card)


def _get_unlabelled_content(card: Sighting) -> Hashable:
    parts = card.parts
    return parts.text, parts.hidden, parts.before_blank, parts.after_blank


def _grouped(
    cards: list[Sighting], key: Callable[[Sighting], Hashable]
) -> dict[Hashable, list[Sighting]]:
    groups = defaultdict(list)
    for card in cards:
        groups[key(card)].append(card)
    return groups


def _stands_out(pair: _Pair, near: list[Sighting], others: list[_Pair]) -> bool:
    """Whether the two are much closer than either is to a third, as cards of a series are not."""
    rivals = [shared_text(old, pair.new) for old in near if not same_wording(old, pair.old)]
    rivals += [
        other.likeness.shared
        for other in others
        if other.old is pair.old and not same_wording(other.new, pair.new)
    ]
    return 1 - pair.likeness.shared < _CLEARLY_CLOSER * (1 - max(rivals, default=0))

"""The evidence that a card of today is an edited form of one that the ledger knows."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from notes2cards.cards.difference import Difference
from notes2cards.cards.fingerprint import SKETCH_SIZE, CardTokens, Fingerprint, Sketch, similarity

_MIN_SHARE = 0.4
_PAIRS_PER_EDIT = 2
"""Replacing one token removes this many pairs of adjacent tokens, and adds as many."""
_MAX_EDIT_COUNT = 3
_SHORT_CARD_PAIR_COUNT = 12
_MIN_ANCHOR_PAIR_COUNT = 8
"""Unchanged formulas, or an unchanged answer, of this size identify a reworded card."""

TokenLoader = Callable[["Sighting"], CardTokens]


class Sighting:
    """A card at some place, now or as the ledger last saw it. `index` is the caller's own.

    A current card needs `load_tokens`, which is called only if its fingerprint does not decide.
    """

    def __init__(
        self,
        index: int,
        path: str,
        fingerprint: str,
        removed: bool = False,
        load_tokens: TokenLoader = lambda card: CardTokens(),
    ) -> None:
        self.index = index
        self.path = path
        self.fingerprint = fingerprint
        self.removed = removed
        self._load_tokens = load_tokens

    @cached_property
    def parts(self) -> Fingerprint:
        return Fingerprint.parse(self.fingerprint)

    @cached_property
    def sketch(self) -> Sketch:
        return self.parts.sketch()

    @cached_property
    def tokens(self) -> CardTokens:
        return self._load_tokens(self)


CardPair = tuple[Sighting, Sighting]
"""A card of the ledger and a current card."""
UnchangedCards = Callable[[set[str]], list[Sighting]]
"""Returns the cards of the given files that are exactly as in the ledger."""


class Likeness(NamedTuple):
    """`named` says that a label or a front vouches for the pair, whatever else is similar."""

    rank: float
    shared: float
    named: bool


def shared_text(old: Sighting, new: Sighting) -> float:
    if same_wording(old, new):
        return 1.0
    # A sketch is a sample: two texts that differ may still have the same one.
    return min(similarity(old.sketch, new.sketch), 0.98)


def shares_little_text(old: Sighting, new: Sighting) -> bool:
    """Whether only a label or a front could make the two one card."""
    return shared_text(old, new) < _MIN_SHARE


def same_wording(first: Sighting, second: Sighting) -> bool:
    return first.parts.text == second.parts.text or _agree(first.parts.body, second.parts.body)


def likeness(old: Sighting, new: Sighting) -> Likeness | None:
    """None unless the two are alike enough to be one card."""
    before, now = old.parts, new.parts
    side = _same_side(before, now)
    if not side:
        return None
    comparison = _Comparison(old, new)
    if not comparison.is_same_card():
        return None
    label, cue = _agree(before.label, now.label), _agree(before.cue, now.cue)
    rank = comparison.shared + 0.3 * label + 0.15 * (cue or _agree(before.title, now.title))
    rank += 0.1 * (old.path == new.path) + 0.02 * side
    rank += 0.015 * (before.section == now.section) - 0.05 * old.removed
    return Likeness(rank, comparison.shared, named=label or (cue and old.path == new.path))


def is_text_edit(old: Sighting, new: Sighting, *, is_moved: bool) -> bool:
    """Whether the text shows `new` to be an edit of `old`, with no credit for label or front."""
    return _Comparison(old, new).is_text_edit(is_moved=is_moved)


class _Comparison:
    """The thresholds apply to `shared`, and docs/identity.md lists them."""

    def __init__(self, old: Sighting, new: Sighting) -> None:
        self._old, self._new = old, new
        self._before, self._now = old.parts, new.parts
        self.shared = shared_text(old, new)

    def is_same_card(self) -> bool:
        before, now = self._before, self._now
        is_in_file = self._old.path == self._new.path and not self._old.removed
        is_moved = self._old.path != self._new.path or before.section != now.section
        same_front, same_title = _agree(before.cue, now.cue), _agree(before.title, now.title)
        if self.shared == 1:
            return True
        if _agree(before.label, now.label):
            return is_in_file or self._is_label_confirmed()
        if _differ(before.label, now.label):
            min_share = 0.7 if same_front else 0.9
            if self.shared < min_share or _differ(before.cue, now.cue):
                return False
        elif is_in_file and same_front:
            return not is_moved or (self.shared >= 0.25 and not self._changes_subject())
        elif is_in_file and same_title and not (is_moved or before.cue) and self.shared >= 0.5:
            return True
        elif self._old.removed and not (same_front or same_title) and self.shared < 0.7:
            return False
        return self.is_text_edit(is_moved=is_moved)

    def is_text_edit(self, *, is_moved: bool) -> bool:
        if self.shared == 1:
            return True
        if self.shared < _MIN_SHARE or (is_moved and self._changes_subject()):
            return False
        return self._is_reworded(is_moved) or (not is_moved and self._difference.renames_variable)

    def _is_reworded(self, is_moved: bool) -> bool:
        if _differ(self._before.title, self._now.title):
            is_inherited = is_moved and self._new.tokens.is_title_inherited
            if not (is_inherited or self._difference.respells_title):
                return self._is_retitled_edit()
        elif self.shared < 0.9 and self._changes_question and self._changes_exercise():
            return False
        return self._is_one_edit() or self._is_few_edits() or self._is_larger_edit()

    @cached_property
    def _difference(self) -> Difference:
        return Difference(self._before, self._old.sketch, self._new.tokens)

    @property
    def _changes_question(self) -> bool:
        before, now = self._before, self._now
        if _differ(before.title, now.title) or not _differ(before.cue, now.cue):
            return False
        return not self._difference.respells_question

    def _is_label_confirmed(self) -> bool:
        """A label such as `mean` recurs in other files, so it needs support from the text."""
        if self.shared < 0.3 or self._changes_contextual_answer():
            return False
        return self.shared >= 0.75 or not self._difference.changes_formula

    def _changes_subject(self) -> bool:
        """Whether a card in another file or section states the same about something else."""
        if self._changes_contextual_answer():
            return True
        return self.shared < 0.65 and self._difference.changes_formula

    def _changes_contextual_answer(self) -> bool:
        """Whether a front that may depend on its context, such as "Its mean?", has a new answer."""
        before, now, old, new = self._before, self._now, self._old.sketch, self._new.sketch
        pair_count = len(old | new)
        if pair_count >= SKETCH_SIZE or _differ(before.cue, now.cue):
            return False
        if now.terse and before.cue:
            front_length = int(now.terse)
            if len(old & new) - front_length < 0.5 * (pair_count - front_length):
                return True
        difference = self._difference
        if difference.has_number_in_question:
            return False
        if _agree(before.cue, now.cue) or len(new) <= _SHORT_CARD_PAIR_COUNT:
            return difference.changes_formula_edge or difference.changes_formula_answer
        return difference.changes_formula_answer

    def _changes_exercise(self) -> bool:
        """Whether the question has changed, and with it its values or a formula as the answer."""
        difference = self._difference
        changes_values = difference.changes_question_values or difference.changes_formula_answer
        return changes_values and difference.changes_both_sides

    def _is_retitled_edit(self) -> bool:
        """Whether a change of both title and body is an edit, and not a related statement."""
        difference = self._difference
        is_extended = difference.keeps_title_start and difference.removed_count <= _PAIRS_PER_EDIT
        if is_extended and not difference.repeats_title_change:
            return self.shared >= 0.6
        if difference.changes_formula or self._old.removed:
            return self.shared >= 0.95
        if _agree(self._before.term, self._now.term):
            return self.shared >= 0.6
        # Related titles differ in their first word: "Weak law", "Strong law".
        if difference.keeps_title_start:
            return self.shared >= (0.85 if difference.repeats_title_change else 0.72)
        if difference.keeps_title_start is None:
            return self.shared >= 0.8
        if difference.replaces_whole_title and not difference.repeats_title_change:
            body_pair_count = difference.added_count - difference.title_pair_count
            if body_pair_count <= _PAIRS_PER_EDIT and self.shared >= 0.6:
                return True
        return self.shared >= 0.95

    def _is_one_edit(self) -> bool:
        old, new = self._old.sketch, self._new.sketch
        smaller_count, larger_count = sorted((len(old - new), len(new - old)))
        return smaller_count <= _PAIRS_PER_EDIT and larger_count <= _PAIRS_PER_EDIT + 1

    def _is_few_edits(self) -> bool:
        before, now, difference = self._before, self._now, self._difference
        # A title that is added, removed or inherited counts as two more edits.
        max_edit_count = _MAX_EDIT_COUNT + 2 * (before.title != now.title)
        if max(difference.removed_count, difference.added_count) > max_edit_count * _PAIRS_PER_EDIT:
            return False
        if before.label != now.label:
            return self.shared >= (0.85 if self._changes_question else 0.7)
        if difference.changes_formula:
            return self.shared >= 0.65
        if self._changes_question:
            return self.shared >= 0.6
        return self.shared > 0.5 or not difference.replaces_words_on_both_sides

    def _is_larger_edit(self) -> bool:
        """Whether text was only added, only deleted, or reworded around an unchanged part."""
        before, now, difference = self._before, self._now, self._difference
        if difference.removed_count <= _PAIRS_PER_EDIT:
            return before.label == now.label or self.shared >= 0.7
        if difference.added_count <= _PAIRS_PER_EDIT:
            return self.shared >= 0.7
        answer_pair_count = difference.unchanged_answer_pair_count
        keeps_answer = _agree(before.hidden, now.hidden) or answer_pair_count > 0
        if (_differ(before.cue, now.cue) and not keeps_answer) or before.label != now.label:
            return self.shared >= 0.85
        if difference.changes_formula:
            return self.shared >= 0.8
        anchor_pair_count = max(difference.formula_pair_count, answer_pair_count * bool(now.cue))
        if before.title == now.title and anchor_pair_count >= _MIN_ANCHOR_PAIR_COUNT:
            return True
        return self.shared >= 0.6


def _same_side(before: Fingerprint, now: Fingerprint) -> int:
    """How surely two cards of one flashcard ask for the same thing; 0 if they do not."""
    if not (before.variant.isdigit() or now.variant.isdigit()):
        same = before.text == now.text or _agree(before.cue, now.cue)
        return (same or before.variant == now.variant) * (4 + (before.hidden == now.hidden))
    sides = _agree(before.before_blank, now.before_blank) + _agree(
        before.after_blank, now.after_blank
    )
    if _agree(before.hidden, now.hidden):
        return 3 + sides
    return sides if sides == 2 or before.variant == now.variant else 0


def _agree(before: str, now: str) -> bool:
    return bool(before) and before == now


def _differ(before: str, now: str) -> bool:
    return bool(before and now) and before != now

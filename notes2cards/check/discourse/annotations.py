"""What the surrounding words say about each chain of a scope.

Every decision depends on cues, punctuation and formulas, never on the number of other words.
"""

import re
from bisect import bisect_left
from enum import StrEnum, auto
from itertools import accumulate

from msgspec import Struct

from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.lexicon import FORMULA, NO_CUES, TOKEN
from notes2cards.check.discourse.prose import Prose
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.layout import ROW_BREAK

MIN_OPTION_COUNT = 3
MAX_WARNED_SENTENCE_COUNT = 8
MAX_WARNED_ITEM_COUNT = 40
_DENIAL_SYMBOL = re.compile(
    r"\\(?:bot|lightning|contradiction|blitz|unicode\{x21af\})|\\#|\\Rightarrow\s*\\Leftarrow|[↯⚡]"
)
_SEPARATOR_CUES = {
    ",": frozenset({Cue.COMMA}),
    ";": frozenset({Cue.COMMA}),
    ".": frozenset({Cue.SENTENCE_END}),
    r"\implies": frozenset({Cue.CONSEQUENCE}),
    r"\because": frozenset({Cue.CITATION}),
}
_CLAUSE_STARTS = frozenset({Cue.CONSEQUENCE, Cue.REWRITE, Cue.CITATION})
_HYPOTHESES = frozenset({Cue.ASSUMPTION, Cue.CONDITION, Cue.QUALIFIER})
_LIST_CUES = frozenset({Cue.CONJUNCTION, Cue.ALTERNATIVE})
_TERMINATORS = frozenset({Cue.SENTENCE_END, Cue.BLOCK_END})
_BREAKS = frozenset({Cue.SCOPE_CHANGE, Cue.TRANSFORMATION, Cue.APPROXIMATION, Cue.LOCUS})


class Modality(StrEnum):
    ASSERTED = auto()
    ASSUMED = auto()
    DEFINED = auto()
    TO_SOLVE = auto()
    APPROXIMATE = auto()
    QUESTIONED = auto()
    NEGATED = auto()


class Connective(StrEnum):
    """How a chain is presented as related to an earlier one."""

    NONE = auto()
    IMPLICATION = auto()
    """An arrow."""
    STEP = auto()
    """Words for an operation, such as "dividing by 2"."""
    CONSEQUENCE = auto()
    NEXT_ROW = auto()
    CONJUNCTION = auto()
    ALTERNATIVE = auto()
    QUALIFIER = auto()


class Annotation(Struct, frozen=True):
    """`leading` and `trailing` are the cues of the chain's sentence before and after it.

    `clause` is the part of `leading` that governs the chain. `previous_word` and `next_word` are
    the cues of the adjacent words.
    """

    modality: Modality
    leading: frozenset[Cue]
    clause: frozenset[Cue]
    trailing: frozenset[Cue]
    previous_word: frozenset[Cue]
    next_word: frozenset[Cue]


class Discourse:
    r"""The words, `\text` and chains of a scope as one sequence of cue sets."""

    def __init__(self, prose: Prose, chains: list[RelationChain]) -> None:
        self._prose = prose
        self._chains = chains
        self._word_offsets: list[int] = []
        """The index in `_cues` of each word of the prose."""
        self._cues: list[frozenset[Cue]] = []
        self._offsets: list[int] = []
        """The index in `_cues` of each chain."""
        self._annotations: dict[int, Annotation] = {}
        self._interleave(prose)
        self._offset_set = frozenset(self._offsets)
        ends = [Cue.SENTENCE_END in cues for cues in self._cues]
        # Consecutive terminators, such as a full stop and a newline, end one sentence.
        starts = [
            is_end and not was_end for is_end, was_end in zip(ends, [True, *ends], strict=False)
        ]
        self._sentence_indices = list(accumulate(starts))
        self._is_under_warning = any(
            Cue.COUNTEREXAMPLES in each for each in prose.match_text(prose.heading)[0]
        )
        self._warning_offsets = [
            n for n, cues in enumerate(self._cues) if Cue.COUNTEREXAMPLES in cues
        ]

    def _interleave(self, prose: Prose) -> None:
        formulas, pending = iter(prose.formulas), self._chains[::-1]
        for word, cues in zip(prose.words, prose.phrase_matches[0], strict=True):
            self._word_offsets.append(len(self._cues))
            if word != FORMULA:
                self._cues.append(cues)
                continue
            formula = next(formulas)
            while pending and pending[-1].formula is formula:
                self._append_chain(prose, pending.pop(), pending[-1] if pending else None)

    def _append_chain(
        self, prose: Prose, chain: RelationChain, following: RelationChain | None
    ) -> None:
        if chain.separator in _SEPARATOR_CUES:
            self._cues.append(_SEPARATOR_CUES[chain.separator])
        if chain.leading_text:
            self._cues += prose.match_text(f"{chain.leading_text} {FORMULA}")[0][:-1]
        self._offsets.append(len(self._cues))
        self._cues.append(NO_CUES)
        trailing = chain.trailing_text.strip()
        if trailing and not (following and trailing in following.leading_text):
            self._cues += prose.match_text(trailing)[0]

    def get_sentence_index(self, chain: RelationChain) -> int:
        return self._sentence_indices[self._offsets[chain.index]]

    def collect_cues_between(self, earlier: RelationChain, later: RelationChain) -> frozenset[Cue]:
        start, end = self._offsets[earlier.index], self._offsets[later.index]
        return NO_CUES.union(*self._cues[start:end])

    def get_connective(self, earlier: RelationChain, later: RelationChain) -> Connective:
        cues = self.collect_cues_between(earlier, later) - {Cue.TRIVIALITY, Cue.NEUTRAL}
        sentence_gap = self.get_sentence_index(later) - self.get_sentence_index(earlier)
        if earlier.formula.item_path != later.formula.item_path or sentence_gap > 2:
            return Connective.NONE
        if cues <= {Cue.COMMA, Cue.ALTERNATIVE} and Cue.ALTERNATIVE in cues:
            return Connective.ALTERNATIVE
        # Authors end a display with a full stop even if "where" follows.
        ignored = _TERMINATORS if earlier.operands[-1].formula.is_display else NO_CUES
        if cues - ignored - {Cue.COMMA} == {Cue.QUALIFIER}:
            return Connective.QUALIFIER
        if not cues.isdisjoint(_BREAKS) or not cues.isdisjoint(_HYPOTHESES):
            return Connective.NONE
        if later.separator in (r"\implies", r"\iff"):
            return Connective.IMPLICATION
        if Cue.STEP in cues or Cue.REWRITE in cues:
            return Connective.STEP
        if Cue.CONSEQUENCE in cues:
            return Connective.CONSEQUENCE
        is_stacked = earlier.operands[-1].formula.is_display and later.formula.is_display
        if is_stacked and later.separator in ("", ROW_BREAK) and cues <= _TERMINATORS:
            return Connective.NEXT_ROW
        return Connective.CONJUNCTION if cues <= {Cue.COMMA, Cue.CONJUNCTION} else Connective.NONE

    def annotate_chain(self, chain: RelationChain) -> Annotation:
        if chain.index not in self._annotations:
            self._annotations[chain.index] = self._build_annotation(
                self._offsets[chain.index], chain
            )
        return self._annotations[chain.index]

    def annotate_text(self, text_offset: int) -> Annotation:
        """Annotate an assertion in words that starts at `text_offset` in the prose."""
        word_index = len(TOKEN.findall(self._prose.lowercase, 0, text_offset))
        return self._build_annotation(self._word_offsets[word_index], None)

    def _build_annotation(self, offset: int, chain: RelationChain | None) -> Annotation:
        start, end = self._find_sentence(offset)
        leading = NO_CUES.union(*self._cues[start:offset])
        trailing = NO_CUES.union(*self._cues[offset + 1 : end + 1])
        clause = self._collect_clause_cues(offset, start, end)
        if chain and chain.formula.item_path and start == offset:
            clause = self._collect_instruction_cues(start) & {Cue.EQUATION}
        previous_word = self._cues[offset - 1] if offset > start else NO_CUES
        next_word = self._cues[offset + 1] if offset + 1 < end else NO_CUES
        if (
            Cue.DENIAL in leading | trailing | self._collect_comment_cues(end)
            or self._follows_warning(offset, end, chain)
            or (chain and _DENIAL_SYMBOL.search(chain.operands[-1].formula.tex.text))
        ):
            modality = Modality.NEGATED
        elif (
            Cue.QUESTION in leading
            or Cue.QUESTION_MARK in trailing
            or (chain and self._is_option(chain))
        ):
            modality = Modality.QUESTIONED
        elif Cue.APPROXIMATION in leading | trailing | self._collect_previous_cues(start):
            modality = Modality.APPROXIMATE
        elif Cue.EQUATION in clause or Cue.LOCUS in clause or Cue.ROOTS in trailing:
            modality = Modality.TO_SOLVE
        elif not clause.isdisjoint(_HYPOTHESES):
            modality = Modality.ASSUMED
        else:
            modality = Modality.ASSERTED
        return Annotation(modality, leading, clause, trailing, previous_word, next_word)

    def _follows_warning(self, offset: int, end: int, chain: RelationChain | None) -> bool:
        """Return whether a quiz or a list of mistakes has been announced and may still run."""
        index = bisect_left(self._warning_offsets, end)
        if self._is_under_warning or not index:
            return self._is_under_warning
        distance = (
            self._sentence_indices[offset]
            - self._sentence_indices[self._warning_offsets[index - 1]]
        )
        is_in_list = chain is None or bool(chain.formula.item_path)
        return distance <= (MAX_WARNED_ITEM_COUNT if is_in_list else MAX_WARNED_SENTENCE_COUNT)

    def _collect_instruction_cues(self, start: int) -> frozenset[Cue]:
        """Return the cues of the sentence that introduces a list of bare formulas."""
        while start and (
            Cue.SENTENCE_END in self._cues[start - 1] or start - 1 in self._offset_set
        ):
            start -= 1
        return self._collect_previous_cues(start)

    def _find_sentence(self, offset: int) -> tuple[int, int]:
        """Return the offsets of the sentence's first word and of its terminator."""
        start = end = offset
        while start and Cue.SENTENCE_END not in self._cues[start - 1]:
            start -= 1
        while end < len(self._cues) and Cue.SENTENCE_END not in self._cues[end]:
            end += 1
        return start, end

    def _collect_clause_cues(self, offset: int, start: int, end: int) -> frozenset[Cue]:
        """A clause starts at "then". It includes earlier formulas only if they form a list."""
        following = bisect_left(self._offsets, offset + 1)
        is_last = following == len(self._offsets) or self._offsets[following] > end
        cues: set[Cue] = set()
        for current in range(offset - 1, start - 1, -1):
            is_listed = not cues.isdisjoint(_LIST_CUES) or not (is_last or Cue.COPULA in cues)
            if current in self._offset_set and not is_listed:
                break
            cues |= self._cues[current]
            if not _CLAUSE_STARTS.isdisjoint(self._cues[current]):
                break
        return frozenset(cues)

    def _collect_comment_cues(self, end: int) -> frozenset[Cue]:
        """Return the cues of the next sentence, up to its first relation."""
        start = end
        while start < len(self._cues) and Cue.SENTENCE_END in self._cues[start]:
            start += 1
        stop = self._find_sentence(start)[1] if start < len(self._cues) else start
        for index in range(bisect_left(self._offsets, start), len(self._chains)):
            if self._offsets[index] >= stop:
                break
            if self._chains[index].relations:
                stop = self._offsets[index]
        return NO_CUES.union(*self._cues[start:stop])

    def _collect_previous_cues(self, start: int) -> frozenset[Cue]:
        end = start
        while end and Cue.SENTENCE_END in self._cues[end - 1]:
            end -= 1
        return NO_CUES.union(*self._cues[self._find_sentence(end - 1)[0] : end]) if end else NO_CUES

    def _is_option(self, chain: RelationChain) -> bool:
        """Return whether adjacent list items give different answers to the same question."""
        if not chain.formula.item_path or len(chain.operands) != 2:
            return False
        nearby = self._chains[max(0, chain.index - 2) : chain.index + 3]
        item_paths = {
            other.formula.item_path
            for other in nearby
            if len(other.operands) == 2 and other.operands[0].expr.key == chain.operands[0].expr.key
        }
        return len(item_paths) >= MIN_OPTION_COUNT

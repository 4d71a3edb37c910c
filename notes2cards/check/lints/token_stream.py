"""The formulas of a document as one sequence of tokens, indexed by symbol and by context."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.fragments import Fragment
from notes2cards.check.syntax.tokens import Token

END = Token("end", "$", 0, 0)
MAX_CONTEXT_LENGTH = 12
_PADDING = [END] * 5


class Parallel(NamedTuple):
    """The uses of `letter` in contexts like that of a given token, the most similar first.

    `weight` is the number of letters, numbers and names that agree in the most similar context.
    """

    weight: int
    indices: list[int]
    letter: str
    is_in_same_formula: bool


class TokenStream:
    """`END` precedes and follows each formula. `uses` holds the indices of each symbol."""

    def __init__(self, scopes: Sequence[Scope]) -> None:
        self.tokens = list(_PADDING)
        self._formulas = [(formula, scope) for scope in scopes for formula in scope.formulas]
        self._ends: list[int] = []
        for formula, _ in self._formulas:
            self.tokens += query.flatten_tokens(formula.tokens)
            self._ends.append(len(self.tokens))
            self.tokens.append(END)
        self.tokens += _PADDING
        self.texts = ["|" if token.text == r"\mid" else token.text for token in self.tokens]
        self.uses: dict[str, list[int]] = defaultdict(list)
        self.by_neighbors: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, token in enumerate(self.tokens):
            if token.kind == "letter":
                self.uses[query.strip_font(token.text)].append(index)
                self.by_neighbors[self.texts[index - 1], self.texts[index + 1]].append(index)
            elif token.kind in ("words", "name"):
                for symbol in query.collect_symbols([token]):
                    self.uses[symbol].append(index)

    def get_fragment(self, index: int) -> Fragment:
        return Fragment(self._formulas[bisect_left(self._ends, index)][0], [self.tokens[index]])

    def get_scope(self, index: int) -> Scope:
        return self._formulas[bisect_left(self._ends, index)][1]

    def find_parallels(self, index: int, distance: int, min_weight: int = 1) -> list[Parallel]:
        """Return the parallels within `distance` tokens of `index`, the strongest first."""
        similar = self.by_neighbors[self.texts[index - 1], self.texts[index + 1]]
        start, end = (bisect_left(similar, index + offset) for offset in (-distance, distance))
        by_letter = defaultdict(list)
        for other in similar[start:end]:
            weight = self._count_matches(index, other, -1) + self._count_matches(index, other, 1)
            if other != index and weight >= min_weight:
                by_letter[self.texts[other]].append((weight, other))
        formula_index, parallels = bisect_left(self._ends, index), []
        for letter, matches in by_letter.items():
            indices = [other for _, other in sorted(matches, reverse=True)]
            is_near = any(bisect_left(self._ends, other) == formula_index for other in indices)
            parallels.append(Parallel(max(matches)[0], indices, letter, is_near))
        return sorted(parallels, reverse=True)

    def _count_matches(self, index: int, other: int, step: int) -> int:
        count = 0
        for offset in range(step, step * MAX_CONTEXT_LENGTH, step):
            token = self.tokens[index + offset]
            if token is END or self.texts[index + offset] != self.texts[other + offset]:
                break
            count += token.kind in ("letter", "number", "name")
        return count

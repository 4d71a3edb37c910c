"""Applying a check to each operand, with the symbols that its context accounts for."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.mentions import collect_prose_symbols
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints.binders import collect_free_symbols, list_free_letters
from notes2cards.check.lints.fragments import Fragment
from notes2cards.check.lints.token_queries import Tokens, collect_symbols, join_operands
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.tokens import Token

MAX_NEIGHBOR_DISTANCE = 10
"""In chains of a scope, or in operands of a chain."""


def iter_chain_warnings(
    scopes: Sequence[Scope],
    gate: str,
    check: Callable[[RelationChain, Scope], Iterable[LintWarning]],
) -> Iterator[LintWarning]:
    """Apply `check` to each chain whose TeX matches `gate`, unless the text calls it wrong."""
    pattern = re.compile(gate)
    for scope in scopes:
        for chain in scope.chains if scope.search_tex(gate) else ():
            formulas = {operand.formula for operand in chain.operands}
            if any(pattern.search(formula.tex.text) for formula in formulas):
                for warning in check(chain, scope):
                    if scope.discourse.annotate_chain(chain).modality is not Modality.NEGATED:
                        yield warning


def list_neighbors(chain: RelationChain, scope: Scope) -> list[RelationChain]:
    start, end = max(0, chain.index - MAX_NEIGHBOR_DISTANCE), chain.index + MAX_NEIGHBOR_DISTANCE
    return [other for other in scope.chains[start : end + 1] if other is not chain]


def collect_nearby_symbols(chain: RelationChain, scope: Scope) -> set[str]:
    """Return the symbols of the neighbouring chains and of the prose."""
    symbols = collect_symbols(join_operands(*list_neighbors(chain, scope)))
    return symbols | scope.analyze(collect_prose_symbols)


class OperandContext:
    def __init__(self, chain: RelationChain, index: int, scope: Scope) -> None:
        self.chain, self.index, self.scope = chain, index, scope
        self.operand = chain.operands[index]

    def get_fragment(self, *tokens: Token) -> Fragment:
        return Fragment(self.operand.formula, tokens)

    @cached_property
    def free_letters(self) -> list[Token]:
        return list_free_letters(self.operand.tokens)

    @cached_property
    def opposite_symbols(self) -> set[str]:
        """The symbols that the other operands depend on."""
        operands, start = self.chain.operands, max(0, self.index - MAX_NEIGHBOR_DISTANCE)
        others = {operands[0], *operands[start : self.index + MAX_NEIGHBOR_DISTANCE]}
        others.remove(self.operand)
        return {symbol for other in others for symbol in collect_free_symbols(other.tokens)}

    def select_unexplained(self, letters: Tokens) -> list[Token]:
        """Return those of `letters` that are free, and free nowhere else in the chain."""
        selected = set(letters)
        known = collect_symbols([letter for letter in self.free_letters if letter not in selected])
        known |= self.opposite_symbols
        return [t for t in self.free_letters if t in selected and not collect_symbols([t]) & known]


def iter_contexts(chain: RelationChain, scope: Scope) -> Iterator[OperandContext]:
    return (OperandContext(chain, index, scope) for index in range(len(chain.operands)))

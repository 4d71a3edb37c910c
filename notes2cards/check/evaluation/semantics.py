"""The table that gives each kind of node its meaning."""

from notes2cards.check.evaluation import (
    arithmetic,
    bound_terms,
    ellipses,
    functions,
    integers,
    symbols,
)
from notes2cards.check.evaluation.calculus import (
    definitions,
    derivatives,
    integrals,
    limits,
    special,
    sums,
)
from notes2cards.check.evaluation.evaluator import build_semantics_table
from notes2cards.check.evaluation.linear import operations
from notes2cards.check.evaluation.probability import registry as probability
from notes2cards.check.evaluation.sentences import registry as sentences
from notes2cards.check.evaluation.structures import registry as structures
from notes2cards.check.evaluation.units import quantities

SEMANTICS_TABLE = build_semantics_table(
    [
        # From general to specific: a later entry for a kind of node is tried first.
        *symbols.SEMANTICS,
        *arithmetic.SEMANTICS,
        *bound_terms.SEMANTICS,
        *functions.SEMANTICS,
        *ellipses.SEMANTICS,
        *integers.SEMANTICS,
        *sums.SEMANTICS,
        *special.SEMANTICS,
        *derivatives.SEMANTICS,
        *limits.SEMANTICS,
        *integrals.SEMANTICS,
        *operations.SEMANTICS,
        *definitions.SEMANTICS,
        *quantities.SEMANTICS,
        *structures.SEMANTICS,
        *sentences.SEMANTICS,
        *probability.SEMANTICS,
    ]
)

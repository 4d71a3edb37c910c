"""The functions that sentence templates lower to. Each receives its arguments unevaluated."""

from collections.abc import Callable

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.sentences import integers, matrices, series
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import Expr

FUNCTION_PREFIX = "$"
"""Starts the name in a `call` node, so that no operator in a note has the same name."""


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "SmallestPrimeFactor": integers.compute_smallest_prime_factor,
    "DivisorCount": integers.count_divisors,
    "NearestSquare": integers.compute_nearest_square,
    "CharacteristicPolynomial": matrices.compute_characteristic_polynomial,
    "NearestEigenvalue": matrices.compute_nearest_eigenvalue,
    "Image": matrices.compute_image,
    "MatchingMultiple": matrices.compute_matching_multiple,
    "Slope": matrices.compute_slope,
    "TermRatio": series.estimate_term_ratio,
    "DecayExponent": series.estimate_decay_exponent,
}


def _evaluate_function(evaluator: Evaluator, call: Expr) -> Value:
    return FUNCTIONS[call.text.removeprefix(FUNCTION_PREFIX)](evaluator, *call.args)


SEMANTICS: tuple[Semantics, ...] = (
    Semantics(("call",), _evaluate_function, lambda call: call.text.startswith(FUNCTION_PREFIX)),
)

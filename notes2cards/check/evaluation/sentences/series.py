"""The asymptotic behaviour of the terms of a positive series."""

import math
from fractions import Fraction

from notes2cards.check.evaluation.calculus.binders import collect_free_keys, has_number_over
from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.values import Real, Value, normalize_value
from notes2cards.check.syntax.expr import Expr, UncheckedError, walk

_RATIO_INDICES = (150, 300)
_EXPONENT_INDICES = (10**7, 10**9)
_MAX_CONSTANT = 1000
_MIN_LOG_RATIO = 0.1
_EXPONENT_TOLERANCE = 1e-5
_OSCILLATING = frozenset(
    {"sin", "cos", "tan", "cot", "sec", "csc", "floor", "ceil", "mod", "cases"}
)


def _compute_log_term(evaluator: Evaluator, term: Expr, index: int) -> float:
    if any(node.kind in _OSCILLATING or node.text in _OSCILLATING for node in walk(term)):
        raise UncheckedError("the terms may oscillate")
    value = evaluator.evaluate_at(term, dict.fromkeys(collect_free_keys(term), index))
    if not isinstance(value, Real) or value <= 0:
        raise UncheckedError("the terms are not all positive")
    numerator, denominator = value.as_integer_ratio()
    return math.log(numerator) - math.log(denominator)


def estimate_term_ratio(evaluator: Evaluator, term: Expr) -> Value:
    """Return the ratio of consecutive terms, if it is constant or moves away from 1."""
    near, far = (
        _compute_log_term(evaluator, term, index + 1) - _compute_log_term(evaluator, term, index)
        for index in _RATIO_INDICES
    )
    if abs(far) < _MIN_LOG_RATIO or not 0 < near / far < 1.02:
        raise UncheckedError("the ratio test is inconclusive")
    return normalize_value(Fraction(f"{math.exp(far):.2g}"))


def estimate_decay_exponent(evaluator: Evaluator, term: Expr) -> Value:
    """Return the p for which the terms are asymptotically proportional to `1/n^p`."""
    near, far = (
        (_compute_log_term(evaluator, term, n) - _compute_log_term(evaluator, term, 2 * n + 1))
        / math.log(2)
        for n in _EXPONENT_INDICES
    )
    is_settled = abs(near - far) < 1e-3 and not has_number_over(_MAX_CONSTANT, term)
    if not is_settled or 1 + _EXPONENT_TOLERANCE < far < 1.01:
        raise UncheckedError("the terms are not asymptotic to a power of the index")
    return normalize_value(Fraction(f"{far:.2f}"))

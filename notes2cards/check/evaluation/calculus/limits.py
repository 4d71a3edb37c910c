"""Limits, from values taken ever nearer."""

import math
from collections.abc import Callable
from itertools import pairwise

from notes2cards.check.evaluation.calculus.binders import (
    NOT_CONVERGED,
    build_function,
    has_number_over,
    has_opaque,
    mark_if_variable_unused,
    track_unknowns,
)
from notes2cards.check.evaluation.calculus.extrapolation import (
    ACCURACY,
    extrapolate_limit,
    is_converging,
)
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import Real, Value
from notes2cards.check.syntax.expr import Expr, UncheckedError, walk

_INTEGER_VARIABLES = frozenset("nNmkj")
_SAMPLES = 16


def _evaluate_limit(evaluator: Evaluator, expr: Expr) -> Value:
    body, variable, target = expr.args
    if (
        any(
            part.kind == "index" and variable.key in [s.key for s in walk(part)][2:]
            for part in walk(body)
        )
        and not evaluator.with_bindings
    ):
        raise UncheckedError("the limit of an unknown sequence is not evaluated")
    position = evaluator.evaluate_real(target)
    if math.isinf(position) or expr.text:
        side = -1 if expr.text == "-" or position == math.inf else 1
        return estimate_limit(evaluator, body, variable, position, side)
    found = []
    for side in (1, -1):
        inconclusive_reasons = len(evaluator.inconclusive_reasons)
        try:
            value = estimate_limit(evaluator, body, variable, position, side)
        except UncheckedError:
            if side == 1:
                raise
            continue
        if side == 1 or len(evaluator.inconclusive_reasons) == inconclusive_reasons:
            found.append(value)
        else:
            del evaluator.inconclusive_reasons[inconclusive_reasons:]
    if not _are_close(found[0], found[-1]):
        evaluator.mark_inconclusive("the limits from the two sides differ")
    return found[0]


def estimate_limit(
    evaluator: Evaluator, body: Expr, variable: Expr, position: Real, side: int
) -> complex:
    """The limit from above (`side` 1) or below. Two different ways there must agree."""
    function = build_function(evaluator, body, variable)
    is_integer = variable.key in _INTEGER_VARIABLES and position == math.inf
    is_far = math.isinf(position)

    def path(start: float) -> Callable[[int], complex]:
        if is_integer:
            # Both parities are tried, for a term such as (-1)^n.
            return lambda step: function(int(start * 4) * 2**step + (start > 1))
        if is_far:
            return lambda step: function(-side * start * 2.0 ** (step + 1))
        return lambda step: function(float(position) + side * start / 2.0 ** (step + 2))

    with track_unknowns(evaluator) as encountered:
        path(1)(1)
    mark_if_variable_unused(evaluator, body, variable, encountered)
    if has_opaque(encountered):
        if is_far or body.unwrapped.kind != "div" or evaluator.inconclusive_reasons:
            raise UncheckedError("the limit of an unknown function is not evaluated")
        evaluator.mark_inconclusive("an unknown function may not be continuous")
    if is_far and has_number_over(10_000, body):
        evaluator.mark_inconclusive("a large constant may hide the limit")
    with track_unknowns(evaluator, keep=False):
        one = _estimate_along_path(evaluator, path(1))
        if not _are_close(one, _estimate_along_path(evaluator, path(1.2720196))):
            raise UncheckedError(NOT_CONVERGED)
    evaluator.widen_tolerance(ACCURACY)
    return one


def _are_close(one: complex, other: complex) -> bool:
    return one == other or abs(one - other) <= ACCURACY / 4 * min(abs(one), abs(other))


def _estimate_along_path(evaluator: Evaluator, sample: Callable[[int], complex]) -> complex:
    values: list[complex] = []
    for step in range(_SAMPLES):
        try:
            values.append(sample(step))
        except (UncheckedError, OverflowError):
            evaluator.consume_steps(0)
            if step < 4 and not values:
                continue
            break
        # The first estimate that stands is taken, as floating point only gets worse from there.
        if len(values) > 6 and (is_converging(values) or _is_constant(values)):
            evaluator.consume_steps(len(values) ** 2 // 4)
            if (limit := extrapolate_limit(values[-10:])) is not None:
                return limit
    return _estimate_without_extrapolation(evaluator, values)


def _is_constant(values: list[complex]) -> bool:
    return all(abs(value - values[-1]) < 1e-10 * abs(values[-1]) for value in values[-3:])


def _estimate_without_extrapolation(evaluator: Evaluator, values: list[complex]) -> complex:
    """For what fades as it oscillates, dies away at once, or grows without bound."""
    sizes = [float(abs(value)) for value in values]
    if len(values) < 5:
        raise UncheckedError(NOT_CONVERGED)
    if max(sizes[-2:]) < 1e-12 * max(sizes):
        return 0.0
    if len(values) == _SAMPLES and max(sizes[-3:]) < 1e-3 * max(sizes) > max(sizes[-6:-3]) / 10:
        evaluator.mark_inconclusive("a limit is approached too unevenly to be sure of")
        return 0.0
    ratios = [later / earlier for earlier, later in pairwise(values[-5:]) if earlier]
    if len(ratios) == 4 and all(isinstance(ratio, float) and ratio > 1.02 for ratio in ratios):
        if (
            len(values) < _SAMPLES
            or abs(ratios[-1] / ratios[0] - 1) > 0.005
            or abs(ratios[0]) < 1.3
        ):
            evaluator.mark_inconclusive("a sequence that grows initially may still converge")
        return math.copysign(math.inf, values[-1].real)
    raise UncheckedError(NOT_CONVERGED)


SEMANTICS = (Semantics(("limit",), _evaluate_limit),)

"""Comparing two expressions under every interpretation and at several sample points."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.evaluation.evaluator import (
    MAX_STEPS,
    EvaluationState,
    Evaluator,
    IntegersRequiredError,
)
from notes2cards.check.evaluation.semantics import SEMANTICS_TABLE
from notes2cards.check.evaluation.symbols import SAMPLE_POINT_COUNT
from notes2cards.check.evaluation.tolerance import EvaluatedPair, get_entries
from notes2cards.check.evaluation.values import Value, build_overflow_error, is_exact
from notes2cards.check.syntax.expr import Expr, UncheckedError

MAX_INTERPRETATION_COUNT = 24

Result = TypeVar("Result")


class Comparison(Struct, frozen=True):
    """`holds` is True under some interpretation, False under all, or None with a `reason`.

    `lhs` and `rhs` are the values under the interpretation that holds, or else the closest. If
    `free` has unknowns, False means only that the relation is not an identity. `unknowns` are
    those of each side under the likeliest interpretation.
    """

    holds: bool | None
    reason: str = ""
    lhs: Value = None
    rhs: Value = None
    free: frozenset[str] = frozenset()
    used: tuple[Binding, ...] = ()
    is_rounded: bool = False
    unknowns: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())

    @property
    def is_false(self) -> bool:
        """Whether the relation fails and has no unknowns."""
        return self.holds is False and not self.free


def create_state(
    environment: Environment, *, with_bindings: bool = False, steps: int = MAX_STEPS
) -> EvaluationState:
    return EvaluationState(SEMANTICS_TABLE, environment, with_bindings, steps)


def iter_interpretations(
    state: EvaluationState, compute: Callable[[], Result]
) -> Iterator[Result | UncheckedError]:
    """Yield the result of `compute` under each combination of the options that it chooses."""
    for _ in range(MAX_INTERPRETATION_COUNT):
        try:
            yield compute()
        except IntegersRequiredError:
            continue
        except UncheckedError as error:
            yield error
        except OverflowError:
            yield build_overflow_error()
        if not state.advance_interpretation():
            return
    yield UncheckedError(f"it has more than {MAX_INTERPRETATION_COUNT} interpretations")


def evaluate_closed(
    expr: Expr,
    environment: Environment,
    *,
    with_bindings: bool = False,
    bound: Mapping[str, Value] = {},
) -> list[Value]:
    """Return the value under each interpretation; none if one is inconclusive or has unknowns."""
    state = create_state(environment, with_bindings=with_bindings)

    def compute_value() -> Value:
        evaluator = Evaluator(state, 0, bound)
        value = evaluator.evaluate(expr)
        if evaluator.free or evaluator.inconclusive_reasons:
            raise UncheckedError("it has no definite value")
        return value

    values = []
    for value in iter_interpretations(state, compute_value):
        if isinstance(value, UncheckedError):
            return []
        values.append(value)
    return values


def compare_expressions(
    lhs: Expr,
    relation: str,
    rhs: Expr,
    environment: Environment,
    *,
    with_bindings: bool = False,
    modulus: Expr | None = None,
    bound: Mapping[str, Value] = {},
    steps: int = MAX_STEPS,
) -> Comparison:
    state = create_state(environment, with_bindings=with_bindings, steps=steps)

    def compare_at(point: int) -> tuple[EvaluatedPair, bool]:
        pair = EvaluatedPair(Evaluator(state, point, bound), lhs, rhs)
        if modulus is not None:
            return pair, _is_congruent(pair, modulus)
        if pair.evaluator.free and relation not in ("=", r"\equiv"):
            raise UncheckedError(f"`{relation}` between unknowns is not tested")
        return pair, pair.satisfies(relation)

    failures: list[Comparison] = []
    for result in iter_interpretations(state, lambda: _compare_at_sample_points(compare_at)):
        if isinstance(result, UncheckedError):
            failures.append(Comparison(None, str(result)))
        elif result.holds:
            return result
        else:
            failures.append(result)
    first = next((failure for failure in failures if failure.holds is None), None)
    first = first or (failures[0] if failures[0].free else min(failures, key=_measure_distance))
    return replace(first, free=frozenset().union(*[failure.free for failure in failures]))


def _measure_distance(failure: Comparison) -> float:
    """Return the ratio of the values in powers of three: the closest interpretation is meant."""
    try:
        return round(abs(math.log(abs(failure.lhs / failure.rhs), 3)))
    except (ArithmeticError, TypeError, ValueError, UncheckedError):
        return math.inf


def _compare_at_sample_points(
    compare_at: Callable[[int], tuple[EvaluatedPair, bool]],
) -> Comparison:
    pair, first_holds = compare_at(0)
    evaluator = pair.evaluator
    holds: bool | None = first_holds
    reason = ""
    if evaluator.free and (holds or evaluator.is_piecewise):
        points = range(1, 3 if holds else SAMPLE_POINT_COUNT)
        others = [_try_sample_point(compare_at, point) for point in points]
        if (not first_holds) in others or (first_holds and True not in others):
            holds, reason = None, "it holds for some values only"
    if holds is False and evaluator.inconclusive_reasons:
        holds, reason = None, evaluator.inconclusive_reasons[0]
    free, used = frozenset(evaluator.free), tuple(evaluator.used.values())
    return Comparison(holds, reason, pair.lhs, pair.rhs, free, used, pair.is_rounded, pair.unknowns)


def _try_sample_point(
    compare_at: Callable[[int], tuple[EvaluatedPair, bool]], point: int
) -> bool | None:
    try:
        return compare_at(point)[1]
    except (UncheckedError, OverflowError):
        return None


def _is_congruent(pair: EvaluatedPair, modulus: Expr) -> bool:
    if not any(pair.differences):
        return True
    value = pair.evaluator.evaluate_real(modulus)
    if pair.evaluator.free or type(value) is not int or value < 2:
        raise UncheckedError("only congruences between integers are tested")
    return not any(compute_residue(each, value) for each in pair.differences)


def compute_residue(value: Value, modulus: int) -> int:
    if len(get_entries(value)) > 1 or not is_exact(value):
        raise UncheckedError("only congruences between integers are tested")
    fraction = Fraction(value)
    try:
        return fraction.numerator * pow(fraction.denominator, -1, modulus) % modulus
    except ValueError:
        raise UncheckedError(f"a denominator has no inverse modulo {modulus}") from None

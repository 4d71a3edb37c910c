"""The tolerance policy: whether two values satisfy a relation, given how they were printed."""

import cmath
import math
import random
from collections.abc import Sequence
from fractions import Fraction

from notes2cards.check.evaluation.arithmetic import get_last_digit_unit
from notes2cards.check.evaluation.evaluator import FLOAT_ACCURACY, Evaluator
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.values import (
    Real,
    Structure,
    Value,
    build_overflow_error,
    is_exact,
)
from notes2cards.check.syntax.expr import Expr, UncheckedError, is_literal, walk

MAX_DECIMAL_COUNT = 40
APPROXIMATE_RELATIONS = (r"\approx", r"\simeq")
MEASUREMENT_TOLERANCE = Fraction(1, 200)
"""The relative error of a result whose inputs or constants the author may have rounded."""
ESTIMATE_TOLERANCE = Fraction(1, 8)
"""The relative error of a result that the text calls an approximation."""
_RESULT_HALF_UNITS = Fraction(199, 100)
"""A printed result may be truncated; an input is rounded."""
_INPUT_HALF_UNITS = Fraction(101, 100)


class EvaluatedPair:
    """Two expressions, evaluated by one evaluator."""

    def __init__(self, evaluator: Evaluator, lhs: Expr, rhs: Expr) -> None:
        self.evaluator = evaluator
        self.exprs = evaluator.state.operands = lhs, rhs
        self.lhs = evaluator.evaluate(lhs)
        self._lhs_decimals = list(evaluator.decimals)
        lhs_free, evaluator.free = evaluator.free, set()
        self.rhs = evaluator.evaluate(rhs)
        if isinstance(self.lhs, Matrix) and rhs.key == "0":
            self.rhs = self.lhs * 0
        self.unknowns = frozenset(lhs_free), frozenset(evaluator.free)
        evaluator.free |= lhs_free
        self.differences = _subtract_entries(self.lhs, self.rhs)
        self.is_rounded = False

    def satisfies(self, relation: str) -> bool:
        """Raise `UncheckedError` if the values do not decide `relation`."""
        if relation in ("=", r"\equiv", *APPROXIMATE_RELATIONS):
            if self._is_equal() or self._is_within_rounding():
                return True
            return relation in APPROXIMATE_RELATIONS and self._is_approximately_equal()
        if relation == r"\ne":
            return not self._is_equal()
        if any(isinstance(value, Structure | complex) for value in (self.lhs, self.rhs)):
            raise UncheckedError("only real numbers are ordered")
        if self._is_equal():
            return relation in (r"\le", r"\ge")
        holds: bool = (self.lhs < self.rhs) == (relation in ("<", r"\le"))
        return holds or self._is_within_rounding(bounds_are_exact=True)

    @property
    def _magnitude(self) -> Value:
        return max(abs(entry) for value in (self.lhs, self.rhs) for entry in get_entries(value))

    def _is_equal(self) -> bool:
        if not any(self.differences):
            return True
        if all(map(is_exact, self.differences)):
            return False
        if cmath.isinf(magnitude := self._magnitude):
            if any(1e15 < abs(each) < math.inf for each in (self.lhs, self.rhs)):
                raise UncheckedError("floating point does not reach infinity")
            return False
        gap = max(map(abs, self.differences))
        if gap <= self.evaluator.accuracy * magnitude:
            return True
        if self.evaluator.free and gap > 1e-3 * magnitude > 1e-7:
            return False
        return self._is_floating_point_error(gap)

    def _is_floating_point_error(self, gap: Real) -> bool:
        """Estimate the error by perturbing each intermediate result."""
        noise = max(max(self._measure_shifts(rng=random.Random(seed))) for seed in (1, 2))
        accuracy = self.evaluator.accuracy
        if gap > 1000 * noise and not (accuracy > FLOAT_ACCURACY and gap <= accuracy):
            return False
        if gap < max(1e-7, accuracy):
            return True
        raise UncheckedError("the difference is within floating-point error")

    def _measure_shifts(
        self, rng: random.Random | None = None, decimal: Expr | None = None
    ) -> list[Value]:
        evaluator = Evaluator(self.evaluator.state, self.evaluator.point, self.evaluator.bound)
        evaluator.perturbation_rng, evaluator.perturbed_decimal = rng, decimal
        differences = _subtract_entries(*map(evaluator.evaluate, self.exprs))
        return [abs(new - old) for new, old in zip(differences, self.differences, strict=True)]

    def _is_within_rounding(self, *, bounds_are_exact: bool = False) -> bool:
        """Treat each printed decimal as an interval."""
        decimals = dict.fromkeys(self.evaluator.decimals)
        if len(decimals) > MAX_DECIMAL_COUNT:
            raise UncheckedError(f"it has more than {MAX_DECIMAL_COUNT} decimals")
        slacks: list[Real] = [0] * len(self.differences)
        for decimal in decimals:
            is_bound = bounds_are_exact and any(each.unwrapped is decimal for each in self.exprs)
            if half_units := not is_bound and self._count_half_units(decimal):
                shifts = self._measure_shifts(decimal=decimal)
                slacks = [old + half_units * new for old, new in zip(slacks, shifts, strict=True)]
        self.is_rounded = all(abs(d) <= s for d, s in zip(self.differences, slacks, strict=True))
        return self.is_rounded

    def _count_half_units(self, decimal: Expr) -> Real:
        """Return the uncertainty of `decimal`, in halves of its last digit."""
        if is_literal(self.exprs[decimal not in self._lhs_decimals]):
            return _RESULT_HALF_UNITS
        if all(other.key != decimal.key for other in self._lhs_decimals):
            return _RESULT_HALF_UNITS if len(decimal.text) > 3 else _INPUT_HALF_UNITS
        digits = decimal.text.replace(".", "").replace(",", "").lstrip("0")
        is_quarter = get_last_digit_unit(decimal.text) >= Fraction(1, 100) and digits[-2:] in (
            "25",
            "75",
        )
        is_exact_input = len(digits) < 2 or is_quarter or decimal.text[-2:] in (".5", ",5")
        return 0 if is_exact_input or self._is_growth_factor(decimal) else _INPUT_HALF_UNITS

    def _is_growth_factor(self, decimal: Expr) -> bool:
        """True for the 1.05 of `1.05^{10}`, which is an exact rate."""
        powers = (node for expr in self.exprs for node in walk(expr) if node.kind == "pow")
        is_rate = len(decimal.text) == 4 and decimal.text[0] + decimal.text[2] in ("10", "09")
        return is_rate and any(power.args[0].unwrapped is decimal for power in powers)

    def _is_approximately_equal(self) -> bool:
        gap = max(map(abs, self.differences))
        printed = next((expr for expr in reversed(self.exprs) if is_literal(expr)), None)
        if printed is not None and gap < get_significant_unit(
            printed, self.evaluator.evaluate(printed)
        ):
            self.is_rounded = True
            return True
        if (
            printed is None
            or self.evaluator.free
            or gap <= _get_approx_tolerance(printed) * self._magnitude
        ):
            raise UncheckedError("the accuracy of the approximation is not stated")
        return False


def _get_approx_tolerance(printed: Expr) -> Fraction:
    r"""Return the relative error that `\approx` allows: less if more digits are printed."""
    digits = next(node.text for node in walk(printed) if node.kind == "number")
    return Fraction(1, 100 if len(digits.replace(".", "").strip("0")) > 2 else 40)


def get_significant_unit(literal: Expr, value: Value) -> Real:
    r"""Return the unit of the last non-zero digit of an integer such as `1200` or `16\%`."""
    digits = next(node.text for node in walk(literal) if node.kind == "number").replace(",", "")
    if not digits.isdigit():
        return 0
    if not int(digits):
        return 1
    unit: Real = abs(value) / int(digits) * 10 ** (len(digits) - len(digits.rstrip("0")))
    return unit


def is_within_tolerance(first: Value, second: Value, tolerance: Real) -> bool:
    """Return whether every entry differs by at most `tolerance`, relative to the largest."""
    magnitude = max(abs(entry) for value in (first, second) for entry in get_entries(value))
    gap = max(map(abs, _subtract_entries(first, second)))
    return bool(gap <= tolerance * magnitude) and not (type(gap) is float and cmath.isinf(gap))


def get_entries(value: Value) -> Sequence[Value]:
    return value.entries if isinstance(value, Structure) else (value,)


def _subtract_entries(lhs: Value, rhs: Value) -> list[Value]:
    shapes = [value.shape if isinstance(value, Structure) else None for value in (lhs, rhs)]
    if shapes[0] != shapes[1]:
        raise UncheckedError("the two sides have different types")
    try:
        pairs = zip(get_entries(lhs), get_entries(rhs), strict=True)
        differences = [0 if a == b else a - b for a, b in pairs]
    except OverflowError:
        raise build_overflow_error() from None
    if any(each != each for each in differences):
        raise UncheckedError("it evaluates to an undefined value")
    return differences

"""The coefficients of a power series, by Cauchy's integral formula on a small circle."""

import cmath
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from notes2cards.check.evaluation.evaluator import EvaluationState, Evaluator
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import (
    Expr,
    UncheckedError,
    build_node,
    build_number,
    match_call,
    strip_sign,
    walk,
)

_NODE_COUNT = 32
_ROOTS_OF_UNITY = [cmath.exp(2j * math.pi * index / _NODE_COUNT) for index in range(_NODE_COUNT)]
_ORDERS = range(-8, 13)
_RADII = (0.16, 0.09)
_BIG_O, _LITTLE_O = ("O", r"\mathcal{O}"), ("o",)


class ExpansionPoint(NamedTuple):
    """Series are in powers of `variable - center`, or of `1 / variable` if `center` is infinite."""

    state: EvaluationState
    variable: Expr
    center: Value
    parameters: Mapping[str, int]

    def _build_function(self, expr: Expr) -> Callable[[complex], complex]:
        evaluator = Evaluator(self.state, 0, {**self.parameters, "°": math.pi / 180})  # radians

        def evaluate(offset: complex) -> complex:
            value = 1 / offset if self.center == math.inf else self.center + offset
            evaluator.bound[self.variable.key] = value
            return complex(evaluator.evaluate_number(expr))

        return evaluate

    def match_monomial(self, term: Expr) -> tuple[int, complex] | None:
        """Return the order and the coefficient of `term`, if it is a single power."""
        first, second, third = map(self._build_function(term), (0.25, 0.5, 0.375j))
        if not 0 < abs(first) < 1e100 or not 0 < abs(second) < 1e100:
            return None
        order = round(math.log2(abs(second / first)))
        is_power = abs(third - first * 1.5j**order) < 1e-9 * abs(third)
        return (order, first * 4.0**order) if is_power and order in _ORDERS else None

    def find_tail_order(self, tail: Expr) -> int | None:
        """Return the lowest order that `O(...)` or `o(...)` stands for."""
        call = match_call(strip_sign(tail))
        monomial = self.match_monomial(call[1][0]) if call else None
        return monomial[0] + (call[0] in _LITTLE_O) if call and monomial else None

    def compute_coefficients(
        self, expr: Expr, orders: range, step: Expr | None = None
    ) -> dict[int, complex]:
        """Two radii give the same result only if no pole or branch cut lies within them."""
        function = self._build_function(replace_tails(expr, step))
        results = []
        for radius in _RADII:
            values = [function(radius * root) for root in _ROOTS_OF_UNITY]
            noise = 1e-12 * max(map(abs, values))
            modes = {n: _compute_mode(values, n) for n in range(orders.start - 4, orders.stop)}
            results.append({n: v / radius**n if abs(v) > noise else 0j for n, v in modes.items()})
        wide, narrow = results
        if any(not are_close(v, narrow[n]) or (v and n < orders.start) for n, v in wide.items()):
            raise UncheckedError("the coefficients do not converge numerically")
        return wide

    def is_determined(self, expr: Expr, order: int, coefficient: complex) -> bool:
        """Return whether the terms that the tails of `expr` omit leave `coefficient` unchanged."""
        if not any(map(is_tail, walk(expr))):
            return True
        if self.center not in (0, math.inf):
            return False
        step = build_node("div", build_number(1), self.variable) if self.center else self.variable
        extended = self.compute_coefficients(expr, range(_ORDERS.start, order + 1), step)
        return are_close(coefficient, extended[order])


def _compute_mode(values: list[complex], order: int) -> complex:
    terms = (value * _ROOTS_OF_UNITY[-n * order % _NODE_COUNT] for n, value in enumerate(values))
    return sum(terms) / _NODE_COUNT


def are_close(first: complex, second: complex) -> bool:
    return abs(first - second) <= 2e-4 * abs(first)


def is_tail(term: Expr) -> bool:
    """True for an ellipsis, and for a term such as `O(x^3)`."""
    if term.kind in ("neg", "pm"):
        return is_tail(term.args[0])
    return term.kind == "dots" or (match_call(term) or ("",))[0] in _BIG_O + _LITTLE_O


def replace_tails(expr: Expr, step: Expr | None) -> Expr:
    """Remove each tail or, given the ratio `step` of consecutive powers, make it one more term."""
    args = [replace_tails(arg, step) for arg in expr.args]
    if expr.kind != "add" or not is_tail(args[-1]):
        return expr.with_args(*args)
    *terms, tail = args
    if step is None:
        return expr.with_args(*terms)
    name, (size, *_) = match_call(strip_sign(tail)) or ("", (terms[-1],))
    return expr.with_args(*terms, size if name in _BIG_O else build_node("mul", size, step))

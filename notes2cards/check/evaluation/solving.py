"""Equations as functions of their unknowns, and points at which they hold."""

from collections.abc import Iterator, Mapping, Sequence

from notes2cards.check.evaluation.evaluator import EvaluationState, Evaluator, IntegersRequiredError
from notes2cards.check.evaluation.symbols import OPAQUE, hash_to_unit_interval
from notes2cards.check.evaluation.values import (
    Structure,
    Value,
    build_overflow_error,
    normalize_value,
)
from notes2cards.check.syntax.expr import Expr, UncheckedError, collect_node_kinds

Point = Mapping[str, Value]

EMPTY_POINT: Point = {}
MAX_ITERATIONS = 40
_STARTS = (0.6, 2.3, 0.4 + 1.1j, -1.7, 13.0, -11.0, 170.0, -0.3, 5.1, -1.9 - 2.3j, -140.0, 0.02)


class Residual:
    """The left side minus the right, under the one interpretation that `trial` stands at."""

    def __init__(
        self, lhs: Expr, rhs: Expr, state: EvaluationState, fixed: Point = EMPTY_POINT
    ) -> None:
        self.lhs, self.rhs, self.state, self.fixed = lhs, rhs, state, fixed
        for _ in range(4):
            self.evaluator = Evaluator(state, 0, fixed)
            try:
                self.first = self._gap(self.evaluator)
                break
            except IntegersRequiredError:
                continue
        else:
            raise UncheckedError("expected an integer")
        self.unknowns = frozenset(key for key in self.evaluator.free if key[0] != OPAQUE)
        if "n" in self.unknowns and "sum" in collect_node_kinds(lhs) | collect_node_kinds(rhs):
            # An equation in some data is solved for its parameter.
            parameters = frozenset(key for key in self.unknowns - {"n"} if ":" not in key)
            self.unknowns = parameters or self.unknowns

    def evaluate_at(self, values: Point, point: int = 0) -> complex:
        return self._gap(Evaluator(self.state, point, {**self.fixed, **values}))

    def _gap(self, evaluator: Evaluator) -> complex:
        self.state.operands = self.lhs, self.rhs
        lhs, rhs = evaluator.evaluate(self.lhs), evaluator.evaluate(self.rhs)
        if isinstance(lhs, Structure) or isinstance(rhs, Structure):
            raise UncheckedError("only equations between numbers are solved")
        try:
            gap = complex(lhs - rhs)
            if abs(gap) < 1e150:
                return 0 if abs(gap) < 1e-13 * abs(lhs) else gap
        except OverflowError:
            pass
        raise build_overflow_error()

    def is_zero_at(self, values: Point) -> bool:
        """Whether the gap is tiny beside the gap a little way off."""
        try:
            gap = abs(self.evaluate_at(values))
            nearby = {
                key: value + (0.5 + hash_to_unit_interval(key)) * (0.01 * abs(value) + 1e-4)
                for key, value in values.items()
            }
            # High powers make both sides tiny, so a small gap alone says something only beside 0.
            is_roundoff = gap < 1e-11 and "0" in (self.lhs.key, self.rhs.key)
            return not gap or is_roundoff or gap < 1e-4 * abs(self.evaluate_at(nearby))
        except UncheckedError:
            self.state.require_steps()
            return False

    def is_multiple_of(self, other: "Residual") -> bool:
        """Whether the two differ by a constant factor, and so have the same solutions."""
        if not self.first or not other.first:
            return False
        ratio = self.first / other.first
        try:
            pairs = [
                (self.evaluate_at({}, point), other.evaluate_at({}, point)) for point in (1, 2)
            ]
        except UncheckedError:
            return False
        return all(abs(mine - ratio * theirs) <= 1e-9 * abs(mine) for mine, theirs in pairs)


def find_solutions(system: Sequence[Residual], tries: int = len(_STARTS)) -> Iterator[Point]:
    """Points where all the equations hold, by Newton's method. Some may be missed."""
    keys = sorted(frozenset().union(*[residual.unknowns for residual in system]))
    is_real = any(residual.evaluator.is_piecewise for residual in system)
    found: list[list[complex]] = []
    for attempt in range(tries if keys else 0):
        start = [
            _STARTS[(attempt * (1 + position) if attempt > 1 else attempt) % len(_STARTS)]
            * (0.8 + 0.4 * hash_to_unit_interval(key))
            for position, key in enumerate(keys)
        ]
        if is_real and any(isinstance(value, complex) for value in start):
            continue
        point = _solve_newton(system, keys, list(map(complex, start)))
        if point and not any(
            _compute_norm([a - b for a, b in zip(point, old, strict=True)]) < 1e-6 for old in found
        ):
            found.append(point)
            yield _named(keys, point)


def _named(keys: list[str], point: list[complex]) -> Point:
    return {key: normalize_value(value) for key, value in zip(keys, point, strict=True)}


def _compute_norm(vector: Sequence[complex]) -> float:
    return max(map(abs, vector))


def _solve_newton(
    system: Sequence[Residual], keys: list[str], point: list[complex]
) -> list[complex] | None:
    def gaps_at(where: list[complex]) -> list[complex] | None:
        try:
            return [residual.evaluate_at(_named(keys, where)) for residual in system]
        except UncheckedError:
            system[0].state.require_steps()
            return None

    gaps = gaps_at(point)
    sizes: list[float] = []
    for _ in range(MAX_ITERATIONS):
        if gaps is None or _compute_norm(point) > 1e13:
            return None
        sizes.append(_compute_norm(gaps))
        if len(sizes) > 6 and sizes[-1] > 0.7 * sizes[-6]:
            break
        if not any(gaps):
            break
        columns = []
        for position, value in enumerate(point):
            width = 1e-7 * abs(value) + 1e-9
            moved = gaps_at([*point[:position], value + width, *point[position + 1 :]])
            if moved is None:
                return None
            columns.append([(new - old) / width for new, old in zip(moved, gaps, strict=True)])
        step = _compute_minimum_norm_step(columns, gaps)
        if _compute_norm(step) <= 1e-12 * _compute_norm(point) + 1e-15:
            break
        for share in (1, 0.5, 0.1, 0.01, 1e-3, 1e-5):
            trying = [value - share * move for value, move in zip(point, step, strict=True)]
            nearer = gaps_at(trying)
            if nearer is not None and sum(abs(g) ** 2 for g in nearer) < sum(
                abs(g) ** 2 for g in gaps
            ):
                point, gaps = trying, nearer
                break
        else:
            break
    is_root = _compute_norm(point) < 1e12 and all(r.is_zero_at(_named(keys, point)) for r in system)
    return point if is_root else None


def _compute_minimum_norm_step(columns: list[list[complex]], gaps: list[complex]) -> list[complex]:
    """The least move that closes the linearised gaps; rows that repeat others are passed over."""
    step = [0j] * len(columns)
    basis: list[list[complex]] = []
    for row, gap in zip(zip(*columns, strict=True), gaps, strict=True):
        direction = [entry.conjugate() for entry in row]
        for unit in basis:
            overlap = sum(u.conjugate() * d for u, d in zip(unit, direction, strict=True))
            direction = [d - overlap * u for u, d in zip(unit, direction, strict=True)]
        length = sum(abs(entry) ** 2 for entry in direction) ** 0.5
        if length > 1e-5 * _compute_norm(row) and length > 1e-140:
            unit = [entry / length for entry in direction]
            remainder = gap - sum(r * s for r, s in zip(row, step, strict=True))
            step = [s + remainder / length * u for s, u in zip(step, unit, strict=True)]
            basis.append(unit)
    return step

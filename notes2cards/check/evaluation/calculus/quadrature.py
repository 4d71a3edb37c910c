"""Numerical integration that refuses whatever it cannot be sure of."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise

from notes2cards.check.evaluation.calculus.binders import NOT_CONVERGED, Function
from notes2cards.check.evaluation.calculus.extrapolation import extrapolate_limit
from notes2cards.check.syntax.expr import UncheckedError

ACCURACY = 1e-6
MAX_PIECES = 45
_LEVELS = 6

Estimate = tuple[complex, float]
"""An integral, and that of the absolute value."""
Substitution = Callable[[float], tuple[float, float]]
"""A change of variable: the abscissa and its derivative."""


def integrate(
    function: Function,
    lower: float,
    upper: float,
    *,
    is_non_smooth: bool = False,
    is_oscillatory: bool = False,
) -> complex:
    """A function that `is_non_smooth` is sampled densely, as one may hide between few nodes."""
    if lower > upper:
        return -integrate(
            function, upper, lower, is_non_smooth=is_non_smooth, is_oscillatory=is_oscillatory
        )
    if lower == upper:
        return 0.0
    if math.isfinite(upper - lower):
        smooth = None if is_non_smooth else _integrate_smooth(function, lower, upper)
        parts = [smooth or _integrate_finite(function, lower, upper)]
    else:
        start = next(filter(math.isfinite, (lower, upper)), 0.0)
        parts = [
            (_integrate_oscillatory(function, start, sign) if is_oscillatory else None)
            or _integrate_to_infinity(function, start, sign)
            for sign, end in ((-1, lower), (1, upper))
            if math.isinf(end)
        ]
    if not (found := [part for part in parts if part]) or len(found) < len(parts):
        raise UncheckedError(NOT_CONVERGED)
    total, size = sum(part[0] for part in found), sum(part[1] for part in found)
    if not size and not upper - lower < 20:
        raise UncheckedError(NOT_CONVERGED)
    return 0.0 if abs(total) < 1e-10 * size else total


def zeros(function: Function, start: float, end: float) -> Iterator[float]:
    """Places where a real function changes its sign. Some may be missed."""
    abscissas = [start + (end - start) * (step + 0.001) / 24.002 for step in range(25)]
    signs = [function(abscissa).real > 0 for abscissa in abscissas]
    for (low, high), (sign, other) in zip(pairwise(abscissas), pairwise(signs), strict=True):
        if sign != other:
            for _ in range(42):
                middle = (low + high) / 2
                low, high = (middle, high) if (function(middle).real > 0) == sign else (low, middle)
            yield low


def integrate_gauss(function: Function, lower: float, upper: float, count: int) -> Estimate:
    middle, half = (lower + upper) / 2, (upper - lower) / 2
    terms = [
        weight * half * function(middle + half * node) for node, weight in _compute_legendre(count)
    ]
    return sum(terms), sum(map(abs, terms))


@cache
def _compute_legendre(count: int) -> list[tuple[float, float]]:
    rule = []
    for root in range(count):
        node = math.cos(math.pi * (root + 0.75) / (count + 0.5))
        for _ in range(6):
            low, high = 1.0, node
            for degree in range(2, count + 1):
                low, high = high, ((2 * degree - 1) * node * high - (degree - 1) * low) / degree
            derivative = count * (node * high - low) / (node * node - 1)
            node -= high / derivative
        rule.append((node, 2 / ((1 - node * node) * derivative * derivative)))
    return rule


def _are_close(one: Estimate, other: Estimate, tolerance: float) -> bool:
    """Sizes are compared too, for the halves of an odd pole cancel in every symmetric rule."""
    return abs(one[0] - other[0]) <= tolerance * one[1] and abs(one[1] - other[1]) <= one[1] / 12


def _integrate_smooth(function: Function, lower: float, upper: float) -> Estimate | None:
    rough = integrate_gauss(function, lower, upper, 4)
    for count in (6, 12, 20):
        finer = integrate_gauss(function, lower, upper, count)
        if finer[1] and _are_close(finer, rough, 1e-10):
            return finer
        rough = finer
    return None


def _integrate_finite(function: Function, lower: float, upper: float) -> Estimate | None:
    width = upper - lower

    def change(t: float) -> tuple[float, float]:
        share = 1 / (1 + math.exp(math.pi * math.sinh(abs(t))))
        abscissa = upper - width * share if t > 0 else lower + width * share
        is_lost = min(abscissa - lower, upper - abscissa) <= 1e-15 * abs(abscissa)
        return abscissa, 0.0 if is_lost else width * math.pi * math.cosh(t) * share * (1 - share)

    return _integrate_double_exponential(function, change, 4) or _integrate_piecewise(
        function, lower, upper
    )


def _integrate_to_infinity(function: Function, start: float, sign: int) -> Estimate | None:
    def change(t: float) -> tuple[float, float]:
        distance = math.exp(math.pi / 2 * math.sinh(t))
        is_lost = distance <= 1e-15 * abs(start)
        return start + sign * distance, 0.0 if is_lost else math.pi / 2 * math.cosh(t) * distance

    return _integrate_double_exponential(function, change, _LEVELS)


def _integrate_oscillatory(function: Function, start: float, sign: int) -> Estimate | None:
    """For a tail that fades slowly as it oscillates. Two lengths of step must agree."""
    found = []
    for width in (1.9, 1.3):
        edges = [start + sign * width * step for step in range(26)]
        first = _integrate_finite(function, *sorted(edges[:2]))
        pieces = [
            integrate_gauss(function, min(ends), max(ends), 10) for ends in pairwise(edges[1:])
        ]
        sizes = [size for _, size in pieces]
        if not first or sum(sizes[-6:]) >= 0.85 * sum(sizes[6:12]):
            return None
        limit = extrapolate_limit(
            list(accumulate([total for total, _ in pieces], initial=first[0]))[-17:]
        )
        if limit is None:
            return None
        found.append((limit, first[1] + sum(sizes)))
    return found[0] if abs(found[0][0] - found[1][0]) < 1e-7 * abs(found[0][0]) else None


def _integrate_double_exponential(
    function: Function, change: Substitution, levels: int
) -> Estimate | None:
    """The trapezium rule, after a change of variable that makes both ends die away."""

    def term(t: float) -> complex:
        abscissa, rate = change(t)
        return rate * function(abscissa) if rate else 0.0

    step, terms, ends = 0.25, [term(0.0)], []
    for sign in (-1, 1):
        if (reach := _compute_extent(term, sign * step, terms)) is None:
            return None
        ends.append(reach)
    estimate = step * sum(terms), step * sum(map(abs, terms))
    for level in range(levels - 1):
        step /= 2
        terms += [
            term(step * n) for n in range(1 - (ends[0] << level + 1), ends[1] << level + 1, 2)
        ]
        before, estimate = estimate, (step * sum(terms), step * sum(map(abs, terms)))
        if _are_close(estimate, before, 1e-7) and (estimate[1] or level > 1):
            return estimate
    return None


def _compute_extent(
    term: Callable[[float], complex], step: float, terms: list[complex]
) -> int | None:
    """How many steps it takes for the terms to die away. They are added to `terms`."""
    last = 0.0
    for count in range(1, 23):
        size = max(map(abs, terms))
        try:
            terms.append(term(count * step))
        except (UncheckedError, OverflowError):
            return count - 1 if last < 1e-8 * size else None
        if not terms[-1] and last > 1e-5 * size and count > 11:
            return None
        last = float(abs(terms[-1]))
        if last <= 1e-14 * size and count > (7 if size else 12):
            return count
    return None


def _integrate_piecewise(function: Function, lower: float, upper: float) -> Estimate | None:
    """For kinks and jumps: the piece with the largest error is cut again and again."""

    def piece(start: float, end: float) -> tuple[float, float, float, Estimate]:
        fine, rough = (
            integrate_gauss(function, start, end, 9),
            integrate_gauss(function, start, end, 6),
        )
        return float(abs(fine[0] - rough[0])), start, end, fine

    def total(cut: float) -> Estimate | None:
        pieces = [piece(lower, upper)]
        for _ in range(MAX_PIECES):
            _, start, end, _ = pieces.pop()
            middle = start + (end - start) * cut
            pieces += [piece(start, middle), piece(middle, end)]
            pieces.sort(key=lambda one: one[0])
            size = sum(one[3][1] for one in pieces)
            if sum(one[0] for one in pieces) <= 1e-8 * size:
                return sum(one[3][0] for one in pieces), size
        return None

    one = total(0.5)
    other = one and total(0.43)
    return one if one and other and _are_close(one, other, 1e-7) else None

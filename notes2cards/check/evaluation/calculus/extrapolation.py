"""The limit of a sequence of numbers, where it can be told for certain."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

ACCURACY = 2e-5
"""What a limit is trusted to. Its estimates must agree a hundred times better."""

Column = Sequence[complex]


def extrapolate_limit(values: Column) -> complex | None:
    """A divergent sequence could be given a value too: the caller must rule that out."""
    columns = [
        *_extrapolate_wynn(values),
        *extrapolate_richardson(values, 2),
        *extrapolate_richardson(values, 2**0.5),
    ]
    if not (columns := [column for column in columns if len(column) > 2]):
        return None
    best = min(columns, key=_estimate_error)
    limit, error = best[-1], _estimate_error(best)
    if abs(limit) + error < 1e-8 * min(1.0, max(map(abs, values))):
        return 0.0
    return limit if error <= ACCURACY / 100 * abs(limit) else None


def is_converging(values: Column) -> bool:
    """Whether the last few steps each fall well short of the one before."""
    steps = [abs(later - earlier) for earlier, later in pairwise(values[-5:])]
    return all(later <= 0.85 * earlier for earlier, later in pairwise(steps))


def extrapolate_richardson(values: Column, ratio: float) -> Iterator[Column]:
    """Ever better estimates, where errors shrink by `ratio`, its square and so on at each step."""
    factor = ratio
    while values:
        yield values
        values = [later + (later - earlier) / (factor - 1) for earlier, later in pairwise(values)]
        factor *= ratio


def _extrapolate_wynn(values: Column) -> Iterator[Column]:
    """The epsilon algorithm, which finds for itself the ratios by which errors shrink."""
    before: Column = [0] * len(values)
    for depth in range(len(values) - 2):
        if depth % 2 == 0:
            yield values
        steps = [later - earlier for earlier, later in pairwise(values)]
        if not all(steps):
            return
        pairs = zip(before[1:], steps, strict=False)
        before, values = values, [old + 1 / step for old, step in pairs]


def _estimate_error(column: Column) -> float:
    return float(abs(column[-1] - column[-2]) + abs(column[-2] - column[-3]) / 10)

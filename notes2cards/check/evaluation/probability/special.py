"""Distribution functions from their series, since importing mpmath would double a short run."""

import math
from collections.abc import Callable

from notes2cards.check.evaluation.values import Real, build_overflow_error

MAX_TERM_COUNT = 50_000


def compute_normal_cdf(z: Real) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def compute_log_beta(a: Real, b: Real) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def compute_gamma_cdf(x: float, shape: float) -> float:
    """The regularised lower incomplete gamma function."""
    if x <= 0 or x > shape + 12 * math.sqrt(shape) + 50:
        return float(x > 0)
    first = math.exp(shape * math.log(x) - x - math.lgamma(shape + 1))
    return _sum_series(first, lambda n: x / (shape + n))


def compute_beta_cdf(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function."""
    if not 0 < x < 1:
        return float(x > 0)
    is_mirrored = x > 0.5
    if is_mirrored:
        x, a, b = 1 - x, b, a
    first = math.exp(a * math.log(x) + b * math.log1p(-x) - compute_log_beta(a, b)) / a
    is_underflow = first < 1e-280 and x > a / (a + b)
    mass = 1.0 if is_underflow else _sum_series(first, lambda n: x * (a + b + n - 1) / (a + n))
    return 1 - mass if is_mirrored else mass


def compute_student_cdf(t: float, degrees: float) -> float:
    return 0.5 + math.copysign(compute_beta_cdf(t * t / (degrees + t * t), 0.5, degrees / 2), t) / 2


def _sum_series(term: float, ratio: Callable[[int], float]) -> float:
    total = 0.0
    for n in range(1, MAX_TERM_COUNT):
        total += term
        term *= ratio(n)
        if term <= 1e-17 * total:
            return total
    raise build_overflow_error()

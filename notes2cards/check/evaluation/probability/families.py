"""The table of distributions. Each formula takes its point, then the family's parameters."""

import cmath
import math
from collections.abc import Callable
from math import exp, inf, lgamma, log, pi, sqrt
from typing import NamedTuple

from notes2cards.check.evaluation.probability import special
from notes2cards.check.evaluation.values import Value, build_overflow_error, divide, power

ClosedForm = Callable[..., Value]

MAX_COUNT = 20_000


class Family(NamedTuple):
    """`density` and `cdf` are the formulas that hold on the support.

    A discrete family without a `cdf` is summed. `mgf` takes complex points too.
    """

    name: str
    is_valid: Callable[..., bool]
    support: Callable[..., tuple[Value, Value]]
    mean: ClosedForm | None
    variance: ClosedForm | None
    density: ClosedForm
    cdf: ClosedForm | None = None
    mgf: ClosedForm | None = None
    mode: ClosedForm | None = None
    is_discrete: bool = False


def _are_positive(*parameters: Value) -> bool:
    return bool(min(parameters) > 0)


def _has_positive_scale(_: Value, scale: Value) -> bool:
    return _are_positive(scale)


def _get_real_line(*_: Value) -> tuple[Value, Value]:
    return -inf, inf


def _get_half_line(*_: Value) -> tuple[Value, Value]:
    return 0, inf


def _count_subsets(n: Value, k: Value) -> Value:
    if n > MAX_COUNT:
        raise build_overflow_error()
    if n != int(n):
        return exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1))
    return math.comb(int(n), int(k)) if 0 <= k <= n else 0


def _compute_binomial_mass(k: Value, n: Value, p: Value) -> Value:
    """The result is exact for small `n`."""
    if n <= 60 or not 0 < p < 1:
        return _count_subsets(n, k) * power(p, k) * power(1 - p, n - k)
    log_beta = special.compute_log_beta(k + 1, n - k + 1)
    return exp(k * log(p) + (n - k) * log(1 - p) - log_beta) / (n + 1)


def _compute_weibull_moment(order: int, shape: Value, scale: Value) -> Value:
    return scale**order * math.gamma(1 + order / shape)


# fmt: off
BINOMIAL = Family(
    "binomial", lambda n, p: n == int(n) > 0 and 0 <= p <= 1, lambda n, p: (0, n),
    mean=lambda n, p: n * p,
    variance=lambda n, p: n * p * (1 - p),
    density=_compute_binomial_mass,
    mgf=lambda t, n, p: (1 - p + p * cmath.exp(t)) ** n,
    is_discrete=True,
)
POISSON = Family(
    "Poisson", _are_positive, _get_half_line,
    mean=lambda rate: rate,
    variance=lambda rate: rate,
    density=lambda k, rate: exp(k * log(rate) - rate - lgamma(k + 1)),
    cdf=lambda k, rate: 1 - special.compute_gamma_cdf(float(rate), k + 1),
    mgf=lambda t, rate: cmath.exp(rate * (cmath.exp(t) - 1)),
    is_discrete=True,
)
NEGATIVE_BINOMIAL = Family(  # `shift` plus the failures before success number r
    "negative binomial", lambda r, p, shift: r > 0 and 0 < p <= 1,
    lambda r, p, shift: (shift, inf),
    mean=lambda r, p, shift: shift + divide(r * (1 - p), p),
    variance=lambda r, p, shift: divide(r * (1 - p), p**2),
    density=lambda k, r, p, shift: (
        _count_subsets(k - shift + r - 1, k - shift) * power(p, r) * power(1 - p, k - shift)
    ),
    mgf=lambda t, r, p, shift: cmath.exp(t * shift) * (p / (1 - (1 - p) * cmath.exp(t))) ** r,
    is_discrete=True,
)
HYPERGEOMETRIC = Family(
    "hypergeometric",
    lambda size, marked, n: all(0 < part == int(part) <= size for part in (size, marked, n)),
    lambda size, marked, n: (max(0, n + marked - size), min(n, marked)),
    mean=lambda size, marked, n: divide(n * marked, size),
    variance=lambda size, marked, n: (
        divide(n * marked * (size - marked) * (size - n), size**2 * (size - 1))
    ),
    density=lambda k, size, marked, n: (
        _count_subsets(marked, k)
        * divide(_count_subsets(size - marked, n - k), _count_subsets(size, n))
    ),
    is_discrete=True,
)
DISCRETE_UNIFORM = Family(
    "discrete uniform", lambda a, b: a == int(a) < b == int(b), lambda a, b: (a, b),
    mean=lambda a, b: divide(a + b, 2),
    variance=lambda a, b: divide((b - a + 1) ** 2 - 1, 12),
    density=lambda k, a, b: divide(1, b - a + 1),
    cdf=lambda k, a, b: divide(k - a + 1, b - a + 1),
    is_discrete=True,
)
UNIFORM = Family(
    "uniform", lambda a, b: a < b, lambda a, b: (a, b),
    mean=lambda a, b: divide(a + b, 2),
    variance=lambda a, b: divide((b - a) ** 2, 12),
    density=lambda x, a, b: divide(1, b - a),
    cdf=lambda x, a, b: divide(x - a, b - a),
    mgf=lambda t, a, b: (cmath.exp(t * b) - cmath.exp(t * a)) / (t * (b - a)),
)
NORMAL = Family(
    "normal", _has_positive_scale, _get_real_line,
    mean=lambda mean, variance: mean,
    variance=lambda mean, variance: variance,
    density=lambda x, mean, variance: (
        exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)
    ),
    cdf=lambda x, mean, variance: special.compute_normal_cdf((x - mean) / sqrt(variance)),
    mgf=lambda t, mean, variance: cmath.exp(mean * t + variance * t * t / 2),
    mode=lambda mean, variance: mean,
)
LOG_NORMAL = Family(
    "log-normal", _has_positive_scale, _get_half_line,
    mean=lambda m, v: exp(m + v / 2),
    variance=lambda m, v: (exp(v) - 1) * exp(2 * m + v),
    density=lambda x, m, v: NORMAL.density(log(x), m, v) / x,
    cdf=lambda x, m, v: special.compute_normal_cdf((log(x) - m) / sqrt(v)),
    mode=lambda m, v: exp(m - v),
)
GAMMA = Family(
    "gamma", _are_positive, _get_half_line,
    mean=lambda shape, rate: divide(shape, rate),
    variance=lambda shape, rate: divide(shape, rate**2),
    density=lambda x, shape, rate: exp(shape * log(rate * x) - rate * x - lgamma(shape)) / x,
    cdf=lambda x, shape, rate: special.compute_gamma_cdf(float(rate * x), float(shape)),
    mgf=lambda t, shape, rate: complex(rate / (rate - t)) ** shape,
    mode=lambda shape, rate: divide(shape - 1, rate),
)
INVERSE_GAMMA = Family(
    "inverse gamma", _are_positive, _get_half_line,
    mean=lambda shape, scale: divide(scale, shape - 1),
    variance=lambda shape, scale: divide(scale**2, (shape - 1) ** 2 * (shape - 2)),
    density=lambda x, shape, scale: GAMMA.density(1 / x, shape, scale) / x**2,
    cdf=lambda x, shape, scale: 1 - special.compute_gamma_cdf(float(scale / x), float(shape)),
    mode=lambda shape, scale: divide(scale, shape + 1),
)
BETA = Family(
    "beta", _are_positive, lambda a, b: (0, 1),
    mean=lambda a, b: divide(a, a + b),
    variance=lambda a, b: divide(a * b, (a + b) ** 2 * (a + b + 1)),
    density=lambda x, a, b: (
        exp((a - 1) * log(x) + (b - 1) * log(1 - x) - special.compute_log_beta(a, b))
    ),
    cdf=lambda x, a, b: special.compute_beta_cdf(float(x), float(a), float(b)),
    mode=lambda a, b: divide(a - 1, a + b - 2),
)
STUDENT = Family(
    "t", _are_positive, _get_real_line,
    mean=lambda n: 0,
    variance=lambda n: divide(n, n - 2),
    density=lambda x, n: (
        exp(-special.compute_log_beta(0.5, n / 2) - (n + 1) / 2 * log(1 + x * x / n)) / sqrt(n)
    ),
    cdf=lambda x, n: special.compute_student_cdf(float(x), float(n)),
    mode=lambda n: 0,
)
FISHER = Family(
    "F", _are_positive, _get_half_line,
    mean=lambda m, n: divide(n, n - 2),
    variance=lambda m, n: divide(2 * n**2 * (m + n - 2), m * (n - 2) ** 2 * (n - 4)),
    density=lambda x, m, n: (
        BETA.density(m * x / (m * x + n), m / 2, n / 2) * m * n / (m * x + n) ** 2
    ),
    cdf=lambda x, m, n: (
        special.compute_beta_cdf(float(m * x / (m * x + n)), float(m / 2), float(n / 2))
    ),
)
CAUCHY = Family(
    "Cauchy", _has_positive_scale, _get_real_line, mean=None, variance=None,
    density=lambda x, center, scale: scale / (pi * (scale**2 + (x - center) ** 2)),
    cdf=lambda x, center, scale: 0.5 + math.atan((x - center) / scale) / pi,
    mode=lambda center, scale: center,
)
LAPLACE = Family(
    "Laplace", _has_positive_scale, _get_real_line,
    mean=lambda center, scale: center,
    variance=lambda center, scale: 2 * scale**2,
    density=lambda x, center, scale: exp(-abs(x - center) / scale) / (2 * scale),
    cdf=lambda x, center, scale: (
        0.5 + math.copysign(1 - exp(-abs(x - center) / scale), x - center) / 2
    ),
    mgf=lambda t, center, scale: cmath.exp(center * t) / (1 - (scale * t) ** 2),
    mode=lambda center, scale: center,
)
WEIBULL = Family(
    "Weibull", _are_positive, _get_half_line,
    mean=lambda *parameters: _compute_weibull_moment(1, *parameters),
    variance=lambda *given: (
        _compute_weibull_moment(2, *given) - _compute_weibull_moment(1, *given) ** 2
    ),
    density=lambda x, shape, scale: (
        shape / x * (x / scale) ** shape * exp(-((x / scale) ** shape))
    ),
    cdf=lambda x, shape, scale: 1 - exp(-((x / scale) ** shape)),
)
# fmt: on

"""The ways in which the parameters of each named distribution may be meant."""

from collections.abc import Callable
from typing import NamedTuple

from notes2cards.check.evaluation.probability import families
from notes2cards.check.evaluation.values import Value, divide


class Parametrization(NamedTuple):
    """`convert` maps the written parameters to those of `family`."""

    family: families.Family
    convert: Callable[..., tuple[Value, ...]] = lambda *parameters: parameters


def _list_spreads(family: families.Family) -> dict[str, Parametrization]:
    return {
        "mean variance": Parametrization(family),
        "mean deviation": Parametrization(family, lambda mean, sd: (mean, sd * sd)),
        "mean precision": Parametrization(family, lambda mean, tau: (mean, divide(1, tau))),
    }


def _list_shapes(family: families.Family, own: str, inverse: str) -> dict[str, Parametrization]:
    return {
        f"shape {own}": Parametrization(family),
        f"shape {inverse}": Parametrization(family, lambda shape, x: (shape, divide(1, x))),
        f"{own} shape": Parametrization(family, lambda x, shape: (shape, x)),
    }


_WAITING, _URN = families.NEGATIVE_BINOMIAL, families.HYPERGEOMETRIC
PARAMETRIZATIONS: dict[str, dict[str, Parametrization]] = {
    "Bernoulli": {"p": Parametrization(families.BINOMIAL, lambda p: (1, p))},
    "binomial": {"n p": Parametrization(families.BINOMIAL)},
    "negative binomial": {
        "r p": Parametrization(_WAITING, lambda r, p: (r, p, r)),
        "r p_failures": Parametrization(_WAITING, lambda r, p: (r, p, 0)),
        "r q_failures": Parametrization(_WAITING, lambda r, q: (r, 1 - q, 0)),
    },
    "geometric": {
        "p": Parametrization(_WAITING, lambda p: (1, p, 1)),
        "p_failures": Parametrization(_WAITING, lambda p: (1, p, 0)),
        "q_failures": Parametrization(_WAITING, lambda q: (1, 1 - q, 0)),
    },
    "hypergeometric": {
        "N K n": Parametrization(_URN),
        "n K N": Parametrization(_URN, lambda n, marked, size: (size, marked, n)),
        "n N K": Parametrization(_URN, lambda n, size, marked: (size, marked, n)),
        "K L n": Parametrization(_URN, lambda marked, rest, n: (marked + rest, marked, n)),
        "n K L": Parametrization(_URN, lambda n, marked, rest: (marked + rest, marked, n)),
        "N n p": Parametrization(_URN, lambda size, n, p: (size, size * p, n)),
    },
    "Poisson": {"mean": Parametrization(families.POISSON)},
    "uniform": {
        "a b": Parametrization(families.UNIFORM),
        "first last": Parametrization(families.DISCRETE_UNIFORM),
    },
    "normal": _list_spreads(families.NORMAL),
    "log-normal": _list_spreads(families.LOG_NORMAL),
    "exponential": {
        "rate": Parametrization(families.GAMMA, lambda rate: (1, rate)),
        "mean": Parametrization(families.GAMMA, lambda mean: (1, divide(1, mean))),
    },
    "gamma": _list_shapes(families.GAMMA, "rate", "scale"),
    "inverse gamma": _list_shapes(families.INVERSE_GAMMA, "scale", "rate"),
    "beta": {"a b": Parametrization(families.BETA)},
    "chi-squared": {"df": Parametrization(families.GAMMA, lambda n: (divide(n, 2), divide(1, 2)))},
    "t": {"df": Parametrization(families.STUDENT)},
    "F": {"df df": Parametrization(families.FISHER)},
    "Cauchy": {"location scale": Parametrization(families.CAUCHY)},
    "Laplace": {
        "mean scale": Parametrization(families.LAPLACE),
        "mean rate": Parametrization(families.LAPLACE, lambda mean, rate: (mean, divide(1, rate))),
    },
    "Weibull": {
        **_list_shapes(families.WEIBULL, "scale", "rate"),
        "rate shape": Parametrization(families.WEIBULL, lambda rate, k: (k, divide(1, rate))),
        "a b": Parametrization(families.WEIBULL, lambda a, b: (b, a ** (-1 / b))),
        "b a": Parametrization(families.WEIBULL, lambda b, a: (b, a ** (-1 / b))),
    },
}
"""By the name of the distribution, then by the roles of its parameters."""

"""The table of distributions, compared with SciPy."""

import math
import random

import pytest
from scipy import stats

from notes2cards.check.evaluation.comparison import create_state
from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.probability import families
from notes2cards.check.evaluation.probability.distributions import Parametric
from notes2cards.check.evaluation.probability.parametrizations import PARAMETRIZATIONS
from tests.support.checking import create_empty_environment, list_rules, list_verdicts


def sample_real(low, high):
    return lambda rng: round(rng.uniform(low, high), 2)


def sample_integer(low, high):
    return lambda rng: rng.randint(low, high)


LOCATION, SPREAD, PROBABILITY = sample_real(-20, 20), sample_real(0.3, 9), sample_real(0.08, 0.92)
ORACLES = {
    "BINOMIAL": (stats.binom, sample_integer(1, 150), PROBABILITY),
    "POISSON": (stats.poisson, sample_real(0.2, 60)),
    "NEGATIVE_BINOMIAL": (stats.nbinom, sample_integer(1, 6), PROBABILITY, sample_integer(0, 3)),
    "HYPERGEOMETRIC": (
        stats.hypergeom,
        sample_integer(30, 60),
        sample_integer(5, 25),
        sample_integer(3, 20),
    ),
    "DISCRETE_UNIFORM": (
        lambda a, b: stats.randint(a, b + 1),
        sample_integer(-5, 2),
        sample_integer(4, 30),
    ),
    "UNIFORM": (lambda a, b: stats.uniform(a, b - a), sample_real(-5, 2), sample_real(3, 9)),
    "NORMAL": (lambda m, v: stats.norm(m, v**0.5), LOCATION, SPREAD),
    "LOG_NORMAL": (
        lambda m, v: stats.lognorm(v**0.5, scale=math.exp(m)),
        sample_real(-1, 2),
        PROBABILITY,
    ),
    "GAMMA": (lambda a, rate: stats.gamma(a, scale=1 / rate), sample_real(0.5, 80), SPREAD),
    "INVERSE_GAMMA": (lambda a, b: stats.invgamma(a, scale=b), sample_real(3, 12), SPREAD),
    "BETA": (stats.beta, sample_real(0.5, 90), sample_real(0.5, 90)),
    "STUDENT": (stats.t, sample_integer(3, 200)),
    "FISHER": (stats.f, sample_integer(1, 20), sample_integer(5, 60)),
    "CAUCHY": (stats.cauchy, LOCATION, SPREAD),
    "LAPLACE": (stats.laplace, LOCATION, SPREAD),
    "WEIBULL": (lambda k, scale: stats.weibull_min(k, scale=scale), sample_real(0.6, 5), SPREAD),
}


def iter_samples(name, count):
    oracle, *samplers = ORACLES[name]
    rng = random.Random(name)
    for _ in range(count):
        parameters = tuple(sample(rng) for sample in samplers)
        evaluator = Evaluator(create_state(create_empty_environment()))
        yield Parametric(getattr(families, name), parameters, evaluator), oracle(*parameters), rng


def test_every_family_has_an_oracle():
    used = {each.family for options in PARAMETRIZATIONS.values() for each in options.values()}
    assert used == {getattr(families, name) for name in ORACLES}


@pytest.mark.parametrize("name", ORACLES)
def test_moments_densities_and_quantiles(name):
    for actual, expected, rng in iter_samples(name, 12):
        if actual.family.mean:
            assert actual.compute_mean() == pytest.approx(expected.mean())
            assert actual.compute_variance() == pytest.approx(expected.var())
        level = rng.uniform(0.01, 0.99)
        point = float(expected.ppf(level))
        if actual.is_discrete:
            assert actual.compute_density(int(point)) == pytest.approx(expected.pmf(point))
        else:
            assert actual.compute_density(point) == pytest.approx(expected.pdf(point))
            assert actual.compute_quantile(level) == pytest.approx(point, abs=1e-7)
        assert actual.compute_cdf(point) == pytest.approx(expected.cdf(point))


@pytest.mark.parametrize("name", [name for name in ORACLES if getattr(families, name).mgf])
def test_generating_functions_give_the_first_two_moments(name):
    for actual, expected, _ in iter_samples(name, 4):
        t = 1e-3 / (expected.std() + abs(expected.mean()))
        below, above = (actual.apply_formula(actual.family.mgf, point) for point in (-t, t))
        assert (above - below) / (2 * t) == pytest.approx(expected.mean(), rel=1e-4)
        assert (above + below - 2) / t**2 == pytest.approx(expected.moment(2), rel=1e-3)


@pytest.mark.parametrize("name", [name for name in ORACLES if getattr(families, name).mode])
def test_the_density_peaks_at_the_mode(name):
    for actual, expected, _ in iter_samples(name, 4):
        mode = actual.compute_mode()
        if not actual.evaluator.inconclusive_reasons:
            assert expected.pdf(mode) > max(expected.pdf(mode - 1e-3), expected.pdf(mode + 1e-3))


@pytest.mark.parametrize("name", ["BINOMIAL", "POISSON", "NORMAL", "GAMMA", "UNIFORM"])
def test_expectations_of_functions(name):
    for actual, expected, _ in iter_samples(name, 3):
        assert actual.compute_expectation(lambda x: x**3) == pytest.approx(
            expected.moment(3), rel=1e-5
        )


@pytest.mark.parametrize("seed", range(12))
def test_true_probabilities_are_verified_and_false_ones_refuted(seed):
    rng = random.Random(seed)
    a, b, p = rng.randint(3, 30), rng.randint(2, 9), PROBABILITY(rng)
    tex, expected = [
        (f"Bin({a}, {p})", stats.binom(a, p)),
        (f"Poisson({b})", stats.poisson(b)),
        (f"N({a}, {b}^2)", stats.norm(a, b)),
        (f"Beta({a}, {b})", stats.beta(a, b)),
        (f"t_{{{a}}}", stats.t(a)),
        (f"\\chi^2_{{{a}}}", stats.chi2(a)),
    ][seed % 6]
    low, high = (round(float(expected.ppf(level)), 2) for level in (0.1, 0.8))
    probability = expected.cdf(high) - expected.cdf(low)
    text = f"Let $X \\sim {tex}$. Then $P({low} < X \\le {high}) = %.4f$."
    assert list_verdicts(text % probability) == ["verified"]
    assert list_rules(text % (probability - 0.1)) == ["wrong-probability"]

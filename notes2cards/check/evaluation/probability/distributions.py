"""The value of a distribution node under one interpretation."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from statistics import median

from notes2cards.check.evaluation.calculus.binders import track_unknowns
from notes2cards.check.evaluation.calculus.quadrature import integrate
from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.probability.families import NORMAL, POISSON, ClosedForm, Family
from notes2cards.check.evaluation.probability.parametrizations import PARAMETRIZATIONS
from notes2cards.check.evaluation.probability.special import compute_normal_cdf
from notes2cards.check.evaluation.values import Value, divide, normalize_value
from notes2cards.check.syntax.expr import Expr, UncheckedError

Integrand = Callable[[Value], Value]
_EMPIRICAL_RULE = {-3: 0.0015, -2: 0.025, -1: 0.16, 1: 0.84, 2: 0.975, 3: 0.9985}


class Distribution:
    """The base class knows only a mean and a variance."""

    is_discrete = False

    def __init__(self, *moments: Value) -> None:
        self.moments = moments

    def choose_approximation(self) -> "Distribution":
        return self

    def compute_mean(self) -> Value:
        return self.moments[0] if self.moments else self.compute_expectation(lambda x: x)

    def compute_variance(self) -> Value:
        if self.moments:
            return self.moments[1]
        mean = self.compute_mean()
        return self.compute_expectation(lambda x: (x - mean) ** 2)

    def compute_expectation(self, function: Integrand) -> Value:
        raise UncheckedError("only the mean and the variance of a variable are known")

    def compute_density(self, point: Value) -> Value:
        """For a discrete distribution, return the mass at `point`."""
        if not self.is_discrete:
            raise UncheckedError("the density of a variable is not known")
        return self.compute_expectation(lambda x: int(x == point))

    def compute_cdf(self, point: Value) -> Value:
        return self.compute_expectation(lambda x: int(x <= point))

    def compute_quantile(self, level: Value) -> Value:
        raise UncheckedError("the quantile is not known, or not unique")


class Tabulated(Distribution):
    is_discrete = True

    def __init__(self, values: Sequence[Value], masses: Sequence[Value]) -> None:
        super().__init__()
        self.pairs = list(zip(values, masses, strict=True))
        if abs(sum(masses) - 1) > 0.011:
            raise UncheckedError("the probabilities of a table do not sum to 1")

    def compute_expectation(self, function: Integrand) -> Value:
        return normalize_value(sum(mass * function(value) for value, mass in self.pairs))


class Empirical(Tabulated):
    def __init__(self, data: Sequence[Value], evaluator: Evaluator) -> None:
        super().__init__(data, [Fraction(1, len(data))] * len(data))
        self.data, self.evaluator = data, evaluator

    def compute_variance(self) -> Value:
        count = len(self.data)
        divisor = self.evaluator.choose_option("the divisor of a variance", (count - 1, count))
        return divide(super().compute_variance() * count, divisor)

    def compute_quantile(self, level: Value) -> Value:
        if level != 0.5:
            return super().compute_quantile(level)
        return normalize_value(median(map(Fraction, self.data)))


class Parametric(Distribution):
    """If there are unknowns, the closed forms are applied whatever the range of their arguments."""

    def __init__(self, family: Family, parameters: tuple[Value, ...], evaluator: Evaluator) -> None:
        super().__init__()
        self.family, self.parameters, self.evaluator = family, parameters, evaluator
        self.is_discrete = family.is_discrete
        self.is_valid = family.is_valid(*parameters)
        self.low, self.high = family.support(*parameters)

    def apply_formula(self, formula: ClosedForm | None, *point: Value) -> Value:
        if formula is None:
            raise UncheckedError(f"this is not known of the {self.family.name} distribution")
        return normalize_value(formula(*point, *self.parameters))

    def choose_approximation(self) -> Distribution:
        """Authors use the usual approximations without saying so."""
        name, evaluator, options = self.family.name, self.evaluator, [self]
        if evaluator.free or name not in ("binomial", "Poisson", "t"):
            return self
        if name == "t":
            options += [Parametric(NORMAL, (0, 1), evaluator)] * (self.parameters[0] >= 30)
        elif (moments := (self.compute_mean(), self.compute_variance()))[1] >= 4:
            options += [kind(NORMAL, moments, evaluator) for kind in (Parametric, _RoundedNormal)]
        if name == "binomial" and self.parameters[0] >= 20 and 0 < self.parameters[1] < 0.11:
            options.append(Parametric(POISSON, (self.compute_mean(),), evaluator))
        return evaluator.choose_option(f"{len(options)} approximations", options)

    def compute_mean(self) -> Value:
        return self.apply_formula(self.family.mean)

    def compute_variance(self) -> Value:
        variance = self.apply_formula(self.family.variance)
        if variance < 0 and not self.evaluator.free:
            raise UncheckedError("the variance is not finite")
        return variance

    def compute_mode(self) -> Value:
        if min(self.parameters) < 1 and self.low == 0 and not self.evaluator.free:
            self.evaluator.mark_inconclusive("the mode may be an endpoint of the support")
        return self.apply_formula(self.family.mode)

    def compute_density(self, point: Value) -> Value:
        if self.is_discrete and abs(point - round(point)) > 1e-9:
            return 0
        if not self.low <= point <= self.high:
            if not self.evaluator.free:
                return 0
            if self.is_discrete:
                self.evaluator.mark_inconclusive("a sample point is outside the support")
        return self.apply_formula(self.family.density, round(point) if self.is_discrete else point)

    def compute_cdf(self, point: Value) -> Value:
        if self.family is NORMAL and not self.evaluator.free:
            z = (point - self.parameters[0]) / math.sqrt(self.parameters[1])
            method = self.evaluator.choose_option("normal probabilities", ("exact", "table", "68"))
            if method == "68" and z in _EMPIRICAL_RULE:
                return _EMPIRICAL_RULE[int(z)]
            if method == "table":
                self.evaluator.widen_tolerance(1e-4)
                return compute_normal_cdf(round(z, 2))
        return self._compute_exact_cdf(point)

    def _compute_exact_cdf(self, point: Value) -> Value:
        if self.is_discrete:
            point = math.floor(point + 1e-9)
        if self.is_discrete or not self.evaluator.free:
            if point >= self.high:
                return 1
            if point < self.low or (point == self.low and not self.is_discrete):
                return 0
        if self.family.cdf:
            term_count = min(math.sqrt(max(map(abs, self.parameters))), 1e4)
            self.evaluator.consume_steps(10 + int(term_count))
            return self.apply_formula(self.family.cdf, point)
        self.evaluator.consume_steps(max(0, point - int(self.low)))
        return normalize_value(sum(map(self.compute_density, range(int(self.low), point + 1))))

    def compute_quantile(self, level: Value) -> Value:
        if self.is_discrete or not self.is_valid or not 0 < level < 1:
            return super().compute_quantile(level)
        low, high = max(self.low, -1.0), min(self.high, 1.0)
        while self.low < low and (low >= self.high or self._compute_exact_cdf(low) > level):
            low = max(self.low, 2 * low)
        while high < self.high and (high <= self.low or self._compute_exact_cdf(high) < level):
            high = min(self.high, 2 * high)
        for _ in range(52):
            middle = (low + high) / 2
            low, high = (middle, high) if self._compute_exact_cdf(middle) < level else (low, middle)
        self.evaluator.widen_tolerance(1e-9)
        return float(high)

    def compute_expectation(self, function: Integrand) -> Value:
        if not self.is_valid:
            raise UncheckedError("the parameters of a distribution are out of range")
        if not self.is_discrete:
            return self._integrate(function)
        last = min(self.high, self.compute_mean() + 40 * math.sqrt(self.compute_variance()) + 20)
        self.evaluator.consume_steps(int(last - self.low))
        terms = [self.compute_density(k) * function(k) for k in range(int(self.low), int(last) + 1)]
        if last < self.high:
            if abs(terms[-1]) > 1e-9 * sum(map(abs, terms)):
                raise UncheckedError("the expectation may not exist")
            self.evaluator.widen_tolerance(1e-7)
        return normalize_value(sum(terms))

    def _integrate(self, function: Integrand) -> Value:
        """Integrate outwards from the median, in units of the spread, so as to miss no peak."""
        center = self.compute_quantile(0.5)
        width = center - self.compute_quantile(0.25)

        def compute_integrand(u: Value) -> Value:
            point = center + width * u
            density = self.compute_density(point) if self.low < point < self.high else 0
            return density and density * function(point) * width

        self.evaluator.widen_tolerance(1e-6)
        lower, upper = ((end - center) / width for end in (self.low, self.high))
        return integrate(compute_integrand, lower, 0) + integrate(compute_integrand, 0, upper)


class _RoundedNormal(Parametric):
    """The normal approximation with a continuity correction."""

    def __init__(self, family: Family, parameters: tuple[Value, ...], evaluator: Evaluator) -> None:
        super().__init__(family._replace(is_discrete=True), parameters, evaluator)

    def compute_cdf(self, point: Value) -> Value:
        return self.apply_formula(self.family.cdf, math.floor(point + 1e-9) + 0.5)

    def compute_density(self, point: Value) -> Value:
        return self.compute_cdf(point) - self.compute_cdf(point - 1e-6)


def evaluate_distribution(evaluator: Evaluator, expr: Expr) -> Distribution:
    name, rows = expr.args[0].text, expr.args[1:]
    if name == "sample mean":
        parent = evaluate_distribution(evaluator, rows[0].args[0])
        variance = divide(parent.compute_variance(), evaluator.evaluate_real(rows[0].args[1]))
        if isinstance(parent, Parametric) and parent.family is NORMAL:
            return Parametric(NORMAL, (parent.compute_mean(), variance), evaluator)
        return Distribution(parent.compute_mean(), variance)
    with track_unknowns(evaluator) as unknowns:
        values = {row.text: list(map(evaluator.evaluate_real, row.args)) for row in rows}
    if name == "table":
        return Tabulated(values["values"], values["masses"])
    if name == "data":
        return Empirical(values["values"], evaluator)
    options: dict[str, Distribution] = {}
    for roles, parameters in values.items():
        family, convert = PARAMETRIZATIONS["normal" if name == "moments" else name][roles]
        distribution = Parametric(family, convert(*parameters), evaluator)
        if unknowns or distribution.is_valid:
            moments = Distribution(*distribution.parameters)
            options[roles] = moments if name == "moments" else distribution
    if not options:
        raise UncheckedError(f"the parameters of a {name} distribution are out of range")
    # An author keeps to one parametrization, so distributions with equal options share the choice.
    return evaluator.choose_option(f"{name} parameters {list(options)}", list(options.values()))

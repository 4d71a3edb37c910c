"""Moments and probabilities of variables whose distributions or moments the text states."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise, product

from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.probability.distributions import (
    Distribution,
    evaluate_distribution,
)
from notes2cards.check.evaluation.probability.events import combine_events
from notes2cards.check.evaluation.probability.terms import (
    MAX_VARIABLE_COUNT,
    Assumption,
    Term,
    find_distribution_key,
    get_stated_key,
    is_distribution,
    is_term,
    iter_atoms,
)
from notes2cards.check.evaluation.symbols import resolve_binding
from notes2cards.check.evaluation.values import Value, divide
from notes2cards.check.syntax.expr import MISSING, Expr, UncheckedError, build_node, is_name, walk

_NOT_POLYNOMIAL = 99
_SIGNS_BY_RELATION = {
    "<": (-1,), r"\le": (-1, 0), "=": (0,), r"\ne": (-1, 1), r"\ge": (0, 1), ">": (1,),
}  # fmt: skip


def resolve_distribution(evaluator: Evaluator, variable: Expr) -> Distribution:
    if is_distribution(variable):
        return evaluate_distribution(evaluator, variable)
    values = evaluator.environment.values
    if not (key := find_distribution_key(variable, values)):
        raise UncheckedError("the distribution of a variable is not stated")
    evaluator.used[key] = values[key]
    return evaluate_distribution(evaluator, values[key].value.expr)


class StatedModel:
    """The joint distribution of the random variables in `exprs`, as far as it is stated."""

    def __init__(self, evaluator: Evaluator, assumption: str, exprs: tuple[Expr, ...]) -> None:
        self.evaluator, self.assumption = evaluator, assumption
        self.values = evaluator.environment.values
        atoms = [atom for expr in exprs for atom in iter_atoms(expr, self.values, set())]
        self.variables = {atom.key: atom for atom in atoms if self._is_random(atom)}
        if not 0 < len(self.variables) <= MAX_VARIABLE_COUNT:
            raise UncheckedError("the distribution of a variable is not stated")
        self.first = next(iter(self.variables.values()))

    def _is_random(self, name: Expr) -> bool:
        keys = (get_stated_key(term, name) for term in (Term.MEAN, Term.VARIANCE, Term.DEVIATION))
        return self._has_distribution(name) or any(key in self.values for key in keys)

    def _has_distribution(self, name: Expr) -> bool:
        return is_distribution(name) or bool(find_distribution_key(name, self.values))

    def _get_degree(self, expr: Expr, depth: int = 0) -> int:
        """Return the degree of `expr` as a polynomial in the variables."""
        if expr.key in self.variables:
            return 1
        if is_name(expr):
            binding = self.values.get(expr.key) if depth < MAX_VARIABLE_COUNT else None
            return self._get_degree(binding.value.expr, depth + 1) if binding else 0
        degrees = [] if is_term(expr) else [self._get_degree(arg, depth) for arg in expr.args]
        if expr.kind == "dots" or (expr.kind in ("sum", "product") and any(degrees)):
            raise UncheckedError("a sum over a sample is not evaluated")
        if not any(degrees) or expr.kind in ("add", "neg", "group", "either"):
            return max(degrees, default=0)
        is_factor = expr.kind == "beside" and expr.args[1].unwrapped.kind == "add"
        is_factor &= expr.args[0].key not in self.evaluator.environment.functions
        if is_factor or expr.kind == "mul" or (expr.kind == "div" and not degrees[1]):
            return sum(degrees)
        is_square = expr.kind == "pow" and expr.args[1].key == "2"
        return 2 * degrees[0] if is_square else _NOT_POLYNOMIAL

    def _evaluate_at(self, expr: Expr, point: Mapping[str, Value]) -> Value:
        return self.evaluator.evaluate_at(expr, dict.fromkeys(self.variables, 0) | dict(point))

    def _find_stated(self, term: Term, *args: Expr) -> Value | None:
        return resolve_binding(self.evaluator, get_stated_key(term, *args))

    def _get_mean(self, variable: Expr) -> Value:
        stated = not self._has_distribution(variable)
        if stated and (mean := self._find_stated(Term.MEAN, variable)) is not None:
            return mean
        return resolve_distribution(self.evaluator, variable).compute_mean()

    def _get_covariance(self, x: Expr, y: Expr) -> Value:
        if x is y and self._has_distribution(x):
            return resolve_distribution(self.evaluator, x).compute_variance()
        if x is not y and self.assumption == Assumption.INDEPENDENT:
            return 0
        if x is y and (deviation := self._find_stated(Term.DEVIATION, x)) is not None:
            return deviation**2
        for pair in ((x, y), (y, x)):
            term, args = (Term.VARIANCE, pair[:1]) if x is y else (Term.COVARIANCE, pair)
            if (covariance := self._find_stated(term, *args)) is not None:
                return covariance
            body = build_node("pow", x, Expr("number", "2")) if x is y else build_node("mul", *pair)
            if (moment := self._find_stated(Term.MEAN, body)) is not None:
                return moment - self._get_mean(x) * self._get_mean(y)
        raise UncheckedError("a variance or a covariance is not stated")

    def compute_mean(self, body: Expr, condition: Expr) -> Value:
        if condition is not MISSING:
            raise UncheckedError("a conditional expectation is not evaluated")
        degree = self._get_degree(body)
        if degree > 2:
            return self._resolve_marginal().compute_expectation(
                lambda x: self._evaluate_at(body, {self.first.key: x})
            )
        means = {key: self._get_mean(variable) for key, variable in self.variables.items()}

        def evaluate_shifted(*keys: str) -> Value:
            return self._evaluate_at(body, {k: mean + keys.count(k) for k, mean in means.items()})

        # The Taylor series of a quadratic ends with its second differences.
        result = center = evaluate_shifted()
        for x, y in product(self.variables, repeat=2) if degree == 2 else ():
            difference = evaluate_shifted(x, y) - evaluate_shifted(x) - evaluate_shifted(y) + center
            if abs(difference) > 1e-9:
                covariance = self._get_covariance(self.variables[x], self.variables[y])
                result += divide(difference * covariance, 2)
        return result

    def compute_covariance(self, first: Expr, second: Expr, condition: Expr) -> Value:
        if condition is not MISSING or max(map(self._get_degree, (first, second))) > 1:
            bodies = (build_node("mul", first, second), first, second)
            joint, *means = (self.compute_mean(body, condition) for body in bodies)
            return joint - math.prod(means)
        slopes = [
            [
                (variable, slope)
                for key, variable in self.variables.items()
                if (slope := self._evaluate_at(body, {key: 1}) - self._evaluate_at(body, {}))
            ]
            for body in (first, second)
        ]
        return sum(a * b * self._get_covariance(x, y) for (x, a), (y, b) in product(*slopes))

    def _resolve_marginal(self) -> Distribution:
        if len(self.variables) > 1:
            raise UncheckedError("only quadratic functions of several variables are evaluated")
        return resolve_distribution(self.evaluator, self.first)

    def compute_probability(self, event: Expr) -> Value:
        """Sum the masses of the points and intervals between breakpoints where `event` holds."""
        distribution = self._resolve_marginal().choose_approximation()
        points = sorted(set(self._iter_breakpoints(event, distribution)))
        if not points:
            raise UncheckedError("the event is not a range of one variable")
        self.evaluator.is_piecewise |= len(points) > 1
        probes = [points[0] - 1, *[divide(a + b, 2) for a, b in pairwise(points)], points[-1] + 1]
        # The result is the indicator at infinity, corrected at each point where it changes.
        indicators = [int(self._holds_at(event, probe)) for probe in probes]
        result: Value = indicators[-1]
        for point, (before, after) in zip(points, pairwise(indicators), strict=True):
            if before != after:
                result += (before - after) * distribution.compute_cdf(point)
            if distribution.is_discrete and (jump := self._holds_at(event, point) - before):
                result += jump * distribution.compute_density(point)
        if (type(result) is float or not distribution.is_discrete) and abs(result) < 1e-10:
            self.evaluator.mark_inconclusive("the probability is below floating-point accuracy")
        return result

    def _iter_breakpoints(self, event: Expr, distribution: Distribution) -> Iterator[Value]:
        for relation in (node for node in walk(event) if node.kind == "relation"):
            for pair in pairwise(relation.args):
                lhs, rhs = sorted(pair, key=lambda side: side.kind != "abs")
                body, signs = (lhs.args[0], (1, -1)) if lhs.kind == "abs" else (lhs, (1,))
                if max(map(self._get_degree, (body, rhs))) != 1:
                    raise UncheckedError("the event is not a range of one variable")
                for sign in signs:
                    at_zero, at_one = (
                        sign * self._evaluate_at(body, point) - self._evaluate_at(rhs, point)
                        for point in ({}, {self.first.key: 1})
                    )
                    root = divide(at_zero, at_zero - at_one)
                    if distribution.is_discrete and type(root) is float and self.evaluator.free:
                        self.evaluator.require_integers(relation)
                        self.evaluator.mark_inconclusive("a bound may have to be an integer")
                    yield root

    def _holds_at(self, event: Expr, point: Value) -> bool:
        def test_relation(relation: Expr) -> bool:
            symbols = relation.text.split()
            if relation.kind != "relation" or not _SIGNS_BY_RELATION.keys() >= set(symbols):
                raise UncheckedError("the event is not a range of one variable")
            sides = [self._evaluate_at(side, {self.first.key: point}) for side in relation.args]
            if any(type(side) is complex for side in sides):
                raise UncheckedError("a bound is not a real number")
            signs = [(a - b > 1e-9) - (b - a > 1e-9) for a, b in pairwise(sides)]
            return all(s in _SIGNS_BY_RELATION[r] for s, r in zip(signs, symbols, strict=True))

        return combine_events(event, test_relation)

"""Finite sample spaces: the one that stated probabilities determine, and a generic one for laws."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from notes2cards.check.binding.environment import Binding
from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.probability.terms import (
    MAX_VARIABLE_COUNT,
    Assumption,
    Term,
    iter_event_names,
)
from notes2cards.check.evaluation.symbols import OPAQUE, hash_to_unit_interval
from notes2cards.check.evaluation.values import Value, divide, normalize_value
from notes2cards.check.syntax.expr import MISSING, Expr, UncheckedError, build_node, walk

Outcome = dict[str, Value]


def combine_events(event: Expr, test_atom: Callable[[Expr], bool]) -> bool:
    """Return whether `event` occurs. `MISSING` is the certain event."""
    event = event.unwrapped
    if event.kind != "set_operation":
        return event is MISSING or test_atom(event)
    first, *others = (combine_events(arg, test_atom) for arg in event.args)
    if event.text == r"\cup":
        return first or any(others)
    if event.text == r"\cap":
        return first and all(others)
    return not first if event.text == r"\neg" else first and not any(others)


def intersect_events(event: Expr, condition: Expr) -> Expr:
    return build_node("set_operation", event, condition, text=r"\cap")


def _occurs(event: Expr, outcome: Outcome) -> bool:
    return combine_events(event, lambda name: outcome.get(name.key, 0) > 0)


class GenericModel:
    """Variables with arbitrary values and an arbitrary joint distribution.

    A variable is an event too, which occurs where it is positive.
    """

    def __init__(self, evaluator: Evaluator, model: Expr) -> None:
        self.evaluator = evaluator
        evaluator.free.add(OPAQUE + "joint distribution")
        keys = [arg.text for arg in model.args]
        levels = (-2, 1, 3) if len(keys) < 3 else (-2, 1)
        self.outcomes: list[tuple[Outcome, float]] = []
        for choice in product(levels, repeat=len(keys)):
            pairs = list(enumerate(choice))
            seeds = pairs if model.text == Assumption.INDEPENDENT else [choice]
            weight = math.prod(0.2 + hash_to_unit_interval(s, evaluator.point) for s in seeds)
            if model.text != Assumption.DISJOINT or sum(level > 0 for level in choice) < 2:
                values = {keys[n]: level + hash_to_unit_interval(n, level) for n, level in pairs}
                self.outcomes.append((values, weight))
        evaluator.consume_steps(len(self.outcomes))

    def compute_probability(self, event: Expr) -> Value:
        # Otherwise an edit of `P(A \cap B)` to `P(B \cap B)` would count as a repair.
        if any(len({arg.key for arg in node.args}) < len(node.args) for node in walk(event)):
            raise UncheckedError("an event is combined with itself")
        total = sum(weight for _, weight in self.outcomes)
        return sum(weight for each, weight in self.outcomes if _occurs(event, each)) / total

    def compute_mean(self, body: Expr, condition: Expr) -> Value:
        """A condition fixes a variable at its value in the enclosing operator's outcome."""
        outcomes, key = self.outcomes, condition.key
        if condition is not MISSING:
            if key not in outcomes[0][0]:
                raise UncheckedError("the condition is not a random variable")
            value = self.evaluator.bound.get(key, outcomes[0][0][key])
            outcomes = [each for each in outcomes if each[0][key] == value]
        total = sum(weight * self.evaluator.evaluate_at(body, each) for each, weight in outcomes)
        return total / sum(weight for _, weight in outcomes)

    def compute_covariance(self, first: Expr, second: Expr, condition: Expr) -> Value:
        bodies = (build_node("mul", first, second), first, second)
        joint, *means = (self.compute_mean(body, condition) for body in bodies)
        return joint - math.prod(means)


def compute_stated_probability(
    evaluator: Evaluator, assumption: str, event: Expr, condition: Expr
) -> Value:
    """Solve the linear equations that stated probabilities impose on the outcomes' masses."""
    target = intersect_events(event, condition)
    keys = {name.key for name in iter_event_names(target)}
    premises: dict[str, Binding] = {}
    candidates = [
        (key, each, {name.key for name in iter_event_names(_get_joint_event(each))})
        for key, each in evaluator.environment.values.items()
        if each.name.expr.text == Term.PROBABILITY
    ]
    evaluator.consume_steps(len(candidates))
    for key, binding, names in candidates * MAX_VARIABLE_COUNT:
        if names & keys:
            keys, premises[key] = keys | names, binding
    if not premises or len(keys) > MAX_VARIABLE_COUNT:
        raise UncheckedError("the probability does not follow from those that are stated")
    outcomes = [
        dict(zip(sorted(keys), each, strict=True)) for each in product((0, 1), repeat=len(keys))
    ]
    evaluator.consume_steps(len(outcomes) * len(premises) * 4)
    equations = list(_iter_equations(evaluator, assumption, premises.values(), outcomes, target))
    results = []
    for seed in (1, 2):
        pairs = list(zip(outcomes, _solve_equations(equations, seed), strict=True))
        joint, total = (sum(m for o, m in pairs if _occurs(e, o)) for e in (target, condition))
        results.append(divide(joint, total))
    if results[0] != results[1] or not 0 <= results[0] <= 1:
        raise UncheckedError("the probability does not follow from those that are stated")
    evaluator.used.update(premises)
    return normalize_value(results[0])


def _get_joint_event(binding: Binding) -> Expr:
    return intersect_events(*binding.name.expr.args[1:])


def _iter_equations(
    evaluator: Evaluator,
    assumption: str,
    premises: Iterable[Binding],
    outcomes: Sequence[Outcome],
    target: Expr,
) -> Iterator[list[Value]]:
    """Yield the coefficients of each equation, followed by its right side."""
    yield [1] * (len(outcomes) + 1)
    marginals: dict[str, Value] = {}
    equations, paired = [], []
    for premise in premises:
        _, event, condition = premise.name.expr.args
        joint, stated = _get_joint_event(premise), premise.value.expr
        number, scale = (stated.args[0], 100) if stated.kind == "percent" else (stated, 1)
        value = Fraction(evaluator.evaluate_real(number)) / scale
        equations.append([_occurs(joint, o) - value * _occurs(condition, o) for o in outcomes])
        paired.append({name.key for name in iter_event_names(joint)})
        if condition is MISSING and event.key in outcomes[0]:
            marginals[event.key] = value
    counts = [sum(outcome[key] for key in marginals) for outcome in outcomes]
    is_unrelated = all(len(names & marginals.keys()) < 2 for names in paired)
    # Alternative causes of one effect, whose probabilities sum to 1, are a partition.
    has_effect = sum(len(names - marginals.keys()) == 1 < len(names) for names in paired) > 1
    are_combined = len({name.key for name in iter_event_names(target)} & marginals.keys()) > 1
    is_partition = has_effect and not are_combined and abs(sum(marginals.values()) - 1) < 0.011
    is_disjoint = assumption == Assumption.DISJOINT
    for index, outcome in enumerate(outcomes if is_unrelated else ()):
        unit = [int(index == other) for other in range(len(outcomes))]
        if counts[index] != 1 if is_partition else counts[index] > 1 and is_disjoint:
            yield [*unit, 0]
        elif assumption == Assumption.INDEPENDENT and len(marginals) == len(outcome):
            yield [*unit, math.prod(p if outcome[k] else 1 - p for k, p in marginals.items())]
    yield from ([*equation, 0] for equation in equations)


def _solve_equations(equations: Sequence[Sequence[Value]], seed: int) -> list[Fraction]:
    """Return a solution whose free unknowns depend on `seed`. A dependent equation is ignored."""
    count = len(equations[0]) - 1
    pivots: dict[int, list[Fraction]] = {}
    for equation in equations:
        row = list(map(Fraction, equation))
        for column, pivot in pivots.items():
            if factor := row[column]:
                row = [entry - factor * other for entry, other in zip(row, pivot, strict=True)]
        if (leading := next((n for n in range(count) if row[n]), None)) is not None:
            pivots[leading] = [entry / row[leading] for entry in row]
    masses = [Fraction(int(1 + 997 * hash_to_unit_interval(seed, n)), 9973) for n in range(count)]
    for column, row in reversed(pivots.items()):
        masses[column] = row[-1] - sum(row[n] * masses[n] for n in range(count) if n != column)
    return masses

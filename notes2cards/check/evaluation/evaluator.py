"""The tree-walking evaluator."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.evaluation.values import (
    Number,
    Real,
    Structure,
    Value,
    build_overflow_error,
    is_nearly_integer,
)
from notes2cards.check.syntax.expr import Expr, ExprKind, UncheckedError, iter_names

MAX_STEPS = 60_000
"""For one comparison, over all its interpretations and sample points."""
MAX_DEPTH = 110
FLOAT_ACCURACY = 1e-10
_NODE_DESCRIPTIONS = {
    "tuple": "a list", "dots": "the pattern of an ellipsis", "given": "a condition",
    "missing": "an omitted operand", "between": "a bracket with limits",
}  # fmt: skip

Handler = Callable[["Evaluator", Expr], Value | None]
Option = TypeVar("Option")


class Semantics(NamedTuple):
    """`handler` evaluates nodes of `kinds`, or returns None to defer to the next handler.

    `guard` is called once for each node, whereas `handler` is called at every sample point.
    """

    kinds: tuple[ExprKind, ...]
    handler: Handler
    guard: Callable[[Expr], object] | None = None


SemanticsTable = Mapping[ExprKind, Sequence[Semantics]]


def build_semantics_table(entries: Iterable[Semantics]) -> SemanticsTable:
    table: dict[ExprKind, list[Semantics]] = defaultdict(list)
    for entry in entries:
        for kind in entry.kinds:
            table[kind].insert(0, entry)
    return table


class IntegersRequiredError(UncheckedError):
    """Evaluation must restart, because some unknowns turned out to need integer values."""


class StepLimitError(UncheckedError):
    pass


class EvaluationState:
    """What all evaluations of one comparison share: the step budget and the interpretation."""

    def __init__(
        self, table: SemanticsTable, environment: Environment, with_bindings: bool, steps: int
    ) -> None:
        self.table = table
        self.environment = environment
        self.with_bindings = with_bindings
        self.steps = steps
        self.step_limit = steps
        self.integer_families: set[str] = set()
        self.operands: tuple[Expr, ...] = ()
        self.prefers_last_option = False
        self.choices: dict[str, tuple[int, int]] = {}
        """For each ambiguity, the index of the current option and the number of options."""

    def advance_interpretation(self) -> bool:
        """Select the next combination of options. Return False if none is left."""
        while self.choices:
            label, (index, count) = self.choices.popitem()
            if index + 1 < count:
                self.choices[label] = (index + 1, count)
                return True
        return False

    def require_steps(self) -> None:
        if self.steps < 0:
            raise StepLimitError(f"evaluation exceeded the step limit ({self.step_limit})")


class Evaluator:
    """Evaluates expressions under one interpretation, with unknowns at sample point `point`.

    `bound` gives some keys fixed values. Afterwards `free` holds the keys of the unknowns that
    were sampled, and `used` the bindings that were resolved.
    """

    def __init__(
        self, state: EvaluationState, point: int = 0, bound: Mapping[str, Value] = {}
    ) -> None:
        self.state = state
        self.environment = state.environment
        self.with_bindings = state.with_bindings
        self.point = point
        self.bound = dict(bound)
        self.free: set[str] = set()
        self.used: dict[str, Binding] = {}
        self.resolving: set[str] = set()
        self.inconclusive_reasons: list[str] = []
        self.prime_variable: str | None = None
        """The variable that a prime differentiates by: the first that a derivative names."""
        self.decimals: list[Expr] = []
        self.accuracy = FLOAT_ACCURACY
        self.is_piecewise = False
        """Set by an operator, such as `abs`, that equals another on part of its domain."""
        self.perturbed_decimal: Expr | None = None
        self.perturbation_rng: random.Random | None = None
        self.depth = 0

    def evaluate(self, expr: Expr) -> Value:
        state = self.state
        state.steps -= 1
        self.depth += 1
        try:
            if state.steps < 0 or self.depth > MAX_DEPTH:
                state.require_steps()
                raise UncheckedError(f"evaluation exceeded the depth limit ({MAX_DEPTH})")
            for handler in expr.handlers or self._select_handlers(expr):
                result = handler(self, expr)
                if result is not None:
                    if self.perturbation_rng and type(result) in (float, complex):
                        return result * (1 + self.perturbation_rng.uniform(-1e-13, 1e-13))
                    return result
        except ZeroDivisionError:
            raise UncheckedError("it divides by zero") from None
        except OverflowError:
            raise build_overflow_error() from None
        except ValueError:
            raise UncheckedError("a function is evaluated outside its domain") from None
        finally:
            self.depth -= 1
        if expr.kind == "unparsed":
            raise UncheckedError(expr.text)
        description = _NODE_DESCRIPTIONS.get(expr.kind, f"this kind of {expr.kind}")
        raise UncheckedError(f"{description} cannot be evaluated")

    def _select_handlers(self, expr: Expr) -> tuple[Handler, ...]:
        entries = self.state.table.get(expr.kind, ())
        expr.handlers = tuple([e.handler for e in entries if not e.guard or e.guard(expr)])
        return expr.handlers

    def evaluate_at(self, expr: Expr, values: Mapping[str, Value]) -> Value:
        outer = self.bound
        self.bound = {**outer, **values}
        try:
            return self.evaluate(expr)
        finally:
            self.bound = outer

    def evaluate_number(self, expr: Expr) -> Number:
        value: Number | Structure = self.evaluate(expr)
        if isinstance(value, Structure):
            raise UncheckedError("an operand is not a number")
        return value

    def evaluate_real(self, expr: Expr) -> Real:
        value = self.evaluate_number(expr)
        if isinstance(value, complex):
            raise UncheckedError("an operand is not a real number")
        return value

    def evaluate_integer(self, expr: Expr) -> int:
        value = self.evaluate_real(expr)
        if type(value) is int:
            return value
        if is_nearly_integer(value):
            return round(value)
        self.require_integers(expr)
        raise UncheckedError("an operand is not an integer")

    def require_integers(self, expr: Expr) -> None:
        """Restart the comparison with integer samples for the unknowns in `expr`."""
        named = {get_symbol_family(name.key) for name in iter_names(expr)}
        sampled = named.intersection(map(get_symbol_family, self.free))
        if families := sampled - self.state.integer_families:
            self.state.integer_families |= families
            raise IntegersRequiredError("an operand is not an integer")

    def choose_option(self, ambiguity: str, options: Sequence[Option]) -> Option:
        """Return the current interpretation of `ambiguity`. A refutation must hold under each."""
        index, _ = self.state.choices.setdefault(ambiguity, (0, len(options)))
        index = min(index, len(options) - 1)
        return options[-1 - index if self.state.prefers_last_option else index]

    def mark_inconclusive(self, reason: str) -> None:
        """The claim can still be verified, but not refuted."""
        self.inconclusive_reasons.append(reason)

    def widen_tolerance(self, accuracy: float) -> None:
        """Record the relative error of a numerical method."""
        self.accuracy = max(self.accuracy, accuracy)

    def consume_steps(self, steps: int) -> None:
        """Account for work that is not done through `evaluate`."""
        self.state.steps -= steps
        self.state.require_steps()


def get_symbol_family(key: str) -> str:
    """Return one string for `y_i`, `y_1` and `y_2`."""
    return key.partition(",")[0]

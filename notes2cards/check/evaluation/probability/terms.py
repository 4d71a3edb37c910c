"""The synthetic nodes that extractors lower probability notation to.

Each is an `apply` whose text is a `Term`. The head of a distribution names it, and each argument
is a `row` of parameters whose text is their roles: one interpretation. The head of any other term
is its model: an `Assumption`, with the variables of a general law as arguments.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum, auto

from notes2cards.check.binding.environment import Binding
from notes2cards.check.binding.terms import get_sequence_key
from notes2cards.check.syntax.expr import MISSING, Expr, is_name

MAX_VARIABLE_COUNT = 4


class Term(StrEnum):
    DISTRIBUTION = auto()
    # The last argument of these is a condition, or `MISSING`.
    PROBABILITY = auto()
    MEAN = auto()
    VARIANCE = auto()
    DEVIATION = "standard deviation"
    COVARIANCE = auto()
    CORRELATION = auto()
    # These take a variable and a point.
    DENSITY = auto()
    CDF = auto()
    QUANTILE = auto()
    MODE = auto()
    MGF = auto()
    PGF = auto()
    KERNEL = auto()
    """A formula in a variable, divided by its value at a reference point."""


class Assumption(StrEnum):
    NONE = auto()
    INDEPENDENT = auto()
    DISJOINT = auto()


TERMS = frozenset(Term)
NO_ASSUMPTION = Expr("words", Assumption.NONE)


def build_term(term: Term, *args: Expr, at: Expr = MISSING, model: Expr = NO_ASSUMPTION) -> Expr:
    return Expr("apply", term, (model, *args), at.start, at.end)


def build_distribution(
    name: str, readings: Iterable[tuple[str, Iterable[Expr]]], at: Expr = MISSING
) -> Expr:
    rows = [Expr("row", roles, tuple(parameters)) for roles, parameters in readings]
    return build_term(Term.DISTRIBUTION, *rows, at=at, model=Expr("words", name))


def is_term(expr: Expr) -> bool:
    return expr.kind == "apply" and expr.text in TERMS


def is_distribution(expr: Expr) -> bool:
    return expr.kind == "apply" and expr.text == Term.DISTRIBUTION


def get_stated_key(term: Term, *args: Expr) -> str:
    """Return the key in `Environment.values` of a term whose value the text states."""
    return f"{term}({','.join(arg.key for arg in args if arg is not MISSING)})"


def find_distribution_key(expr: Expr, values: Mapping[str, Binding]) -> str | None:
    """Return the key that binds `expr`, or the sample that it is a member of, to a distribution."""
    is_member = expr.kind == "index" and len(expr.args) == 2
    for key in (expr.key, get_sequence_key(expr.args[0])) if is_member else (expr.key,):
        if key in values:
            return key if is_distribution(values[key].value.expr) else None
    return None


def iter_atoms(expr: Expr, values: Mapping[str, Binding], seen: set[str]) -> Iterator[Expr]:
    """Yield the random variables and unbound names that `expr` depends on, through definitions."""
    if is_distribution(expr) or find_distribution_key(expr, values):
        yield expr
    elif not is_name(expr):
        for arg in expr.args[1:] if expr.kind == "apply" else expr.args:
            yield from iter_atoms(arg, values, seen)
    elif expr.key not in values:
        yield expr
    elif expr.key not in seen:
        seen.add(expr.key)
        yield from iter_atoms(values[expr.key].value.expr, values, seen)


def iter_event_names(event: Expr) -> Iterator[Expr]:
    event = event.unwrapped
    if event.kind == "set_operation":
        for arg in event.args:
            yield from iter_event_names(arg)
    elif event is not MISSING:
        yield event

"""Differential equations and recurrences, and substitution for their unknown function."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from notes2cards.check.claims.structures.lowering import build_substitution
from notes2cards.check.evaluation.calculus.binders import collect_free_keys, contains_symbol
from notes2cards.check.evaluation.calculus.definitions import get_derivative_order
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.expr import MISSING, Expr, build_node, get_terms, is_name, walk

_TIME = Expr("symbol", "t")


class Occurrence(NamedTuple):
    """`y`, `y''`, `y'(0)` or `a_{n+1}`.

    `variables` has one entry for each differentiation, `MISSING` for a prime. `argument` is the
    subscript if `notation` is "index".
    """

    key: str
    variables: tuple[Expr, ...] = ()
    argument: Expr | None = None
    notation: str = ""


def match_occurrence(expr: Expr) -> Occurrence | None:
    if expr.kind == "symbol":
        return Occurrence(expr.key)
    if expr.kind in ("apply", "beside", "index"):
        inner = match_occurrence(expr.args[0]) if len(expr.args) == 2 else None
        if not inner or (expr.kind == "beside" and expr.args[1].kind != "group"):
            return None
        if inner.notation == "index":
            return inner._replace(argument=expr.args[1].unwrapped, notation="labeled")
        return inner._replace(argument=expr.args[1].unwrapped, notation=expr.kind)
    order = get_derivative_order(expr)
    implicit = _TIME if expr.kind == "accent" else MISSING
    variables = expr.args[1:] if expr.kind == "derivative" else (implicit,) * order
    inner = match_occurrence(expr.args[0]) if variables else None
    return inner and inner._replace(variables=inner.variables + variables)


def iter_occurrences(expr: Expr, key: str) -> Iterator[Occurrence]:
    occurrence = match_occurrence(expr)
    if occurrence and occurrence.key == key:
        yield occurrence
    else:
        for arg in expr.args:
            yield from iter_occurrences(arg, key)


class Equation(NamedTuple):
    """`key` names the unknown function. `variable` is None if only primes are used."""

    chain: RelationChain
    key: str
    variable: Expr | None
    is_recurrence: bool

    @property
    def sides(self) -> tuple[Expr, Expr]:
        return self.chain.operands[0].expr, self.chain.operands[-1].expr

    def replace_unknown(self, expr: Expr, build_value: Callable[[Occurrence], Expr]) -> Expr:
        occurrence = match_occurrence(expr)
        if not occurrence or occurrence.key != self.key:
            return expr.with_args(*[self.replace_unknown(arg, build_value) for arg in expr.args])
        if occurrence.notation == "index" and not self.is_recurrence:
            return expr  # a constant, such as `y_0`
        return Expr("group", "()", (build_value(occurrence),), expr.start, expr.end)

    def substitute_solution(self, expr: Expr, solution: Expr, variable: Expr) -> Expr:
        def build_value(occurrence: Occurrence) -> Expr:
            value = build_node("group", solution, text="()")
            if order := len(occurrence.variables):
                value = build_node("derivative", value, *[variable] * order, text="d")
            if occurrence.argument is None or occurrence.argument.key == variable.key:
                return value
            return build_substitution(value, (variable, occurrence.argument))

        return self.replace_unknown(expr, build_value)

    def get_homogeneous_terms(self) -> list[Expr]:
        """Return the terms that contain the unknown, all moved to the left side."""
        lhs, rhs = self.sides
        terms = [*get_terms(lhs), *[build_node("neg", term) for term in get_terms(rhs)]]
        return [term for term in terms if contains_symbol(term, self.key)]


def match_equation(chain: RelationChain, key: str) -> Equation | None:
    """Return `chain` as a differential equation or a recurrence for the function `key`."""
    sides = chain.operands[0].expr, chain.operands[-1].expr
    occurrences = [each for side in sides for each in iter_occurrences(side, key)]
    nodes = [node for side in sides for node in walk(side)] if occurrences else []
    # In `(x y)'`, the unknown is differentiated as part of a product.
    outer = [
        n for n in nodes if n.kind in ("derivative", "prime") and contains_symbol(n.args[0], key)
    ]
    is_differential = bool(outer) or any(each.variables for each in occurrences)
    if is_differential:
        occurrences = [each for each in occurrences if each.notation != "index"]
    arguments = {each.argument.key: each.argument for each in occurrences if each.argument}
    keys = frozenset[str]().union(*map(collect_free_keys, arguments.values()))
    if any(node.kind in ("integral", "sum", "differential") for node in nodes) or len(keys) != bool(
        arguments
    ):
        return None
    if not is_differential:
        is_recurrence = len(arguments) > 1 and all(each.argument for each in occurrences)
        return Equation(chain, key, Expr("symbol", min(keys)), True) if is_recurrence else None
    named = [v for each in occurrences for v in each.variables if v is not MISSING]
    named += [v for node in outer for v in node.args[1:]]
    variables = {each.key: each for each in (*named, *arguments.values())}
    if len(variables) > 1 or not all(map(is_name, variables.values())):
        return None
    return Equation(chain, key, next(iter(variables.values()), None), False)

r"""Derivatives of what a scope has defined: `f'(2)`, `y''`, `f_{xy}`, `du`, `\nabla f`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from notes2cards.check.binding.environment import Environment
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.calculus.binders import contains_symbol
from notes2cards.check.evaluation.calculus.derivatives import MAX_ORDER
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.linear.matrix import Matrix, cross, dot
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import Expr, UncheckedError, build_node, is_name, iter_names

_VARIABLES = ("x", "t", r"\theta", "z", "s", "r", "u", "y")


class Definition(NamedTuple):
    """`term` is a name, or a function applied to its `variables`."""

    term: Expr
    variables: Sequence[Expr]


def find_definition(name: Expr, environment: Environment) -> Definition | None:
    if function := environment.functions.get(name.key):
        return Definition(Expr("apply", "", (name, *function.parameters)), function.parameters)
    if value := environment.values.get(name.key):
        names = {other.key: other for other in iter_names(value.value.expr)}
        return Definition(name, [names[key] for key in _VARIABLES if key in names])
    return None


def get_derivative_order(name: Expr) -> int:
    r"""How often `y''`, `\dot y` or `y^{(3)}` is differentiated."""
    if name.kind == "prime":
        return len(name.text)
    if name.kind == "accent":
        return {"dot": 1, "ddot": 2}.get(name.text, 0)
    is_numbered = name.kind == "marked" and name.text == "()" and name.args[1].key.isdigit()
    return min(int(name.args[1].key[:2]), MAX_ORDER + 1) if is_numbered else 0


def expand_derivative(name: Expr, environment: Environment) -> tuple[Expr, Sequence[Expr]] | None:
    """The derivative that a name stands for, and the variables of what it differentiates."""
    if name.kind == "call":
        found = find_definition(name.args[0], environment) if name.text[0] == "∇" else None
        return (name, found.variables) if found else None
    if not name.args or not (found := _differentiate(name, environment)):
        return None
    keys = [variable.key for variable in found.variables]
    if name.kind == "derivative":
        derivative = _convert_to_leibniz(name, found, environment)
        return (derivative, found.variables) if derivative else None
    if name.kind == "index":
        is_meant = len(keys) > 1 and all(by.key in keys for by in name.args[1:])
        return (
            (_evaluate_derivative(found.term, name.args[1:]), found.variables) if is_meant else None
        )
    by = [v for v in found.variables if name.kind != "accent" or v.key == "t"][:1]
    if not by or (len(keys) > 1 and found.term.kind == "apply"):
        return None
    if (
        found.term.kind != "apply"
        and name.kind == "prime"
        and environment.has_topic(Topic.COORDINATE_CHANGE)
    ):
        return None
    order = get_derivative_order(name) - get_derivative_order(
        found.term.args[0] if found.term.kind == "apply" else found.term
    )
    return (_evaluate_derivative(found.term, by * order), found.variables) if order > 0 else None


def _convert_to_leibniz(name: Expr, found: Definition, environment: Environment) -> Expr | None:
    base, *by = name.args
    binding = environment.functions.get(base.key) or environment.values[base.key]
    symbols = {symbol.key for symbol in iter_names(binding.value.expr)}
    behind = [environment.values[key].value.expr for key in symbols & environment.values.keys()]
    if all(any(contains_symbol(part, v.key) for part in (binding.value.expr, *behind)) for v in by):
        return _evaluate_derivative(found.term, by)
    if found.term.kind == "apply" and all(v.key in [p.key for p in found.variables] for v in by):
        return _evaluate_derivative(found.term, by)
    # A curve that is given by a parameter.
    other = find_definition(by[0], environment) if name.text == "d" and len(by) == 1 else None
    if other and [v.key for v in other.variables] == [v.key for v in found.variables[:1]] != []:
        return build_node(
            "div",
            *[_evaluate_derivative(each.term, found.variables[:1]) for each in (found, other)],
        )
    return None


def _differentiate(name: Expr, environment: Environment) -> Definition | None:
    base = name.args[0]
    if name.kind == "index" and base.kind == "prime":
        return None
    if name.kind in ("index", "derivative"):
        return find_definition(base, environment) if is_name(base) else None
    if not (order := get_derivative_order(name)):
        return None
    lower = Expr("prime", "'" * (order - 1), (base,))
    return find_definition(base, environment) or (
        find_definition(lower, environment) if order > 1 else None
    )


def _evaluate_derivative(term: Expr, variables: Sequence[Expr]) -> Expr:
    return build_node("derivative", Expr("group", "()", (term,)), *variables, text="d")


def _differentiate_binding(evaluator: Evaluator, expr: Expr) -> Value | None:
    if expr.text[:1] == "∇" and not (
        evaluator.with_bindings and expand_derivative(expr, evaluator.environment)
    ):
        raise UncheckedError("`\\nabla` is evaluated only for what has been defined")
    if not evaluator.with_bindings:
        return None
    environment = evaluator.environment
    name, *arguments = expr.args if expr.kind in ("apply", "beside") else (expr,)
    if expr.kind == "beside" and (arguments[0].kind != "group" or not get_derivative_order(name)):
        return None
    if (
        expr.kind == "beside"
        and arguments[0].unwrapped.kind == "add"
        and name.args[0].key in environment.values
    ):
        return None
    if not name.args or name.key in evaluator.bound or name.args[0].key in evaluator.resolving:
        return None
    found = expand_derivative(name, environment)
    if (
        found is None
        or _is_bound_since(name, environment)
        or (arguments and len(arguments) != len(found[1]))
    ):
        return None
    derivative, variables = found
    position = {
        v.key: evaluator.evaluate(argument)
        for v, argument in zip(variables, arguments, strict=False)
    }
    if derivative is name:
        return evaluator.evaluate_at(Expr("nabla", name.text[1:], name.args), position)
    return evaluator.evaluate_at(derivative, position)


def _differentiate_field(evaluator: Evaluator, expr: Expr) -> Value:
    term, variables = find_definition(expr.args[0], evaluator.environment) or Definition(expr, ())
    keys = [variable.key for variable in variables]
    if not keys or not all(re.fullmatch(r"[xyz]|index:\(x,\d\)", key) for key in keys):
        raise UncheckedError("the coordinates may not be Cartesian")
    value = evaluator.evaluate(term)
    if term.kind != "apply":
        size = len(value.entries) if isinstance(value, Matrix) else 3 if "z" in keys else 2
        variables = [Expr("symbol", key) for key in "xyz"[:size]]
    order = 1 + (expr.text == "laplacian")
    rates = [evaluator.evaluate(_evaluate_derivative(term, [v] * order)) for v in variables]
    if expr.text == "laplacian":
        return sum(rates)
    if isinstance(value, Matrix) != (expr.text != "grad"):
        raise UncheckedError("the operand types are incompatible")
    if expr.text == "grad":
        return Matrix.vector(rates)
    axes = [Matrix.vector(row) for row in Matrix.identity(len(rates)).rows]
    if value.shape != axes[0].shape or (expr.text == "curl" and len(rates) != 3):
        raise UncheckedError("the operand types are incompatible")
    multiply = dot if expr.text == "div" else cross
    return sum(multiply(axis.entries, rate.entries) for axis, rate in zip(axes, rates, strict=True))


def _is_bound_since(name: Expr, environment: Environment) -> bool:
    """What was last said of `f'` itself counts, unless f has been defined anew."""
    own, base = (
        environment.functions.get(part.key) or environment.values.get(part.key)
        for part in (name, name.args[0])
    )
    return own is not None and (base is None or own.chain.index > base.chain.index)


def _evaluate_differential(evaluator: Evaluator, expr: Expr) -> Value | None:
    if not evaluator.with_bindings or expr.key in evaluator.bound:
        return None
    found = find_definition(expr.args[0], evaluator.environment)
    if not found or not found.variables or expr.key in evaluator.resolving:
        return None
    terms = [
        build_node("mul", _evaluate_derivative(found.term, [v]), build_node("differential", v))
        for v in found.variables
    ]
    evaluator.resolving.add(expr.key)
    try:
        return evaluator.evaluate(build_node("add", *terms))
    finally:
        evaluator.resolving.discard(expr.key)


SEMANTICS = (
    Semantics(
        (
            "prime",
            "accent",
            "marked",
            "index",
            "derivative",
            "call",
            "apply",
            "beside",
        ),
        _differentiate_binding,
    ),
    Semantics(("nabla",), _differentiate_field),
    Semantics(("differential",), _evaluate_differential),
)

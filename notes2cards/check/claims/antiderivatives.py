"""Relations between indefinite integrals, lowered to identities between their derivatives."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.claims.comparisons import iter_binding_variants
from notes2cards.check.evaluation.calculus.binders import build_derivative, contains_symbol
from notes2cards.check.evaluation.calculus.definitions import find_definition
from notes2cards.check.syntax.chains import Operand, Relation, RelationChain
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    UncheckedError,
    build_node,
    build_number,
    get_terms,
    is_name,
    iter_names,
    walk,
)

_INTEGRATION_CONSTANT = re.compile(
    r"(?:index:\(|prime:'+\(|accent:\w+\()?[CcKkAD](?:,\w+)?\)?|index:\(\w,0\)|words:(?:const|cost|cte).*"
)


def extract_antiderivatives(relation: Relation, environment: Environment) -> Iterator[Claim]:
    lhs, rhs, chain = relation.lhs, relation.rhs, relation.chain
    if relation.symbol != "=" or not environment.scope.search_tex(r"\\int|∫"):
        return
    if is_name(lhs.expr):
        binding = None if relation.position else environment.values.get(lhs.expr.key)
        if not binding or rhs.expr.kind != "add" or contains_symbol(rhs.expr, lhs.expr.key):
            return
        lhs, chain = binding.value, binding.chain
    variables = _collect_integration_variables(chain)
    if not variables or any(map(_has_definite_integral, (lhs.expr, rhs.expr))):
        return
    sides = _lower_integrating_factor(lhs, rhs)
    written = lhs, rhs
    lhs, rhs = (
        _remove_new_constants(lhs, rhs, environment),
        _remove_new_constants(rhs, lhs, environment),
    )
    if sides is None:
        variable = _select_independent_variable(variables, (lhs.expr, rhs.expr), environment)
        sides = (
            _differentiate_operand(lhs, variable, environment),
            _differentiate_operand(rhs, variable, environment),
        )
    claim = build_relation_claim(ClaimKind.IDENTITY, Operator.INTEGRAL, relation, environment)
    claim = replace(claim, lhs=sides[0], rhs=sides[1], sources=written)
    yield claim
    yield from iter_binding_variants(claim)


def _remove_new_constants(operand: Operand, other: Operand, environment: Environment) -> Operand:
    """A lone symbol that only one side has is a constant of integration, whatever its name."""
    terms = get_terms(operand.expr)
    last = terms[-1]
    is_new = (
        last.kind == "symbol"
        and not contains_symbol(other.expr, last.key)
        and last.key not in environment.values
    )
    is_repeated = any(contains_symbol(term, last.key) for term in terms[:-1])
    if not terms[1:] or not is_new or is_repeated or not _find_indefinite_integrals(other.expr):
        return operand
    return operand.with_expr(operand.expr.with_args(*terms[:-1]))


def _find_indefinite_integrals(expr: Expr) -> list[Expr]:
    return [n for n in walk(expr) if n.kind == "integral" and n.args[2] is n.args[3] is MISSING]


def _has_definite_integral(expr: Expr) -> bool:
    """A derivation often omits the limits in some lines, which are then not antiderivatives."""
    return any(n.kind in ("integral", "between") and n.args[2] is not MISSING for n in walk(expr))


def _collect_integration_variables(chain: RelationChain) -> list[Expr]:
    integrals = [n for operand in chain.operands for n in _find_indefinite_integrals(operand.expr)]
    return list({integral.args[1].key: integral.args[1] for integral in integrals}.values())


def _select_independent_variable(
    variables: list[Expr], sides: tuple[Expr, Expr], environment: Environment
) -> Expr:
    r"""After `u = x^2` it is x, and after `x = \sin t` it is t."""
    used = [v for v in variables if any(contains_symbol(side, v.key) for side in sides)]
    if len(used) > 1:
        used = [
            v for v in used if not (found := find_definition(v, environment)) or not found.variables
        ]
    if len(used) != 1 or used[0] is MISSING:
        raise UncheckedError("the variable of integration is not clear")
    return used[0]


def _lower_integrating_factor(lhs: Operand, rhs: Operand) -> tuple[Operand, Operand] | None:
    r"""`\exp(\int p \, dx) = m` means `p = m'/m`, whatever the constant."""
    expr = lhs.expr
    if expr.text != "exp" and not (expr.kind == "pow" and expr.args[0].key == "e"):
        return None
    integral = expr.args[-1].unwrapped
    if _find_indefinite_integrals(expr) != [integral] or _find_indefinite_integrals(rhs.expr):
        return None
    integrand, variable, *_ = integral.args
    if not contains_symbol(rhs.expr, variable.key) or not contains_symbol(integrand, variable.key):
        return None
    rate = build_node("div", build_derivative(rhs.expr, variable), rhs.expr)
    return (
        lhs.with_expr(integrand, "the integrand of {}"),
        rhs.with_expr(rate, "the logarithmic derivative of {}"),
    )


def _differentiate_operand(operand: Operand, variable: Expr, environment: Environment) -> Operand:
    expr = operand.expr
    keys = (variable.key, *environment.values)
    if not _find_indefinite_integrals(expr) and not any(contains_symbol(expr, key) for key in keys):
        raise UncheckedError("an integral without limits is equated to a constant")
    description = "the integrand of {}" if expr.kind == "integral" else "the derivative of {}"
    return operand.with_expr(_differentiate(expr, variable), description)


def _differentiate(expr: Expr, variable: Expr) -> Expr:
    """Integrals may be added and scaled, but their constants must drop out."""
    if expr.kind == "add":
        terms = [
            t
            for t in expr.args
            if t.key == variable.key or not _INTEGRATION_CONSTANT.fullmatch(t.key)
        ]
        return expr.with_args(*[_differentiate(t, variable) for t in terms or [build_number(0)]])
    integrals = _find_indefinite_integrals(expr)
    if not integrals:
        return build_derivative(expr, variable)
    if expr.kind in ("neg", "group"):
        inner = _differentiate(expr.args[0], variable)
        return Expr(expr.kind, "-" * (expr.kind == "neg"), (inner,), expr.start, expr.end)
    if integrals == [expr]:
        body, own_variable = _remove_differential(expr.args[0]), expr.args[1]
        if own_variable.key == variable.key:
            return body
        return Expr("mul", "", (body, _differentiate(own_variable, variable)), expr.start, expr.end)
    factors = [arg for arg in expr.args if _find_indefinite_integrals(arg)]
    variables = {variable.key, *(integral.args[1].key for integral in integrals)}
    is_scaled = expr.kind == "mul" or (expr.kind == "div" and factors[0] is expr.args[0])
    others = [name.key for arg in expr.args if arg not in factors for name in iter_names(arg)]
    if not is_scaled or len(factors) > 1 or variables.intersection(others):
        raise UncheckedError("the value depends on a constant of integration")
    return expr.with_args(*[_differentiate(a, variable) if a in factors else a for a in expr.args])


def _remove_differential(expr: Expr) -> Expr:
    if expr.kind == "differential":
        return build_number(1)
    return expr.with_args(*map(_remove_differential, expr.args))

"""Laplace transforms, residues and integrals around circles, lowered to ordinary integrals."""

from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.claims.structures.lowering import build_substitution, build_sum
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.calculus.binders import build_product, collect_free_keys
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    build_node,
    build_number,
    get_terms,
    match_call,
    walk,
)

_ANGLE, _PI = Expr("symbol", "contour angle"), Expr("symbol", r"\pi")
_FULL_TURN = build_node("mul", build_number(2), _PI)
_IMAGINARY_UNIT = build_node("root", build_node("neg", build_number(1)), build_number(2))
_CONSTANTS = {"i": _IMAGINARY_UNIT, "e": build_node("call", build_number(1), text="exp")}
_RESIDUE_RADIUS = build_node("div", build_number(1), build_number(14))


def extract_transforms(relation: Relation, environment: Environment) -> Iterator[Claim]:
    if relation.symbol != "=" or not environment.scope.search_tex(r"\\o?int|[Rr]es|mathcal\W*L"):
        return
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    integral = _lower_laplace_transform(lhs, rhs, environment) or _lower_residue(lhs, environment)
    if lhs.kind == "integral" and not environment.has_topic(Topic.NONSTANDARD_CONTOUR):
        integral = _lower_circle_integral(lhs)
    if integral:
        claim = build_relation_claim(ClaimKind.EVALUATION, Operator.INTEGRAL, relation, environment)
        uses_function = not collect_free_keys(lhs).isdisjoint(environment.functions)
        claim = claim.with_exprs(_bind_constants(integral), _bind_constants(rhs))
        claim.lhs.description = "{}"
        yield replace(claim, with_bindings=uses_function)


def _bind_constants(expr: Expr) -> Expr:
    """Here `i` is the imaginary unit, even in a subscript such as `z = i`."""
    constants = [(node, _CONSTANTS[node.key]) for node in walk(expr) if node.key in _CONSTANTS]
    return build_substitution(expr, *constants) if constants else expr


def _lower_laplace_transform(expr: Expr, result: Expr, environment: Environment) -> Expr | None:
    """The variable of each domain is the symbol that the other side lacks."""
    if expr.kind not in ("mul", "beside") or [a.key for a in expr.args[:-1]] != [r"\mathcal{L}"]:
        return None
    argument = expr.args[1]
    if argument.kind not in ("group", "tuple") or len(argument.args) != 1:
        return None
    if argument.kind == "group" and "laplace" not in environment.scope.prose.words:
        return None  # it may be a span, a likelihood or a Lagrangian
    body_keys, result_keys = collect_free_keys(argument), collect_free_keys(result)
    times, frequencies = body_keys - result_keys, result_keys - body_keys
    if len(frequencies) != 1 or len(times) != bool(body_keys):
        return None
    time, frequency = Expr("symbol", min(times, default="time")), Expr("symbol", min(frequencies))
    kernel = build_node("call", build_node("neg", build_node("mul", frequency, time)), text="exp")
    body = build_node("mul", argument.args[0], kernel)
    return build_node("integral", body, time, build_number(0), Expr("infinity"), text=r"\int")


def _lower_residue(expr: Expr, environment: Environment) -> Expr | None:
    name, arguments = match_call(expr) or ("", ())
    head = expr.args[0] if expr.kind == "mul" else MISSING
    if name.lower() == "res" and len(arguments) == 2:
        body, pole = arguments
        function = environment.functions.get(body.key)
        keys = [p.key for p in function.parameters] if function else sorted(collect_free_keys(body))
        if len(keys) != 1:
            return None
        variable = Expr("symbol", keys[0])
        body = build_node("apply", body, variable) if function else body
    elif head.kind == "index" and head.args[0].text.lower() == "res" and head.args[1].text == "=":
        (variable, pole), body = head.args[1].args, build_product(expr.args[1:])
    else:
        return None
    if pole.kind in ("infinity", "relation") or body.kind == "symbol":
        return None
    integral = _build_circle_integral(body, variable, pole, _RESIDUE_RADIUS)
    return build_node("div", integral, build_node("mul", _FULL_TURN, _IMAGINARY_UNIT))


def _lower_circle_integral(expr: Expr) -> Expr | None:
    """The contour is `|z| = r` or `|z - a| = r`."""
    body, variable, contour, upper = expr.args
    if upper is not MISSING or contour.text != "=" or contour.args[0].kind != "abs":
        return None
    first, *shift = get_terms(contour.args[0].args[0])
    if first.key != variable.key or variable.kind != "symbol" or variable.key.startswith(r"\math"):
        return None
    center = build_node("neg", build_sum(shift))
    return _build_circle_integral(body, variable, center, contour.args[1])


def _build_circle_integral(body: Expr, variable: Expr, center: Expr, radius: Expr) -> Expr:
    rotation = build_node("call", build_node("mul", _IMAGINARY_UNIT, _ANGLE), text="exp")
    offset = build_node("mul", radius, rotation)
    value = build_substitution(
        body,
        (variable, build_node("add", center, offset)),
        (build_node("differential", variable), build_number(1)),
    )
    integrand = build_node("mul", value, _IMAGINARY_UNIT, offset)
    return build_node("integral", integrand, _ANGLE, build_number(0), _FULL_TURN, text=r"\int")

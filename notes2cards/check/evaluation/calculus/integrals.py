"""Definite integrals, and the bracket `[F]_a^b`."""

import math
from itertools import pairwise

from notes2cards.check.evaluation.calculus.binders import (
    FORMAL,
    build_function,
    contains_symbol,
    has_number_over,
    has_opaque,
    mark_if_variable_unused,
    track_unknowns,
)
from notes2cards.check.evaluation.calculus.limits import estimate_limit
from notes2cards.check.evaluation.calculus.quadrature import (
    ACCURACY,
    integrate,
    integrate_gauss,
    zeros,
)
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.symbols import hash_to_unit_interval
from notes2cards.check.evaluation.values import Structure, Value, normalize_value
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    UncheckedError,
    build_node,
    collect_node_kinds,
    is_name,
    iter_names,
    walk,
)

_NON_SMOOTH = frozenset({"abs", "floor", "ceil", "cases", "mod", "max", "min", "sgn"})
_USUAL_VARIABLES = ("x", "t", "u", "y", r"\theta", "r", "s", "z")


def _evaluate_integral(evaluator: Evaluator, expr: Expr) -> Value:
    body, variable, lower, upper = expr.args
    if lower is MISSING and upper is MISSING:
        raise UncheckedError("an integral has no limits")
    function = build_function(evaluator, body, variable)
    if lower.key == r"\mathbb{R}":
        start, end = -math.inf, math.inf
    elif upper is MISSING or expr.text != r"\int":
        raise UncheckedError("integrals over curves and regions are not evaluated")
    elif (named := _evaluate_bound(lower)[0]) and named.key != variable.key:
        raise UncheckedError("the limits are those of another variable")
    else:
        start, end = (
            float(evaluator.evaluate_real(_evaluate_bound(limit)[1])) for limit in (lower, upper)
        )
    if (lower.key, upper.key) == ("1", "2") and not contains_symbol(body, variable.key):
        evaluator.mark_inconclusive("the limits 1 and 2 may be states")
    is_finite = math.isfinite(end - start)
    inside = start + (end - start) * 0.437 if is_finite else max(start, min(end, 1) - 1) + 0.437
    with track_unknowns(evaluator) as encountered:
        sample = function(inside)
    if is_finite and not evaluator.used and all(part.key != variable.key for part in walk(body)):
        if "integral" not in collect_node_kinds(body) and not evaluator.bound:
            mark_if_variable_unused(evaluator, body, variable, encountered)
        return sample * (end - start)
    evaluator.widen_tolerance(ACCURACY)
    if not has_opaque(encountered):
        return normalize_value(_integrate_numerically(evaluator, expr, start, end))
    if "integral" in collect_node_kinds(body):
        raise UncheckedError(FORMAL)
    evaluator.mark_inconclusive(FORMAL)
    with track_unknowns(evaluator, keep=False):
        if is_finite:
            return normalize_value(integrate_gauss(function, start, end, 7)[0])
        return normalize_value(
            integrate_gauss(function, inside, inside + 1 + hash_to_unit_interval(start, end), 2)[0]
        )


def _integrate_rectangle(evaluator: Evaluator, expr: Expr) -> Value:
    body, _, region, _ = expr.args
    if binding := evaluator.with_bindings and evaluator.environment.values.get(region.key):
        evaluator.used[region.key], region = binding, binding.value.expr
    is_square = region.kind == "pow" and region.args[1].key == "2"
    ranges = region.args[:1] * 2 if is_square else region.args * (region.text == r"\times")
    is_plane = all(name.key in ("x", "y", "e", r"\pi") for name in iter_names(body))
    if not is_plane or [(part.kind, len(part.args)) for part in ranges] != [("tuple", 2)] * 2:
        raise UncheckedError("integrals over curves and regions are not evaluated")
    for variable, ends in zip("xy", ranges, strict=True):
        body = Expr("integral", r"\int", (body, Expr("symbol", variable), *ends.args))
    return evaluator.evaluate(body)


def _integrate_numerically(evaluator: Evaluator, expr: Expr, start: float, end: float) -> complex:
    body, variable = expr.args[:2]
    parts = list(walk(body))
    exponents = [p.args[-1] for p in parts if p.kind == "pow" or p.text == "exp"]
    is_wide = 200 < abs(end - start) < math.inf and any(
        contains_symbol(e, variable.key) for e in exponents
    )
    if body.unwrapped.kind == "add" and (is_wide or any(has_number_over(30, e) for e in exponents)):
        evaluator.mark_inconclusive("a narrow peak may have been missed")
    cuts = {start, end}
    for part in parts if math.isfinite(end - start) else ():
        if (
            part.kind == "abs"
            and contains_symbol(part, variable.key)
            and "integral" not in collect_node_kinds(body)
        ):
            cuts.update(zeros(build_function(evaluator, part.args[0], variable), start, end))
    is_non_smooth = any(part.kind in _NON_SMOOTH or part.text in _NON_SMOOTH for part in parts)
    is_oscillatory = any(part.text in ("sin", "cos", "i") for part in parts)
    function = build_function(evaluator, body, variable)
    return sum(
        integrate(function, *ends, is_non_smooth=is_non_smooth, is_oscillatory=is_oscillatory)
        for ends in pairwise(sorted(cuts, reverse=start > end))
    )


def _evaluate_bound(limit: Expr) -> tuple[Expr | None, Expr]:
    """A limit may name its variable, as in `x = 0`."""
    if (
        limit.kind == "relation"
        and limit.text == "="
        and (is_name(limit.args[0]) or limit.args[0].kind == "differential")
    ):
        return limit.args[0], limit.args[1]
    return None, limit


def _evaluate_between(evaluator: Evaluator, expr: Expr) -> Value | None:
    if expr.kind == "index":
        if (
            expr.args[0].kind != "group"
            or len(expr.args) != 2
            or not _evaluate_bound(expr.args[1])[0]
        ):
            return None
        expr = Expr("between", "", (*expr.args, MISSING))
    body, lower, upper = expr.args
    (named, lower), (also_named, upper) = _evaluate_bound(lower), _evaluate_bound(upper)
    if body.kind == "add" and expr.text == "|":
        outside = evaluator.choose_option(f"the reach of a bar {expr.start}", range(len(body.args)))
        if outside:
            inside = Expr("between", "", (build_node("add", *body.args[outside:]), *expr.args[1:]))
            return evaluator.evaluate(body.with_args(*body.args[:outside], inside))
    if upper is MISSING:
        return _evaluate_substitution(evaluator, body, expr.args[1])
    variable = named or also_named or _infer_variable(evaluator, body, lower, upper)
    if named and not contains_symbol(body, named.key):
        raise UncheckedError("the limits are those of another variable")
    ends = [evaluator.evaluate_real(limit) for limit in (lower, upper)]
    values = []
    for end, other in (ends, ends[::-1]):
        inconclusive_reasons = len(evaluator.inconclusive_reasons)
        try:
            value = evaluator.evaluate_at(body, {variable.key: end}) if math.isfinite(end) else None
            if isinstance(value, Structure):
                raise UncheckedError("expected a number")
        except UncheckedError as error:
            if type(error) is not UncheckedError:
                raise
            value = None
        if value is None:
            del evaluator.inconclusive_reasons[inconclusive_reasons:]
            value = estimate_limit(evaluator, body, variable, end, 1 if other > end else -1)
        values.append(value)
    return normalize_value(values[1] - values[0])


def _evaluate_substitution(evaluator: Evaluator, body: Expr, position: Expr) -> Value:
    ends = [
        _evaluate_bound(part)
        for part in (position.args if position.kind == "tuple" else (position,))
    ]
    if not all(name for name, _ in ends):
        raise UncheckedError("a substitution names no variable")
    return evaluator.evaluate_at(
        body, {name.key: evaluator.evaluate(value) for name, value in ends if name}
    )


def _infer_variable(evaluator: Evaluator, body: Expr, *limits: Expr) -> Expr:
    names = {name.key: name for name in iter_names(body) if name.key not in ("e", r"\pi", "i")}
    chain = evaluator.environment.chain
    integrated = {
        part.args[1].key
        for operand in (chain.operands[:-1] if chain else ())
        for part in walk(operand.expr)
        if part.kind == "integral"
    }
    fixed = {name.key for limit in limits for name in iter_names(limit)}
    unbound = [key for key in names if key not in evaluator.bound]
    inner = [key for key in unbound if key not in fixed]
    for candidates in (
        [key for key in unbound if key in integrated],
        [key for key in names if key in integrated],
        [key for key in names if key in _USUAL_VARIABLES and key not in fixed],
        inner or list(names),
    ):
        if candidates:
            return names[evaluator.choose_option(f"the variable of {body.key}", candidates)]
    raise UncheckedError("the variable is not clear")


SEMANTICS = (
    Semantics(("integral",), _evaluate_integral),
    Semantics(("integral",), _integrate_rectangle, lambda expr: expr.text == r"\iint"),
    Semantics(
        (
            "between",
            "index",
        ),
        _evaluate_between,
    ),
)

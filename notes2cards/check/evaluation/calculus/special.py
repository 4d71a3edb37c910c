"""Special functions, functions given by cases, and complex conjugates."""

import math
import operator
from collections.abc import Callable
from itertools import pairwise

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import Real, Value, build_overflow_error, divide
from notes2cards.check.syntax.expr import Expr, UncheckedError, is_name, match_call

_ORDERS: dict[str, Callable[[Real, Real], bool]] = {
    "<": operator.lt, ">": operator.gt, r"\le": operator.le, r"\ge": operator.ge,
    "=": operator.eq, r"\ne": operator.ne,
}  # fmt: skip
_OTHER_GAMMA = r"\\Gamma(?!\s*(?:\\left\s*|\\!\s*|\\[bB]igg?l?\s*)*\()|\\sim\s*\\Gamma"


def _evaluate_gamma(value: Real) -> Real:
    if value > 170:
        raise build_overflow_error()
    return math.factorial(value - 1) if type(value) is int else math.gamma(value)


def _evaluate_zeta(value: Real) -> float:
    import mpmath

    return float(mpmath.zeta(float(value)))


_FUNCTIONS: dict[tuple[str, int], Callable[..., Real]] = {
    (r"\Gamma", 1): _evaluate_gamma,
    ("B", 2): lambda a, b: divide(_evaluate_gamma(a) * _evaluate_gamma(b), _evaluate_gamma(a + b)),
    (r"\zeta", 1): _evaluate_zeta,
    ("erf", 1): math.erf,
    ("erfc", 1): math.erfc,
    ("sgn", 1): lambda value: (value > 0) - (value < 0),
}


def _is_special(expr: Expr) -> bool:
    name, arguments = match_call(expr) or ("", ())
    return (name, len(arguments)) in _FUNCTIONS


def _evaluate_special(evaluator: Evaluator, expr: Expr) -> Value | None:
    name, arguments = match_call(expr) or ("", ())
    if not _is_meant(evaluator, name):
        return None
    evaluator.is_piecewise |= name == "sgn"
    return _FUNCTIONS[name, len(arguments)](*map(evaluator.evaluate_real, arguments))


def _is_meant(evaluator: Evaluator, name: str) -> bool:
    """These symbols are also groups, balls, bilinear forms and roots of unity."""
    scope = evaluator.environment.scope
    if name == "B":
        return scope.search_tex(r"\\Gamma") or Topic.BETA_FUNCTION in scope.topics
    if name == r"\zeta":
        return scope.search_tex(r"\\sum|\\pi\^") or Topic.ZETA_FUNCTION in scope.topics
    if name == r"\Gamma" and Topic.GAMMA_FUNCTION not in scope.topics:
        return scope.search_tex(r"\\int|!|\\pi|\\frac") and not scope.search_tex(_OTHER_GAMMA)
    return True


def _evaluate_cases(evaluator: Evaluator, expr: Expr) -> Value:
    evaluator.is_piecewise = True
    with_unknowns = len(evaluator.free)
    for value, condition in (row.args for row in expr.args):
        is_default = condition is expr.args[-1].args[1] and condition.kind == "words"
        if (is_default and "\\" not in condition.text) or _is_condition_true(evaluator, condition):
            if len(evaluator.free) > with_unknowns:
                evaluator.mark_inconclusive("only some of the cases are tried")
            return evaluator.evaluate(value)
    raise UncheckedError("none of the cases applies")


def _is_condition_true(evaluator: Evaluator, condition: Expr) -> bool:
    if condition.kind == "mul" and condition.args[-1].text in ("even", "odd", "is even", "is odd"):
        remainder = evaluator.evaluate_integer(condition.with_args(*condition.args[:-1])) % 2
        return remainder == condition.args[-1].text.endswith("odd")
    signs = condition.text.split()
    if condition.kind != "relation" or not _ORDERS.keys() >= set(signs):
        raise UncheckedError("the condition of a case is not understood")
    pairs = pairwise(map(evaluator.evaluate_real, condition.args))
    return all(_ORDERS[sign](*pair) for sign, pair in zip(signs, pairs, strict=True))


def _evaluate_conjugate(evaluator: Evaluator, expr: Expr) -> Value | None:
    base = expr.args[0]
    if expr.text not in ("bar", "*") or expr.key in evaluator.bound:
        return None
    if is_name(base):
        if not evaluator.with_bindings or base.key not in evaluator.environment.values:
            return None
        value = evaluator.evaluate(base)
        return value.conjugate() if type(value) is complex else None
    value = evaluator.evaluate(base)
    if type(value) is not complex:
        return None
    if evaluator.free:
        evaluator.mark_inconclusive("unknowns may be complex")
    return value.conjugate()


SEMANTICS = (
    Semantics(
        (
            "call",
            "apply",
        ),
        _evaluate_special,
        _is_special,
    ),
    Semantics(("cases",), _evaluate_cases),
    Semantics(
        (
            "accent",
            "marked",
        ),
        _evaluate_conjugate,
    ),
)

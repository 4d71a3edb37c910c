"""The elementary functions."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import Number, Structure, Value, is_exact, normalize_value
from notes2cards.check.syntax.expr import MISSING, Expr, UncheckedError, walk

Function = Callable[[complex], complex]

_OF_ANGLES: dict[str, Function] = {
    "sin": cmath.sin,
    "cos": cmath.cos,
    "tan": cmath.tan,
    "cot": lambda z: cmath.cos(z) / cmath.sin(z),
    "sec": lambda z: 1 / cmath.cos(z),
    "csc": lambda z: 1 / cmath.sin(z),
    "cosec": lambda z: 1 / cmath.sin(z),
}
_TO_ANGLES: dict[str, Function] = {
    "arcsin": cmath.asin,
    "arccos": cmath.acos,
    "arctan": cmath.atan,
    "arccot": lambda z: math.pi / 2 - cmath.atan(z),
    "arcsec": lambda z: cmath.acos(1 / z),
    "arccsc": lambda z: cmath.asin(1 / z),
}
_OTHERS: dict[str, Function] = {
    "exp": cmath.exp,
    "sinh": cmath.sinh,
    "cosh": cmath.cosh,
    "tanh": cmath.tanh,
    "coth": lambda z: 1 / cmath.tanh(z),
    "sech": lambda z: 1 / cmath.cosh(z),
    "csch": lambda z: 1 / cmath.sinh(z),
    **dict.fromkeys(("arsinh", "arcsinh"), cmath.asinh),
    **dict.fromkeys(("arcosh", "arccosh"), cmath.acosh),
    **dict.fromkeys(("artanh", "arctanh"), cmath.atanh),
}
_OF_COMPLEX: dict[str, Callable[[complex], float]] = {
    "Re": lambda z: z.real,
    "Im": lambda z: z.imag,
    "arg": cmath.phase,
}
_RADIANS = {"°": math.pi / 180}


def _call_function(function: Function, argument: Number) -> Value:
    return normalize_value(complex(function(complex(argument))))


def _evaluate_elementary(evaluator: Evaluator, expr: Expr) -> Value | None:
    name = expr.text
    if len(expr.args) != 1:
        return None
    (argument,) = expr.args
    if name in _OF_ANGLES:
        radians = _evaluate_angle(evaluator, argument)
        value = _call_function(_OF_ANGLES[name], radians)
        return (
            0.0 if abs(value) < 1e-15 * abs(complex(radians)) < 1e-12 else value
        )  # rounding error at a zero
    if name in _TO_ANGLES:
        evaluator.is_piecewise = True
        angle = _call_function(_TO_ANGLES[name], evaluator.evaluate_number(argument))
        if "°" in evaluator.bound:
            return angle
        return angle * evaluator.choose_option("angles are in radians", (1, 180 / math.pi))
    if name in _OTHERS:
        return _call_function(_OTHERS[name], evaluator.evaluate_number(argument))
    if name in ("ln", "lg"):
        base = math.e if name == "ln" else evaluator.choose_option("the base of lg", (10, 2))
        return _evaluate_logarithm(evaluator, argument) / math.log(base)
    if name in _OF_COMPLEX:
        value = evaluator.evaluate_number(argument)
        if evaluator.free or (name == "arg" and not isinstance(value, complex)):
            evaluator.mark_inconclusive(
                "unknowns may be complex, and an argument has several values"
            )
        turns = evaluator.choose_option("the branch of arg", (0, 1, -1, 2)) if name == "arg" else 0
        return _OF_COMPLEX[name](complex(value)) + turns * math.tau
    return None


def _evaluate_angle(evaluator: Evaluator, argument: Expr) -> Number:
    """`\\sin 30` may be in degrees, and so may the x of `\\sin(90 - x)`."""
    in_radians, has_long_number = _detect_angle_unit(argument)
    angle: Number | Structure = evaluator.evaluate_at(argument, _RADIANS)
    if isinstance(angle, Structure):
        raise UncheckedError("expected a number")
    if not in_radians and (has_long_number or is_exact(angle)):
        return angle / evaluator.choose_option("angles are in radians", (1, 180 / math.pi))
    return angle


@lru_cache(maxsize=64)
def _detect_angle_unit(angle: Expr) -> tuple[bool, bool]:
    """Whether it comes out in radians, and whether it has a number as large as degrees are."""
    parts = [part for part in walk(angle) if len(part.args) < 2]
    return (
        any(part.kind == "degrees" or part.key == r"\pi" for part in parts),
        any(part.kind == "number" and len(part.text) > 1 for part in parts),
    )


def _evaluate_logarithm(evaluator: Evaluator, argument: Expr) -> Value:
    value = evaluator.evaluate_number(argument)
    if isinstance(value, complex) or value <= 0:
        evaluator.mark_inconclusive(
            "the logarithm of a negative or complex number has several values"
        )
        return _call_function(cmath.log, value)
    if isinstance(value, float):
        return math.log(value)
    return math.log(value.numerator) - math.log(value.denominator)


def _compute_log(evaluator: Evaluator, expr: Expr) -> Value:
    argument, base = expr.args
    if base is MISSING:
        unit = math.log(evaluator.choose_option("the base of log", (math.e, 10, 2)))
    else:
        unit = _evaluate_logarithm(evaluator, base)
    return _evaluate_logarithm(evaluator, argument) / unit


def _evaluate_variadic(evaluator: Evaluator, expr: Expr) -> Value | None:
    name = expr.text.lower()
    if len(expr.args) < 2 or name not in ("gcd", "hcf", "lcm", "max", "min"):
        return None
    evaluator.is_piecewise = True
    if name in ("max", "min"):
        return (max if name == "max" else min)(map(evaluator.evaluate_real, expr.args))
    result = evaluator.evaluate_integer(expr.args[0])
    for argument in expr.args[1:]:
        result = normalize_value(
            (math.lcm if name == "lcm" else math.gcd)(result, evaluator.evaluate_integer(argument))
        )
    if evaluator.free:
        evaluator.mark_inconclusive("divisors of unknowns are not evaluated")
    return result


SEMANTICS = (
    Semantics(("call",), _evaluate_elementary),
    Semantics(("log",), _compute_log),
    Semantics(("call",), _evaluate_variadic),
)

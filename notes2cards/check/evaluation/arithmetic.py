"""Numbers as they are written, and the operations on them."""

import math
import re
from fractions import Fraction

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import (
    MAX_DIGITS,
    Structure,
    Value,
    build_overflow_error,
    divide,
    is_exact,
    is_nearly_integer,
    normalize_value,
    power,
    root,
)
from notes2cards.check.syntax.expr import Expr, UncheckedError, is_name

MAX_FACTORIAL = 8_000


def get_last_digit_unit(digits: str) -> Fraction:
    """The unit of the last digit of a printed decimal."""
    return Fraction(1, 10 ** len(digits.replace(",", ".").rpartition(".")[2]))


def _evaluate_number(evaluator: Evaluator, expr: Expr) -> Value:
    digits = expr.text
    if len(digits) < 4 and digits.isdigit() and (digits[0] != "0" or digits == "0"):
        return int(digits)
    if len(digits) > MAX_DIGITS:
        raise build_overflow_error()
    if "," in digits:
        digits = _strip_commas(evaluator, digits)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", expr.text) and (
        digits.endswith("00") or evaluator.environment.scope.uses_decimal_comma
    ):
        digits = digits.replace(".", evaluator.choose_option("a point marks thousands", (".", "")))
    if "." not in digits:
        if digits[0] == "0" and len(digits) > 1:
            evaluator.mark_inconclusive("a number starts with a zero")
        return int(digits)
    evaluator.decimals.append(expr)
    value = Fraction(digits)
    return normalize_value(
        value + get_last_digit_unit(digits) / 2 if expr is evaluator.perturbed_decimal else value
    )


def _strip_commas(evaluator: Evaluator, digits: str) -> str:
    integer_part, _, rest = digits.partition(",")
    if not rest.isdigit():
        return digits.replace(",", "")
    if len(rest) == 3 and len(integer_part) <= 3 and integer_part != "0":
        marks = (".", "") if evaluator.environment.scope.uses_decimal_comma else ("", ".")
        return digits.replace(",", evaluator.choose_option("a comma marks thousands", marks))
    if not evaluator.environment.scope.uses_decimal_comma:
        evaluator.mark_inconclusive("a comma may be a decimal one, or may separate two numbers")
    return f"{integer_part}.{rest}"


def _evaluate_repeating_decimal(_: Evaluator, expr: Expr) -> Value:
    if len(expr.text) > MAX_DIGITS or "," in expr.text:
        raise build_overflow_error()
    start, period = expr.text.rstrip(")").split("(")
    return normalize_value(
        Fraction(start + "0")
        + get_last_digit_unit(start) * Fraction(int(period), 10 ** len(period) - 1)
    )


def _evaluate_infinity(evaluator: Evaluator, _: Expr) -> Value:
    return math.inf


def _evaluate_group(evaluator: Evaluator, expr: Expr) -> Value:
    value = evaluator.evaluate(expr.args[0])
    if expr.text == "[]" and expr.args[0].kind not in ("add", "mul"):
        evaluator.mark_inconclusive("square brackets may mean a class or an integer part")
    return value


def _evaluate_ambiguity(evaluator: Evaluator, expr: Expr) -> Value:
    return evaluator.evaluate(evaluator.choose_option(f"{expr.text} ({len(expr.args)})", expr.args))


def _evaluate_operation(evaluator: Evaluator, expr: Expr) -> Value:
    values = []
    for arg in expr.args:  # a comprehension would cost a call, at every node
        values.append(evaluator.evaluate(arg))
    result = values[0]
    try:
        if expr.kind == "add":
            if _is_percentage(expr.args[-1]) and not _is_percentage(expr.args[0]):
                evaluator.mark_inconclusive("the percentage may be one of the first term")
            for value in values[1:]:
                result = normalize_value(result + value)
        elif expr.kind == "mul":
            for value in values[1:]:
                result = normalize_value(result * value)
        elif expr.kind == "div":
            if expr.text == ":" and not _has_ratios(evaluator):
                evaluator.mark_inconclusive("a colon may not be a division")
            result = divide(result, values[1])
        else:
            result = (
                -result
                if expr.kind == "neg"
                else _evaluate_power(evaluator, expr, result, values[1])
            )
    except TypeError:
        if not any(isinstance(value, Structure) for value in values):
            raise
        raise UncheckedError("the operand types are incompatible") from None
    return result


def _is_percentage(term: Expr) -> bool:
    return (term.args[0] if term.kind == "neg" else term).kind == "percent"


def _has_ratios(evaluator: Evaluator) -> bool:
    scope = evaluator.environment.scope
    return scope.uses_decimal_comma or Topic.RATIOS in scope.topics


def _evaluate_power(evaluator: Evaluator, expr: Expr, base: Value, exponent: Value) -> Value:
    if type(exponent) is not int and not isinstance(base, Structure):
        if type(base) is complex or base < 0:
            evaluator.require_integers(expr.args[1])
            evaluator.mark_inconclusive(
                "a power of a negative or complex number has several values"
            )
        evaluator.is_piecewise |= is_exact(exponent)
    if type(exponent) is int and is_exact(base):
        if base == exponent == 0:
            evaluator.mark_inconclusive("zero to the power zero is a matter of convention")
        evaluator.consume_steps(
            min(abs(exponent) * (abs(base.numerator) + base.denominator).bit_length(), 10**5) // 500
        )
    return power(base, exponent)


def _evaluate_plus_or_minus(evaluator: Evaluator, expr: Expr) -> Value:
    sign = evaluator.choose_option("the sign of ±", (1, -1))
    return evaluator.evaluate(expr.args[0]) * (sign if expr.text == r"\pm" else -sign)


def _evaluate_mixed_number(evaluator: Evaluator, expr: Expr) -> Value:
    integer_part, part = map(evaluator.evaluate_real, expr.args)
    return normalize_value(
        evaluator.choose_option("a mixed number", (integer_part + part, integer_part * part))
    )


def _evaluate_percent(evaluator: Evaluator, expr: Expr) -> Value:
    # People write both `0.16 = 16\%` and `0.16 \times 100 = 16\%`.
    return divide(
        evaluator.evaluate(expr.args[0]), evaluator.choose_option("a percentage", (100, 1))
    )


def _evaluate_degrees(evaluator: Evaluator, expr: Expr) -> Value:
    unit = evaluator.bound.get("°") or evaluator.choose_option("degrees", (1, math.pi / 180))
    if "°" not in evaluator.bound and is_name(expr.args[0]):
        evaluator.mark_inconclusive("a circle on a symbol may be a label")
    if "°" in evaluator.bound and is_name(expr.args[0]):
        unit = evaluator.choose_option("a letter in degrees keeps its sign", (unit, 1))
    return evaluator.evaluate_number(expr.args[0]) * unit


def _evaluate_root(evaluator: Evaluator, expr: Expr) -> Value:
    evaluator.is_piecewise = True
    value, degree = evaluator.evaluate(expr.args[0]), evaluator.evaluate_integer(expr.args[1])
    if degree < 1:
        raise UncheckedError("a root has no positive degree")
    if type(value) is complex:
        evaluator.mark_inconclusive("a complex number has several roots")
    return root(value, degree)


def _evaluate_absolute(evaluator: Evaluator, expr: Expr) -> Value:
    evaluator.is_piecewise = True
    return abs(evaluator.evaluate(expr.args[0]))


def _evaluate_rounding(evaluator: Evaluator, expr: Expr) -> Value:
    evaluator.is_piecewise = True
    value = evaluator.evaluate_real(expr.args[0])
    if is_nearly_integer(value):
        return round(value)
    return math.floor(value) if expr.kind == "floor" else math.ceil(value)


def _evaluate_remainder(evaluator: Evaluator, expr: Expr) -> Value:
    evaluator.is_piecewise = True
    return evaluator.evaluate_integer(expr.args[0]) % evaluator.evaluate_integer(expr.args[1])


def _evaluate_factorial(evaluator: Evaluator, expr: Expr) -> Value:
    count = evaluator.evaluate_integer(expr.args[0])
    if count < -(expr.text == "!!"):
        raise UncheckedError("a negative number has no factorial")
    if count > MAX_FACTORIAL:
        raise build_overflow_error()
    evaluator.consume_steps(count // 20)
    return math.factorial(count) if expr.text == "!" else math.prod(range(count, 0, -2))


def _evaluate_binomial(evaluator: Evaluator, expr: Expr) -> Value:
    top, bottom = evaluator.evaluate_number(expr.args[0]), evaluator.evaluate_integer(expr.args[1])
    if type(top) is float:
        evaluator.require_integers(expr.args[0])
    if bottom < 0 or (type(top) is int and 0 <= top < bottom):
        evaluator.mark_inconclusive("the brackets may hold a vector")
        return 0
    if type(top) is int and top >= 0:
        bottom = min(bottom, top - bottom)
    evaluator.consume_steps(bottom)
    result: Value = 1
    for step in range(bottom):
        result = divide(result * (top - step), step + 1)
    return result


SEMANTICS = (
    Semantics(("number",), _evaluate_number),
    Semantics(("repeating",), _evaluate_repeating_decimal),
    Semantics(("infinity",), _evaluate_infinity),
    Semantics(("group",), _evaluate_group),
    Semantics(("either",), _evaluate_ambiguity),
    Semantics(
        (
            "add",
            "mul",
            "div",
            "neg",
            "pow",
        ),
        _evaluate_operation,
    ),
    Semantics(("pm",), _evaluate_plus_or_minus),
    Semantics(("mixed",), _evaluate_mixed_number),
    Semantics(("percent",), _evaluate_percent),
    Semantics(("degrees",), _evaluate_degrees),
    Semantics(("root",), _evaluate_root),
    Semantics(("abs",), _evaluate_absolute),
    Semantics(
        (
            "floor",
            "ceil",
        ),
        _evaluate_rounding,
    ),
    Semantics(("mod",), _evaluate_remainder),
    Semantics(("factorial",), _evaluate_factorial),
    Semantics(("binom",), _evaluate_binomial),
)

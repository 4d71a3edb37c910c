"""Numerals in other bases, and the counting functions that are written with symbols."""

import math

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import Expr, UncheckedError, match_call

MAX_FACTORED = 10**12
_COUNTING = ("C", "P", r"\phi", r"\varphi")


def factorize(value: int) -> dict[int, int]:
    if not 0 < value <= MAX_FACTORED:
        raise UncheckedError("a number is too large to factorise")
    factors: dict[int, int] = {}
    divisor = 2
    while divisor * divisor <= value:
        if value % divisor:
            divisor += 1 if divisor == 2 else 2
        else:
            factors[divisor] = factors.get(divisor, 0) + 1
            value //= divisor
    if value > 1:
        factors[value] = factors.get(value, 0) + 1
    return factors


def _evaluate_numeral(evaluator: Evaluator, expr: Expr) -> Value | None:
    digits, base = expr.args[0].unwrapped, expr.args[-1].unwrapped
    if (
        not digits.text.isdigit()
        or not base.text.isdigit()
        or not int(max(digits.text)) < int(base.text[:3]) <= 36
    ):
        raise UncheckedError("a subscript on a number is not understood")
    if len(digits.text) == 1 or expr.args[0].kind == "group":
        evaluator.mark_inconclusive("a subscript on a number may not be a base")
    return int(digits.text[:1000], int(base.text))


def _evaluate_counting(evaluator: Evaluator, expr: Expr) -> Value | None:
    name = expr.args[0].key
    if name in evaluator.environment.functions:
        return None
    arguments = (match_call(expr) or ("", ()))[1]
    topics = evaluator.environment.scope.topics
    if name[0] == "\\":
        if len(arguments) != 1 or Topic.TOTIENT not in topics:
            return None
        value = evaluator.evaluate(arguments[0])
        if type(value) is not int or evaluator.free:
            return None
        evaluator.consume_steps(math.isqrt(abs(value)) // 20)
        return math.prod((p - 1) * p ** (n - 1) for p, n in factorize(value).items())
    is_counting = Topic.COMBINATORICS in topics
    if (
        len(arguments) != 2
        or not is_counting
        or any(a.kind in ("relation", "given") for a in arguments)
    ):
        return None
    count = evaluator.evaluate(Expr("binom", "", arguments))
    return (
        count if name == "C" else count * evaluator.evaluate(Expr("factorial", "!", arguments[1:]))
    )


SEMANTICS = (
    Semantics(
        ("index",),
        _evaluate_numeral,
        lambda expr: expr.args[0].unwrapped.kind == "number" and len(expr.args) == 2,
    ),
    Semantics(
        (
            "apply",
            "beside",
        ),
        _evaluate_counting,
        lambda expr: expr.args[0].key in _COUNTING,
    ),
)

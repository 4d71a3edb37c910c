"""Functions of integers that sentences name."""

import math

from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.integers import factorize
from notes2cards.check.syntax.expr import Expr, UncheckedError


def _factorize_operand(evaluator: Evaluator, number: Expr) -> dict[int, int]:
    value = evaluator.evaluate_integer(number)
    if value < 2:
        raise UncheckedError("an integer below 2 has no prime factors")
    evaluator.consume_steps(math.isqrt(value) // 20)
    return factorize(value)


def compute_smallest_prime_factor(evaluator: Evaluator, number: Expr) -> int:
    return min(_factorize_operand(evaluator, number))


def count_divisors(evaluator: Evaluator, number: Expr) -> int:
    return math.prod(exponent + 1 for exponent in _factorize_operand(evaluator, number).values())


def compute_nearest_square(evaluator: Evaluator, number: Expr) -> int:
    value = evaluator.evaluate_integer(number)
    root = math.isqrt(value)
    return min(root**2, (root + 1) ** 2, key=lambda square: abs(square - value))

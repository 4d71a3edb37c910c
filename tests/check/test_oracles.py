"""SymPy writes the formulas and knows the truth; the checker must agree with it."""

import random

import pytest
import sympy

from notes2cards.check.evaluation.comparison import compare_expressions, evaluate_closed
from tests.support.checking import create_empty_environment, list_rules, parse_tex

X, Y = sympy.symbols("x y")
FUNCTIONS = (sympy.sin, sympy.cos, sympy.exp, sympy.tanh, sympy.atan)
ENVIRONMENT = create_empty_environment()


def generate_expression(rng, depth, leaves, functions=()):
    if depth == 0:
        fraction = sympy.Rational(rng.randint(1, 12), rng.choice((1, 1, 2, 3, 7)))
        return rng.choice([fraction, *leaves])
    a, b = (generate_expression(rng, depth - 1, leaves, functions) for _ in range(2))
    builders = [lambda: a + b, lambda: a - b, lambda: a * b, lambda: (a + b) ** rng.randint(2, 3)]
    builders += [lambda: a / (b**2 + 1)]
    if functions and depth < 3:
        builders += [lambda: rng.choice(functions)(a / (a**2 + 1)) + b]
    return rng.choice(builders)()


def format_tex(expr):
    return sympy.latex(expr, ln_notation=True, inv_trig_style="full")


@pytest.mark.parametrize("seed", range(40))
def test_numbers_come_out_as_sympy_has_them(seed):
    leaves = [sympy.sqrt(2), sympy.pi, sympy.log(3), sympy.cbrt(5)]
    expr = generate_expression(random.Random(seed), 3, leaves, FUNCTIONS)
    value, *_ = evaluate_closed(parse_tex(format_tex(expr)), ENVIRONMENT)
    assert float(value) == pytest.approx(float(expr.evalf(30)), rel=1e-8, abs=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_an_expansion_holds_and_a_broken_one_does_not(seed):
    rng = random.Random(seed)
    expr = generate_expression(rng, 2, [X, Y, X + 1], FUNCTIONS) * (X - rng.randint(1, 5))
    expanded = sympy.expand(expr)
    broken = expanded + rng.choice(expanded.as_ordered_terms()) + int(expanded == 0)
    verdicts = [
        compare_expressions(
            parse_tex(format_tex(expr)), "=", parse_tex(format_tex(other)), ENVIRONMENT
        ).holds
        for other in (expanded, broken)
    ]
    assert verdicts == [True, False]


@pytest.mark.parametrize("seed", range(20))
def test_a_derivation_is_reported_exactly_when_it_is_broken(seed):
    rng = random.Random(seed)
    product = sympy.prod(rng.randint(1, 4) * X + rng.choice((-5, -2, 1, 3, 7)) for _ in range(3))
    expanded = sympy.expand(product)
    broken = expanded + rng.choice((1, X, X**2))
    assert list_rules(f"$p = {format_tex(product)} = {format_tex(expanded)}$") == []
    assert list_rules(f"$p = {format_tex(product)} = {format_tex(broken)}$") == ["false-identity"]


@pytest.mark.parametrize("seed", range(20))
def test_roots_are_reported_exactly_when_they_are_wrong(seed):
    rng = random.Random(seed)
    polynomial = rng.randint(1, 4) * X**2 + rng.randint(-9, 9) * X - rng.randint(1, 9)
    first, second = sympy.solve(polynomial)
    note = f"${format_tex(polynomial)} = 0$, so $x = {format_tex(first)}$ or $x = %s$."
    assert list_rules(note % format_tex(second)) == []
    assert list_rules(note % format_tex(second + sympy.Rational(1, 5))) == ["wrong-root"]

"""Generated mathematics, with SymPy and SciPy as the judges of what is true."""

import math
import random

import pytest
import sympy as sp
from scipy.integrate import quad

from tests.support.checking import check_text

ROUNDS = 12
x, a = sp.symbols("x a", positive=True)
k, n = sp.symbols("k n", positive=True, integer=True)


def tex(expr):
    return (
        sp.latex(expr, ln_notation=True, inv_trig_style="full", mat_delim="(", mat_str="pmatrix")
        .replace(r"\left(\begin", r"\begin")
        .replace(r"\end{pmatrix}\right)", r"\end{pmatrix}")
    )


def function(rng, depth=2):
    """Smooth for all positive x."""
    c = rng.randint(1, 5)
    if not depth:
        return rng.choice([c * x, x**2 + c, x**3, c * x + 1, sp.sqrt(x), 1 / (x + c)])
    one, other = function(rng, depth - 1), function(rng, 0)
    wrap = rng.choice(
        [sp.sin, sp.cos, sp.atan, lambda u: sp.exp(-u / 9), lambda u: sp.log(u**2 + 1)]
    )
    return rng.choice([wrap(one), one * wrap(other), one + c * wrap(other), one / (other + c)])


def derivative(rng):
    f, order = function(rng) * rng.choice([1, a]), rng.choice([1, 1, 2])
    sign = r"\frac{d}{dx}" if order == 1 else r"\frac{d^2}{dx^2}"
    return rf"{sign}\left({tex(f)}\right)", sp.diff(f, x, order)


def antiderivative(rng):
    f = function(rng)
    return rf"\int \left({tex(sp.diff(f, x))}\right) dx", f


def integral(rng):
    c = rng.randint(1, 9)
    weight, upper = rng.choice(
        [(1, c), (1 / sp.sqrt(x), 1), (sp.Abs(x - 1), 3), (sp.exp(-c * x), sp.oo), (sp.log(x), 2)]
    )
    f = function(rng, 1) * weight
    points = [1] if upper == 3 else None
    value, error = quad(
        sp.lambdify(x, f, "math"), 0, float(upper), points=points, limit=900, full_output=1
    )[:2]
    if error > 1e-7 * abs(value):
        return integral(rng)
    return rf"\int_0^{{{tex(upper)}}} \left({tex(f)}\right) dx", sp.Float(value, 5)


def series(rng):
    c, d = rng.randint(1, 6), rng.randint(2, 7)
    term, upper = rng.choice(
        [
            (k ** rng.randint(1, 4) + c * k, n),
            (sp.Rational(c, d) * d**k, n),
            (sp.Integer(c) ** k / sp.factorial(k), sp.oo),
            (sp.Rational(rng.choice([c, -c]), c + d) ** k, sp.oo),
            (c / k ** (2 * rng.randint(1, 3)), sp.oo),
        ]
    )
    return rf"\sum_{{k=1}}^{{{tex(upper)}}} \left({tex(term)}\right)", sp.summation(
        term, (k, 1, upper)
    )


def limit(rng):
    """Each of the small terms is c times a power of x, to leading order."""
    c, d = rng.randint(1, 9), rng.randint(1, 9)
    small = [sp.sin(x), sp.exp(x) - 1, sp.log(1 + x), 1 - sp.cos(x), sp.tan(x), sp.sqrt(1 + x) - 1]
    top, bottom = rng.choice(small).subs(x, c * x), rng.choice(small).subs(x, d * x)
    lead = (top.as_leading_term(x) / bottom.as_leading_term(x)).as_coeff_exponent(x)
    f = top / bottom / x ** lead[1]
    if rng.random() < 0.5:
        return rf"\lim_{{x \to 0^+}} {tex(f)}", lead[0]
    return rf"\lim_{{x \to \infty}} {tex(f.subs(x, 1 / x))}", lead[0]


def matrix(rng):
    size = rng.randint(2, 4)
    one, other = (sp.Matrix(size, size, lambda *_: rng.randint(-6, 9)) for _ in range(2))
    if not one.det() or not (one * other).trace():
        return matrix(rng)
    return rng.choice(
        [
            (tex(one) + tex(other), one * other),
            (tex(one) + "^{-1}", one.inv()),
            (rf"\det {tex(one)}", one.det()),
            (rf"{tex(one)}^T - 2{tex(other)}^3", one.T - 2 * other**3),
            (rf"\operatorname{{tr}}\left({tex(one)}{tex(other)}\right)", (one * other).trace()),
        ]
    )


def last_verdict(note):
    return check_text(note).claims[-1].verdict


@pytest.mark.parametrize("make", [derivative, antiderivative, integral, series, limit, matrix])
def test_true_results_are_never_refuted_and_false_ones_are(make):
    true, false = [], []
    for seed in range(ROUNDS):
        left, value = make(random.Random(seed))
        true.append(last_verdict(f"${left} = {tex(value)}$"))
        false.append(last_verdict(f"${left} = {tex(value * sp.Rational(7, 5))}$"))
        assert true[-1] != "refuted", (left, tex(value))
        assert false[-1] != "verified", (left, tex(value))
    assert true.count("verified") >= 0.75 * ROUNDS
    assert false.count("refuted") >= 0.75 * ROUNDS


def triangular(rng):
    return sp.Matrix(3, 3, lambda i, j: rng.randint(1, 2) if i > j else int(i == j))


def test_eigenvalues_and_eigenvectors():
    for seed in range(ROUNDS // 2):
        rng = random.Random(seed)
        values = rng.sample(range(-9, 9), 3)
        basis = triangular(rng) * triangular(rng).T
        given = f"Let $A = {tex(basis * sp.diag(*values) * basis.inv())}$. "
        claims = "Then ${1}$ is an eigenvector of $A$ with eigenvalue ${0}$."
        right = check_text(given + claims.format(values[0], tex(basis[:, 0])))
        assert [claim.verdict for claim in right.claims[1:]] == ["verified", "verified"]
        assert check_text(given + claims.format(values[0], tex(basis[:, 1]))).findings
        assert check_text(given + claims.format(max(values) + 1, tex(basis[:, 0]))).findings


def test_series_coefficients():
    for seed in range(ROUNDS // 2):
        rng = random.Random(seed)
        outer, inner = (
            rng.choice([sp.exp, sp.cosh, lambda u: 1 / (1 - u)]),
            rng.choice([sp.sin, sp.tan]),
        )
        f = outer(inner(x) / rng.randint(1, 3))
        terms = [
            sp.diff(f, x, order).subs(x, 0) / math.factorial(order) * x**order for order in range(3)
        ]
        note = rf"${tex(f)} = {' + '.join(tex(term) for term in terms if term)}"
        assert last_verdict(note + " + O(x^3)$") == "verified"
        assert last_verdict(note + r" + 9x^3 + \dots$") == "refuted"

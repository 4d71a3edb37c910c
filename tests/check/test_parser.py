import pytest

from notes2cards.check.syntax.expr import walk
from tests.support.checking import parse_tex


def shape(expr):
    if expr.kind in ("number", "symbol"):
        return expr.text
    if expr.kind == "group":
        return shape(expr.args[0])
    name = expr.text if expr.kind == "call" else expr.kind
    return f"{name}({' '.join(map(shape, expr.args))})" if expr.args else name


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"2(40)", "mul(2 40)"),
        (r"-x^2 + 1", "add(neg(pow(x 2)) 1)"),
        (r"\frac12 x", "mul(div(1 2) x)"),
        (r"2\tfrac{1}{2}", "mixed(2 div(1 2))"),
        (r"1/2x", "either(div(1 mul(2 x)) mul(div(1 2) x))"),
        (r"6 \div 2 \times 3", "either(mul(div(6 2) 3) div(6 mul(2 3)))"),
        (r"x(x + 1)^2", "mul(x pow(add(x 1) 2))"),
        (r"f(x)^2", "pow(apply(f x) 2)"),
        (r"a(b + c)", "beside(a add(b c))"),
        (r"\sin 2x \cos x", "mul(sin(mul(2 x)) cos(x))"),
        (r"\sin^2\theta", r"pow(sin(\theta) 2)"),
        (r"\tan^{-1} x", "arctan(x)"),
        (r"\log_2 8", "log(8 2)"),
        (r"\left| |x| - 1 \right|", "abs(add(abs(x) neg(1)))"),
        (r"\sqrt[3]{8}", "root(8 3)"),
        (r"{n \choose k}", "binom(n k)"),
        (r"1\,000\,000 + 2{,}5", "add(1000000 2.5)"),
        (r"(3,100)", "tuple(3 100)"),
        (r"a_{ij}^2", "pow(index(a i j) 2)"),
        (r"\boxed{\color{red} 5}", "5"),
        (r"\underbrace{a + b}_{c} d", "mul(add(a b) d)"),
        (r"3 × 4 − π", r"add(mul(3 4) neg(\pi))"),
        (r"\int_0^1 x \,\mathrm{d}x + 1", "add(integral(x x 0 1) 1)"),
        (r"\int \frac{dx}{x}", "integral(div(differential(x) x) x missing missing)"),
        (r"\sum_{i=1}^n x_i", "sum(index(x i) i 1 n)"),
        (r"\lim_{x \to 0^+} x + 1", "limit(add(x 1) x 0)"),
        (r"\frac{d^2 y}{dx^2}", "derivative(y x x)"),
        (r"\left[ x^2 \right]_0^1", "between(pow(x 2) 0 1)"),
        (r"\mathbb{P}(X > 1 \mid Y)", "P(given(relation(X 1) Y))"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "matrix(row(1 2) row(3 4))"),
        (r"5\,\text{m}", "mul(5 words)"),
    ],
)
def test_reads(tex, expected):
    assert shape(parse_tex(tex)) == expected


@pytest.mark.parametrize(
    "tex",
    [r"2 3", r"2^10", r"x +", r"(1 + 2", r"1 + 2)", r"a \otimes b", r"\frac{1}", r"|2|x|-1|", ""],
)
def test_refuses_what_it_cannot_be_sure_of(tex):
    assert parse_tex(tex).kind == "unparsed"


def test_each_node_knows_its_text():
    tex = r"\left( a + \frac{1}{b} \right)^2 - \sqrt{c}"
    texts = {tex[part.start : part.end] for part in walk(parse_tex(tex))}
    assert {r"\left( a + \frac{1}{b} \right)^2", r"\frac{1}{b}", r"- \sqrt{c}", "b"} <= texts

import pytest

from notes2cards.tex.conventions import fallback_definitions
from tests.support.rendering import expanded, squeezed


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\RR^n", r"\mathbb{R}^n"),
        (r"\Beta(a,b)", r"\operatorname{Beta}(a,b)"),
        (r"\ub{x}_1 \bm{v} \mathbbm{1}", r"\underbrace{x}_1 \boldsymbol{v} \mathbb{1}"),
        (r"\dd x \dd[3]{r}", r"\,\mathrm{d} x \,\mathrm{d}^{3} r"),
        (r"\abs{x} \abs*{y} \abs[\big]{z}", r"\left|x\right| \left|y\right| \left|z\right|"),
        (r"\abs(x)", r"\operatorname{abs}(x)"),
        (r"\dv{x}", r"\frac{\mathrm{d}}{\mathrm{d}x}"),
        (r"\dv[2]{f}{x}", r"\frac{\mathrm{d}^{2}f}{\mathrm{d}x^{2}}"),
        (r"\pdv{f}{x}{y}", r"\frac{\partial^{2}f}{\partial x\,\partial y}"),
        (r"\pdv[order={2,1}]{f}{x,y}", r"\frac{\partial^{3}f}{\partial x^{2}\,\partial y}"),
        (r"\diff x + \diff{f}{x}", r"\,\mathrm{d}x + \frac{\mathrm{d}f}{\mathrm{d}x}"),
        (r"\qty(a+(b)) \qty{c}", r"\left(a+(b)\right) \left\{c\right\}"),
        (r"\eval{x}_0^1", r"\left.x\right|_0^1"),
        (r"\mqty[a & b]", r"\begin{bmatrix}a & b\end{bmatrix}"),
        (r"\braket{a}{b} \braket{a|b}", r"\left\langle a\middle|b\right\rangle \braket{a|b}"),
        (r"\expval{A}{u}", r"\left\langle u\middle|A\middle|u\right\rangle"),
        (r"\div \vb{E} = 6 \div x", r"\nabla\cdot \mathbf{E} = 6 \div x"),
        (r"\tensor{R}{^a_{bc}} \tensor B", r"{}R^{a}{}_{bc} \otimes B"),
        (r"\qty{3e8}{\metre\per\second}", r"3\times10^{8}\,\mathrm{m\,s^{-1}}"),
        (r"\SI{1,5}{\kilo\gram\per\cubic\metre}", r"1.5\,\mathrm{kg\,m^{-3}}"),
        (r"\si{\km\per\hour\squared}", r"\mathrm{km\,h^{-2}}"),
        (r"\si{N.m^2/\kg}", r"\mathrm{N\,m^2/kg}"),
        (r"\num{e-3} \num{2 +- 1}", r"10^{-3} 2 \pm 1"),
        (r"\SI{5}{\percent} \ang{1;30}", r"5\% 1^{\circ}30'"),
        (r"\SIrange{1}{2}{\volt}", r"1\,\mathrm{V}\text{ to }2\,\mathrm{V}"),
        (r"\ch{H2O} \ch x", r"\ce{H2O} \operatorname{ch} x"),
        (r"\mqty(\dmat[0]{a,b})", r"\begin{pmatrix}a & 0 \\ 0 & b\end{pmatrix}"),
        (r"\systeme{x=1{,}5, y\,=2}", r"\begin{cases}x=1{,}5 \\ y\,=2\end{cases}"),
        (r"\ox{+3,Fe}", r"\overset{+3}{\ce{Fe}}"),
    ],
)
def test_an_undefined_habit_has_its_usual_meaning(written, meant):
    assert squeezed(expanded(written)) == squeezed(meant)


def test_the_authors_definition_comes_first():
    assert expanded(r"\newcommand{\RR}{R}\RR") == "R"


def test_a_diagram_gets_the_conventions_that_it_uses():
    assert fallback_definitions(r"\RR \ar[r] & \abs{x}") == [
        r"\providecommand\RR[0]{\mathbb{R}}",
        r"\providecommand\abs[1]{\left|#1\right|}",
    ]

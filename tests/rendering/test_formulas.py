"""Every formula here is set by Anki's own MathJax."""

import random

import pytest

from notes2cards.model.errors import MAX_NESTING
from notes2cards.tex import native
from notes2cards.tex.commands import KNOWN, STRUCTURAL, is_known
from notes2cards.tex.conventions import CONVENTIONS
from notes2cards.tex.mathjax import for_mathjax
from notes2cards.tex.setting.environments import RENAMED, TRANSPARENT
from tests.support.rendering import expanded, formula_html, squeezed


def faults_of(reviewer, formulas):
    html = [
        formula_html(tex, hide=index % 2, display=index % 3)[0]
        for index, tex in enumerate(formulas)
    ]
    return [fault for side in reviewer.show(html) for fault in side.faults]


def test_the_browser_notices_what_anki_cannot_set(reviewer):
    sides = reviewer.show([r"\(\bm{x}\)", r"\(x^a^b\)", r"\(\text{5\%}\)", r"\({\)", r"\(x\)"])
    assert [bool(side.faults) for side in sides] == [True, True, True, True, False]


def test_every_known_command_is_set(reviewer):
    uses = [name + "{1}{2}{3}{1}{5}{6}" for name in sorted(KNOWN - STRUCTURAL - {r"\genfrac"})]
    assert faults_of(reviewer, uses) == []


def test_every_known_symbol_is_set_in_a_subscript_and_in_text(reviewer):
    names = sorted(native.WITHOUT_ARGUMENTS)
    assert faults_of(reviewer, [rf"x_{name} \text{{a {name} b}}" for name in names]) == []


def test_every_convention_is_set(reviewer):
    arguments = {"redox": "(a,b){c}", "ox": "{2,Fe}", "OX": "{a,Fe}", "ch": "{H2O}"}
    uses = [f"\\{name}{arguments.get(name, '{1}{2}{3}')}" for name in CONVENTIONS]
    assert faults_of(reviewer, list(map(expanded, uses))) == []


def test_every_environment_is_set_alone_and_nested(reviewer):
    names = [name + star for name in sorted({*RENAMED, *TRANSPARENT}) for star in ("", "*")]
    bodies = [rf"\begin{{{name}}}{{2}} a & b \\ c & d \end{{{name}}}" for name in names]
    nested = [rf"\begin{{align}} x &= {body} \\ y \end{{align}}" for body in bodies]
    assert faults_of(reviewer, bodies + nested) == []


def test_a_made_up_command_is_not_known():
    assert is_known("frac") and is_known("intertext") and not is_known("frobnicate")


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"a<b \text{ and } c>d", "a<bandc>d"),
        (r"\begin{aligned} a&not \end{aligned}", "anot"),
        (r"x \label{eq:1} \notag \qedhere", "x"),
        (r"\ket*{a} \operatorname*{b}", "|a⟩b"),
        (r"\arraycolsep=1.4pt \begin{array}{r@{\,}c@{\to}l} f & A & B \end{array}", "fA→B"),
        (r"\left.\kern-\nulldelimiterspace f \right|_A \hbox to 1cm{b}", "f|Ab"),
        (r"\begin{eqnarray} a &=& b \\ \cmidrule(lr){1-2} &=& c \end{eqnarray}", "a=b=c"),
        (r"\begin{pNiceMatrix}[first-row] a & \Cdots \end{pNiceMatrix}", "(a⋯)"),
        (r"A \lhook\joinrel\longrightarrow B \tag{\theequation}", "A↪B"),
        (r"x \coloneq 1", "x:=1"),
        (r"\text{5\% of \emph{R\&D} in caf\'e Gau\ss}", "5%ofR&DincaféGauß"),
        (r"\text{``if'' \(x\) is $y$ -- \textbf{no}}", "“if”xisy–no"),
        (r"\text{\$3 or \pounds 2} + 1 €", "$3or£2+1€"),
        (r"\left\llbracket x \middle| y \right\rrbracket", "[[x|y]]"),
        (r"\begin{aligned} [a] \\ [b] \end{aligned}", "[a][b]"),
        (r"\begin{align} \tag{$*$} a &= b \\[2pt] c &= d \tag*{K} \end{align}", "a=b(∗)c=dK"),
        (r"\begin{cases*} 1 & if $x_1$ is \emph{odd} \end{cases*}", "{1ifx1isodd"),
        (r"\begin{tabular}{@{}p{2cm}|c} a b & $x^2$ \\ \cline{1-2} \end{tabular}", "abx2"),
        (r"\begin{array}{*{3}{c}} \multicolumn{2}{c}{a} & b \end{array}", "ab"),
        (r"\begin{pmatrix}[cc|c] 1 & 2 & 3 \end{pmatrix}", "(123)"),
        (r"\begin{CD} A @>f>> B \end{CD}", "A→fB"),
        (r"\color[HTML]{FF0000} a \textcolor{red!50!black}{b} \hspace*{\fill} c", "abc"),
        (r"a \kern-2pt b \hskip 1em plus 1fil c \mkern3mu d", "abcd"),
        (r"\genfrac{[}{]}{0pt}{}{n}{k} \root 3 \of x \unicode{x41}", "[nk]x3A"),
        (r"\prescript{14}{6}{C} x_\max \cup\limits_i", "614Cxmax∪i"),
        (r"\AxiomC{$A$} \AxiomC{$B$} \RightLabel{I} \BinaryInfC{$C$}", "ABCI"),
        (r"\verb|a_{b}| \scalebox{2}{$c$} \raisebox{1pt}{d}", "a_{b}cd"),
    ],
)
def test_what_anki_would_get_wrong_is_rewritten(reviewer, tex, shown):
    html, messages = formula_html(tex)
    (side,) = reviewer.show([html])
    assert (squeezed(side.text), side.faults, messages) == (shown, [], [])


@pytest.mark.parametrize(
    ("tex", "shown", "problem"),
    [
        (r"\frac{a}{b", "ab", "a { that is never closed"),
        (r"a} + b", "a+b", "a } that closes nothing"),
        (r"\left( a", "(a", r"a \left without its \right"),
        (r"a \right)", "a)", r"a \right without its \left"),
        (r"x^a^b", "xab", "a double superscript"),
        (r"x_a_b", "xab", "a double subscript"),
        (r"\frac{a}", "a", r"\frac without its argument"),
        (r"x^", "x", "^ without its argument"),
        (r"a &= b \\ c &= d", "a=bc=d", "an & outside"),
        (r"#A", "#A", "a #"),
        (r"\begin{cases} a", "{a", r"\begin{cases} without its \end"),
        (r"\begin{grid} a & b \end{grid}", "ab", "the environment grid"),
    ],
)
def test_a_broken_formula_stays_legible_and_is_reported(reviewer, tex, shown, problem):
    html, messages = formula_html(tex)
    (side,) = reviewer.show([html])
    assert (squeezed(side.text), side.faults) == (shown, [])
    assert len(messages) == 1 and problem in messages[0]


@pytest.mark.parametrize(
    ("tex", "front", "highlighted"),
    [
        (r"V = \cloze{p(1-p)}", "V=[...]", "p(1−p)"),
        (r"\frac\cloze{a}{b} + x^\cloze[2]{c_{d}}", "[...]b+x[...]", "acd"),
        (r"\alpha\cloze{x}", "α[...]", "x"),
        (r"\begin{aligned}\cloze{a} &= b \\\cloze{c} &= d\end{aligned}", "[...]=b[...]=d", "ac"),
        (r"\begin{align*} a &= \cloze{b \\ c &= d} \end{align*}", "a=[...][...]", "bc=d"),
        (r"\begin{pmatrix} \cloze{1 & 2} & 3 \end{pmatrix}", "([...][...]3)", "12"),
        (r"\cloze{\begin{align*} a &= b \\ &= c \end{align*}}", "[...]", "a=b=c"),
        (r"\left( a + \cloze{b \right)^2}", "(a+[...])[...]", "b2"),
        (r"\cloze{\left( a} + b \right)", "([...]+b)", "a"),
        (r"\left\{ \cloze{x \middle| y} \right\}", "{[...]|[...]}", "xy"),
        (r"\text{the \cloze{\emph{mean} of $X$} is}", "the[...]is", "meanofX"),
        (r"\cloze{a \cloze{b}} + c", "[...]+c", "ab"),
        (r"\ce{\cloze{H2O} + C}", "[...]+C", "HA2O"),
        (r"\begin{align} a &= \cloze{b \intertext{so} c} \end{align}", "a=[...][...]", "bsoc"),
    ],
)
def test_a_blank_may_stand_anywhere(reviewer, tex, front, highlighted):
    hidden, shown = reviewer.show([formula_html(tex, hide)[0] for hide in (True, False)])
    assert hidden.faults + shown.faults + formula_html(tex)[1] == []
    assert squeezed(hidden.text) == front
    assert squeezed(shown.highlighted) == highlighted


def test_a_turned_symbol_is_turned():
    assert "rotate(-90deg)" in formula_html(r"\rotatebox[origin=c]{90}{$\subset$}")[0]
    assert "scaleX(-1)" in formula_html(r"\reflectbox{$\in$}")[0]


def test_intertext_becomes_prose_between_two_displays(reviewer):
    tex = r"\begin{align*} a &= b \\ \intertext{and, as $b$ is odd,} c &= d \end{align*}"
    (side,) = reviewer.show([formula_html(tex)[0]])
    assert side.prose == "and, as  is odd,"
    assert [squeezed(formula).strip("{}") for formula in side.formulas] == ["a=b", "b", "c=d"]


def test_a_formula_longer_than_the_buffer_of_mathjax_is_set(reviewer):
    rows = r"a &\implies b + \ldots + \underline{c} \\ " * 160
    assert faults_of(reviewer, [rf"\begin{{align*}} {rows} \end{{align*}}"]) == []


def test_a_formula_cannot_link_style_load_or_define():
    tex = r"\href{javascript:go()}{a} \style{background:url(x)}{b} \require{physics}"
    tex += r"\ce{$\href{javascript:go()}{c}$} \renewcommand{\sin}{d} \bbox[background:url(x)]{e}"
    html, _ = formula_html(tex)
    assert not any(word in html for word in ("href", "javascript", "url(", "require", "renew"))


def test_nesting_up_to_the_limit_is_set():
    tex = r"\frac{1}{" * MAX_NESTING + "x" + "}" * MAX_NESTING
    assert formula_html(tex, display=False) == (rf"\({tex}\)", [])


def test_plain_formulas_reach_anki_as_they_were_written():
    tex = r"\int_0^1 \frac{f'(x)}{\sqrt[3]{x}} \, dx \le \left\| \mathbf{v} \right\|_\infty"
    assert formula_html(tex, display=False) == (rf"\({tex}\)", [])


def test_random_formulas_never_fail_in_anki(reviewer):
    words = [
        *"ab1 {}{}^_'&[]()|$#%~*<@€",
        r"\\",
        r"\left(",
        r"\right)",
        r"\middle|",
        r"\cloze{",
        r"\text{",
    ]
    words += [r"\frac", r"\sqrt", r"\limits", r"\hline", r"\tag", r"\emph{", r"\big", r"\sum "]
    words += [rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("align", "cases")]
    draw = random.Random(0)
    formulas = ["".join(draw.choices(words, k=draw.randint(1, 12))) for _ in range(1000)]
    assert faults_of(reviewer, formulas) == []


@pytest.mark.parametrize(
    "opener", ["{", r"\left(", r"\hat", r"\begin{cases}", r"\text{", r"\right)"]
)
def test_deep_nesting_is_shown_as_source_without_its_answer(opener):
    tex = r"x = \cloze{secret} " + (opener + " ") * 5_000
    pieces, problems = for_mathjax(tex, display=True, hide=True)
    assert "secret" not in "".join(piece.text for piece in pieces)
    assert f"limit of {MAX_NESTING}" in problems[0]

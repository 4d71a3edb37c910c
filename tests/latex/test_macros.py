import pytest

from tests.support.latex import document, formula, sketched

PAIRED = r"\DeclarePairedDelimiter\size{\lvert}{\rvert}"
STARRED = (
    r"\makeatletter\def\avg{\@ifstar\avg@wide\avg@plain}\def\avg@wide#1{W#1}\def\avg@plain#1{P#1}"
)
XPARSE = r"\NewDocumentCommand\ex{s o m}{E\IfValueT{#2}{_{#2}}\IfBooleanTF{#1}{[#3]}{(#3)}}"


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("definitions", "written", "expanded"),
    [
        (r"\newcommand{\pair}[2]{(#1,#2)}", r"\pair{a}{b^{2}}\pair xy", "(a,b^{2})(x,y)"),
        (r"\newcommand*\seq[2][n]{#2_{#1}}", r"\seq{a}+\seq[k]{b}", "a_{n}+b_{k}"),
        (r"\newcommand{\RR}{\mathbf{R}}", r"\RR", r"\mathbf{R}"),
        ("", r"\RR", r"\mathbb{R}"),
        (r"\newcommand\f{1}\providecommand\f{2}\providecommand\g{3}", r"\f\g", "13"),
        (r"\providecommand{\sin}{S}", r"\sin", r"\sin"),
        (r"\def\pt(#1,#2){#2;#1}", r"\pt(1,{2,3})", "{2,3};1"),
        (r"\def\upto#1\stop{[#1]}", r"\upto a+b\stop c", "[a+b]c"),
        (r"\let\old\phi \let\phi\varphi \let\varphi=\old", r"\phi\varphi", r"\varphi\phi"),
        (r"\let\root\sqrt \renewcommand\sqrt[1]{\root{#1\,}}", r"\sqrt{2}", r"\sqrt{2\,}"),
        (r"\renewcommand{\vec}[1]{\vec{\mathbf{#1}}}", r"\vec{v}", r"\vec{\mathbf{v}}"),
        (r"\DeclareMathOperator*{\best}{best}", r"\best_x", r"\operatorname*{best}_x"),
        (PAIRED, r"\size{x}", r"\lvert x\rvert"),
        (PAIRED, r"\size*{x}", r"\left\lvert x\right\rvert"),
        (PAIRED, r"\size[\big]{x}", r"\big\lvert x\big\rvert"),
        (
            r"\DeclarePairedDelimiterX\ip[2]{(}{)}{#1\delimsize|#2}",
            r"\ip*ab",
            r"\left(a\middle|b\right)",
        ),
        (r"\DeclarePairedDelimiterXPP\pr[1]{P}{[}{]}{}{#1}", r"\pr{A}", "P[A]"),
        (
            PAIRED + r"\let\old\size\def\size{\@ifstar{\old}{\old*}}",
            r"\size{x}\size*{y}",
            r"\left\lvert x\right\rvert\lvert y\rvert",
        ),
        (r"\def\P{\@ifnextchar\bgroup\P@of{P}}\def\P@of#1{P(#1)}", r"\P{A}\P\mu", r"P(A)P\mu"),
        (r"\newtoggle{t}\toggletrue{t}\def\v{\iftoggle{t}{A}{B}}", r"\v\togglefalse{t}\v", "AB"),
        (
            r"\NewDocumentCommand\f{m}{\my_format:n{#1}}",
            r"\f{x}",
            r"\operatorname{f}\left(x\right)",
        ),
        (r"\foreach\x in {A,...,C}{\csdef{s\x}#1{\x_#1}}", r"\sB{1}", "B_1"),
        (r"\def\n#1{\ifnum#1>1 many\else one\fi}", r"\n{1}\n{2}", "onemany"),
        (r"\def\n#1{\ifthenelse{\NOT\isempty{#1}}{#1}{0}}", r"\n{}\n{2}", "02"),
        (r"\def\a{x}\def\b{x}\ifx\a\b\def\v{same}\fi", r"\v", "same"),
        (XPARSE, r"\ex{X}\ex*[p]{Y}", "E(X)E_{p}[Y]"),
        (r"\NewDocumentCommand\at{r() e{^}}{#1\IfNoValueF{#2}{:#2}}", r"\at(f(x))^2", "f(x):2"),
        (STARRED, r"\avg*{x}\avg{y}", "WxPy"),
        (
            r"\newcommand\bb{\mathbb}\newcommand\n{\abs}",
            r"\bb{Z}\n{x}",
            r"\mathbb{Z}\left|x\right|",
        ),
        (r"\newcommand\two[2]{#1-#2}\newcommand\one{\two{a}}", r"\one{b}", "a-b"),
        (r"\newcommand\ab{a+b}", r"x^\ab\frac1\ab\hat\ab", r"x^{a+b}\frac1{a+b}\hat{a+b}"),
        (r"\newcommand\R[1][]{\ifx\relax#1\relax R\else R^{#1}\fi}", r"\R\R[n]", "RR^{n}"),
        (r"\newcommand\R[1][]{\ifthenelse{\equal{#1}{}}{R}{R^#1}}", r"\R\R[n]", "RR^n"),
        (r"\newcommand\R[1][]{\ifstrempty{#1}{R}{R^#1}}", r"\R\R[n]", "RR^n"),
        (r"\newif\ifbold\boldtrue\ifbold\def\v{B}\else\def\v{A}\fi", r"\v", "B"),
        (r"\ifdefined\nosuch\def\v{A}\else\def\v{B}\fi", r"\v", "B"),
        (r"\iffalse\def\RR{A}\ifx ab\else\fi\fi", r"\RR", r"\mathbb{R}"),
        (r"\def\make#1{\expandafter\def\csname c#1\endcsname{C^#1}}\make{X}", r"\cX", "C^X"),
        (r"\newcommand\R{\ensuremath{\leq}}", r"a\R b", r"a\leq b"),
        (r"\newcommand\x{\ifmmode x\else$x$\fi}", r"\x^2", "x^2"),
        (
            r"\newenvironment{col}{\begin{pmatrix}}{\end{pmatrix}}",
            r"\begin{col}1\end{col}",
            r"\begin{pmatrix}1\end{pmatrix}",
        ),
        (r"\def\v{A}\somehook{\def\v{B}}\AtBeginDocument{\def\pi{p}}", r"\v\pi", "Ap"),
        ("\\def\\v{A}% \\def\\v{B}\n", "\\v % gone\n+5\\%", r"A+5\%"),
        (
            r"\def\join#1{\mathpalette\draw@join{#1}}",
            r"\join{x}",
            r"\operatorname{join}\left(x\right)",
        ),
        (r"\renewcommand\sqrt[1]{\setbox0=\hbox{#1}\box0}", r"\sqrt{x}", r"\sqrt{x}"),
        (r"\def\RR{\ooalign{I\cr R}}", r"\RR", r"\mathbb{R}"),
    ],
)
def test_a_macro_expands_as_in_tex(definitions, written, expanded):
    math, diagnostics = formula(written, definitions)
    assert squeezed(math.tex.text) == squeezed(expanded)
    assert diagnostics == []


def test_a_command_does_not_run_into_the_next_letter():
    assert formula(r"\then{x}", r"\def\then#1{\alpha#1}")[0].tex.text == r"\alpha x"
    assert formula("\\alpha% why\n  x")[0].tex.text == r"\alpha x"


def test_an_argument_keeps_its_place_in_the_source():
    tex = formula(r"1 + \twice{37}", r"\newcommand\twice[1]{2 \cdot #1}")[0].tex
    argument, body = tex.text.index("37"), tex.text.index("2")
    assert (tex.span(argument, argument + 2).start, tex.span(argument, argument + 2).end) == (
        11,
        13,
    )
    assert (tex.span(body, body + 1).start, tex.span(body, body + 1).end) == (4, 14)


def test_an_unknown_command_is_set_as_an_operator_and_reported_once():
    math, diagnostics = formula(r"a + \wobble(x) - \wobble(y)")
    assert math.tex.text == r"a + \operatorname{wobble}(x) - \operatorname{wobble}(y)"
    assert [(d.code, d.span.start, d.span.end) for d in diagnostics] == [("unknown-command", 4, 11)]


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        (r"\cloze[2]{x^{2}}", r"\cloze[2]{x^{2}}"),
        (r"\cloze[margin=2pt]{x}", r"\cloze{x}"),
        (r"\cloze{2}{x}", r"\cloze[2]{x}"),
        (r"a=\begin{cloze}[2]b\end{cloze}", r"a=\cloze[2]{b}"),
        (r"\cloze{2}", r"\cloze{2}"),
        (r"\cloze{x}{the mean}", r"\cloze{x}"),
        (r"\frac\cloze{x}{y}", r"\frac\cloze{x}{y}"),
        (r"\cloze{1}a+b\hint a sum\clend", r"\cloze[1]{a+b}"),
        (r"\cloze[1]{a \cloze{2}{b}}{a hint}", r"\cloze[1]{a \cloze[2]{b}}"),
    ],
)
def test_blanks_are_brought_to_one_form(written, normal):
    assert formula(written)[0].tex.text == normal


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (r"\newcommand\term[1]{\emph{#1}\index{#1}}", r"A \term{ring}.", "A emphasis<ring>."),
        (r"\newcommand\term[1]{\textcolor{blue}{#1}}", r"A \term{ring}.", "A emphasis<ring>."),
        (r"\newcommand\term[1]{{\color{red}#1}}", r"A \term{ring}.", "A emphasis<ring>."),
        (r"\newcommand\iid{i.i.d.\xspace}", r"They are \iid now", "They are i.i.d. now"),
        (
            r"\newcommand\R{\ensuremath{\mathbb{R}}}",
            r"On \R{} $\text{in \R}$",
            r"On $\mathbb{R}$ $\text{in $\mathbb{R}$}$",
        ),
        (
            r"\def\b#1{\ifmmode\mathbf{#1}\else\textbf{#1}\fi}",
            r"\b{a} $\b{c}$",
            r"strong<a> $\mathbf{c}$",
        ),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"So \be x \ee ok", "So $$x$$ ok"),
        (r"\newenvironment{eq}{\[}{\]}", r"\begin{eq}x\end{eq}", "$$x$$"),
        (r"\newenvironment{loud}{\bfseries}{}", r"\begin{loud}a\end{loud} b", "strong<a> b"),
        (r"\def\boxit#1{\setbox0=\hbox{#1}\box0}", r"a \boxit{word}", "a word"),
        (r"\def\st{\bgroup\ULset}", r"a \st{word}", "a strike<word>"),
        (r"\renewcommand\emph[1]{\textcolor{black}{#1}}", r"\emph{a}", "emphasis<a>"),
        (
            r"\def\v{1}",
            r"$\v$ \begin{quote}\def\v{2}$\v$\end{quote} $\v$",
            "$1$ | quote<$2$> | $1$",
        ),
        (r"\newglossaryentry{g}{name={id\'eal},description=x}", r"\Glspl{g}", "Idéals"),
        (r"\DeclareMathAlphabet\one{U}{bbold}{m}{n}", r"$\one{1}$", r"$\mathbb{1}$"),
        (r"\def\({\left(}\def\){\right)}", r"$\(a\)$", r"$\left(a\right)$"),
        (r"\renewcommand\part[1]{\partial #1}", r"$\part{f}$", r"$\partial f$"),
        (r"\renewcommand\small{\@setfontsize\small{9}{11}}", r"{\small a}", "a"),
        (r"\def\v{1}", r"$\v$ \renewcommand\v{2}$\v$", "$1$ $2$"),
        (
            r"\foreach\x in {A,B}{\expandafter\xdef\csname c\x\endcsname{\noexpand\mathcal{\x}}}",
            r"$\cB$",
            r"$\mathcal{B}$",
        ),
        (r"\def\do#1{\csdef{b#1}{\mathbb{#1}}}\docsvlist{A,B}", r"$\bB$", r"$\mathbb{B}$"),
        (
            r"\def\all#1{\ifx\all#1\else\one{#1}\expandafter\all\fi}"
            r"\def\one#1{\expandafter\def\csname f#1\endcsname{\mathfrak{#1}}}\all gh\all",
            r"$\fh$",
            r"$\mathfrak{h}$",
        ),
    ],
)
def test_macros_in_text(preamble, body, expected):
    assert sketched(document(preamble, body)) == expected

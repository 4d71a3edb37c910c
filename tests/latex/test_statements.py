import pytest

from notes2cards.model import nodes as ir
from notes2cards.model.tree import plain_text
from tests.support.fronts import make
from tests.support.latex import document, nodes_of, sketch, sketched, troubles
from tests.support.notes import read_text

TCB = r"\newtcbtheorem[number within=section]{Dfn}{Definition}{colback=red!5,title={#1}}{def}"


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (
            r"\newtheorem{nthm}{Theorem}[section]",
            r"\begin{nthm}[Rolle]a\end{nthm}",
            "theorem(Rolle)<a>",
        ),
        (r"\newtheorem*{s}{Satz}", "\\begin{s}\n  [Rolle]\na\\end{s}", "theorem(Rolle)<a>"),
        (r"\newtheorem{t}[equation]{Th\'eor\`eme}", r"\begin{t}a\end{t}", "theorem<a>"),
        (r"\newtheorem{d}{\protect\definitionname}", r"\begin{d}a\end{d}", "definition<a>"),
        (r"\newtheorem{l}{\textbf{Лемма}}", r"\begin{l}a\end{l}", "lemma<a>"),
        (r"\newtheorem{theorem}{Remark}", r"\begin{theorem}a\end{theorem}", "remark<a>"),
        (r"\newtheorem{w}{Warning}", r"\begin{w}a\end{w}", "remark<a>"),
        (r"\declaretheorem[style=x,name={Corolario}]{c}", r"\begin{c}a\end{c}", "corollary<a>"),
        (r"\declaretheorem{lemma,axiom}[style=x]", r"\begin{axiom}a\end{axiom}", "axiom<a>"),
        (
            r"\newmdtheoremenv[linewidth=1]{p}[t]{Proposizione}",
            r"\begin{p}a\end{p}",
            "proposition<a>",
        ),
        (TCB, r"\begin{Dfn}{Ring}{ring}a\end{Dfn}", "definition(Ring)<a>"),
        (TCB, r"\begin{Dfn*}{Ring}a\end{Dfn*}", "definition(Ring)<a>"),
        (TCB + r"\newcommand\dfn[2]{\begin{Dfn}{#1}{}#2\end{Dfn}}", r"\dfn{}{a}", "definition<a>"),
        (
            r"\newtcolorbox{db}[2][]{colback=red,title=Definition: #2,#1}",
            r"\begin{db}{Ring}a\end{db}",
            "definition(Ring)<a>",
        ),
        (
            r"\newtcolorbox[auto counter]{tb}[1]{title={Theorem~\thetcbcounter: #1}}",
            r"\begin{tb}{Rolle}a\end{tb}",
            "theorem(Rolle)<a>",
        ),
        (
            r"\newtcolorbox{definition}[1][]{colback=red,#1}",
            r"\begin{definition}[title=Ring]a\end{definition}",
            "definition(Ring)<a>",
        ),
        (
            r"\newtcolorbox{blue}[1]{title=#1}",
            r"\begin{blue}{Lemma 2 (Zorn)}a\end{blue}",
            "lemma(Zorn)<a>",
        ),
        (
            r"\newenvironment{d}[1][]{\par\noindent\textbf{Definition #1.}\itshape}{\par}",
            r"\begin{d}[Ring]a\end{d}",
            "definition(Ring)<a>",
        ),
        (
            r"\newenvironment{theorem}[2][Theorem]"
            r"{\begin{trivlist}\item[\bfseries #1 #2.]}{\end{trivlist}}",
            r"\begin{theorem}{Rolle}a\end{theorem}",
            "theorem(Rolle)<a>",
        ),
        (
            r"\newtheorem{in}{Lemma}\newenvironment{l}{\begin{mdframed}\begin{in}}{\end{in}\end{mdframed}}",
            r"\begin{l}[Zorn]a\end{l}",
            "lemma(Zorn)<a>",
        ),
        (
            r"\newtheorem{in}{Lemma}\NewDocumentEnvironment{l}{o}{\IfNoValueTF{#1}{\begin{in}}{\begin{in}[#1]}}{\end{in}}",
            r"\begin{l}[Zorn]a\end{l}",
            "lemma(Zorn)<a>",
        ),
        (
            r"\newtheorem{in}{Lemma}\NewDocumentEnvironment{l}{m +b}{\begin{in}[#1]#2\end{in}}{}",
            r"\begin{l}{Zorn}a\end{l}",
            "lemma(Zorn)<a>",
        ),
        (
            r"\newtheorem{in}{Lemma}\NewEnviron{l}[1]{\begin{in}[#1]\BODY\end{in}}",
            r"\begin{l}{Zorn}a\end{l}",
            "lemma(Zorn)<a>",
        ),
        (
            r"\newtheorem{inner}{Lemma}\newenvironment{l}{\inner}{\endinner}",
            r"\begin{l}a\end{l}",
            "lemma<a>",
        ),
        (
            r"\newtheorem*{n}{\thisname}\newenvironment{named}[1]{\def\thisname{#1}\begin{n}}{\end{n}}",
            r"\begin{named}{Zorn's Lemma}a\end{named}",
            "lemma(Zorn's Lemma)<a>",
        ),
        (
            r"\newenvironment{sol}{\begin{proof}[Solution]}{\end{proof}}",
            r"\begin{sol}a\end{sol}",
            "solution<a>",
        ),
        (
            r"\newcommand\defn[2]{\par\textbf{Definition (#1).} #2\par}",
            r"\defn{Ring}{A set.}",
            "definition(Ring)<A set.>",
        ),
        ("", r"\begin{theorem}[name=Rolle, label=rolle]a\end{theorem}", "theorem(Rolle)<a>"),
        (
            "",
            r"\begin{theorem}[{On $[0,1]$, {\cite[2]{k}}}]a\end{theorem}",
            "theorem(On $[0,1]$, [k, 2])<a>",
        ),
        ("", r"\begin{theorem}{Rolle}{rolle}a\end{theorem}", "theorem(Rolle)<a>"),
        ("", "\\begin{theorem}{Rolle}\nLet\\end{theorem}", "theorem(Rolle)<Let>"),
        ("", r"\begin{defn}{\bf Open} means a\end{defn}", "definition<strong<Open> means a>"),
        ("", r"\begin{theorem}{All of it.}\end{theorem}", "theorem<All of it.>"),
        ("", r"\begin{defn}\itshape A \emph{ring}\end{defn}", "definition<A emphasis<ring>>"),
        ("", r"\begin{restatable}[Rolle]{theorem}{rolle}a\end{restatable}", "theorem(Rolle)<a>"),
        ("", r"\begin{tcolorbox}[title={Satz 3: Rolle}]a\end{tcolorbox}", "theorem(Rolle)<a>"),
        ("", r"\begin{mdframed}[frametitle=Zorn's lemma]a\end{mdframed}", "lemma(Zorn's lemma)<a>"),
        ("", "\\begin{framed}\\textbf{Lemma.} A.\n\nB.\\end{framed}", "lemma<A. | B.>"),
        ("", r"\begin{tcolorbox}[title=Careful]a\end{tcolorbox}", "strong<Careful> | a"),
        (
            "",
            "\\textbf{Theorem 2.1} (Rolle). If:\n\n\\[x\\]\n\nthen b.\n\nNext.",
            "theorem(Rolle)<If: | $$x$$ | then b.> | Next.",
        ),
        ("", r"\paragraph{Definition: Ring} A set.", "definition(Ring)<A set.>"),
        ("", r"\emph{Theorem 2} says little.", "emphasis<Theorem 2> says little."),
        ("", r"\textbf{Examples of rings} Many.", "strong<Examples of rings> Many."),
        (
            "",
            "\\textbf{Def:} A.\\\\ \\textbf{Thm:} B.\n\\emph{Proof.} C.",
            "definition<A.>theorem<B.>proof<C.>",
        ),
        (
            "",
            r"\begin{center}\fbox{\textbf{Lemma} (Zorn) A.}\end{center}",
            "centered<lemma(Zorn)<A.>>",
        ),
        (r"\newtheorem{q}{Question}", r"\begin{q}a\end{q}", "exercise<a>"),
        (
            r"\newenvironment{axioms}{\begin{enumerate}[(A)]}{\end{enumerate}}",
            r"\begin{axioms}\item a\end{axioms}",
            "itemlist<(A) a>",
        ),
        (r"\newenvironment{eqn}{\[}{\]}", r"\begin{eqn}a\end{eqn}", "$$a$$"),
        (
            "",
            r"\begin{nlemma}a\end{nlemma}\begin{mydefbox}b\end{mydefbox}",
            "lemma<a>definition<b>",
        ),
        (r"\newtheorem{s}{Satz}", r"\begin{s*}a\end{s*}", "theorem<a>"),
        (r"\newtcolorbox{thmbox}[1]{title=#1}", r"\begin{thmbox}{A}b\end{thmbox}", "theorem(A)<b>"),
        ("", "\\begin{theorem}\n  {Rolle}{r}\na\\end{theorem}", "theorem(Rolle)<a>"),
        ("", r"\begin{defn}A \vocab{ring}\end{defn}", "definition<A emphasis<ring>>"),
        ("", r"\proof Clear. \endproof", "proof<Clear.>"),
    ],
)
def test_a_statement_is_classed_by_what_it_prints(preamble, body, expected):
    assert sketched(document(preamble, body)) == expected


def test_the_user_can_name_the_kind():
    text = document(r"\newtheorem{k}{Kernidee}", r"\begin{k}a\end{k}\begin{gem}b\end{gem}")
    assert sketched(text, kinds={"kernidee": "theorem", "gem": "fact"}) == "theorem<a>fact<b>"


def test_an_undefined_environment_that_may_be_a_statement_is_reported_once():
    text = "\\begin{pretty}a\\end{pretty}\n" + "\\begin{gem}$a$\\end{gem}\n" * 2
    assert troubles(text) == [("unknown-environment", 2)]
    assert troubles(text, kinds={"gem": "fact"}) == []


def test_names_and_labels():
    body = r"\begin{s}\label{a}x\[y\label{b}\]\end{s}\begin{Dfn}{Ring}{ring}x\end{Dfn}"
    note = read_text(document(TCB + r"\newtheorem{s}{Th\'eor\`eme}", body))
    assert [(s.name, s.label) for s in note.children] == [
        ("Théorème", "a"),
        ("Definition", "def:ring"),
    ]


def test_slides():
    body = r"""\begin{frame}[t]{Rings}\begin{block}<2->{Definition (Ring)}A \alert<3>{set}\pause
        \begin{itemize}[<+->]\item<1-> a \only<2>{b}\end{itemize}\end{block}\note{Smile}\end{frame}
        \frame{\frametitle{More}\begin{theorem}<1>[Rolle]c\end{theorem}}"""
    assert sketched(document("", body, "beamer")) == (
        "heading<Rings>definition(Ring)<A strong<set> | itemlist<- a b>>"
        "heading<More>theorem(Rolle)<c>"
    )


def test_algorithms():
    steps = r"\While{$b$}\State $a$\Comment{swap}\EndWhile\State\Return $a$"
    text = rf"\begin{{algorithm}}[H]\caption{{Euclid}}\begin{{algorithmic}}[1]{steps}"
    (algorithm,) = read_text(text + r"\end{algorithmic}\end{algorithm}").children
    assert (algorithm.kind, sketch(algorithm.title)) == ("algorithm", "Euclid")
    assert plain_text(algorithm.children) == "while $b$ do $a$ ▷ swap end while return $a$"


def test_algorithm2e():
    note = read_text(r"\begin{algorithm}\KwIn{$n$}\For{$i$ \KwTo $n$}{add\;}\end{algorithm}")
    assert plain_text(note.children) == "Input: $n$ for $i$ to $n$ do add end"


LABELLED = r"""\section{Limits}\label{sec:l}
\begin{theorem}[Rolle]\label{thm:r}
\begin{enumerate}[(a)]\item x\item\label{it}y\end{enumerate}\end{theorem}
\begin{lemma}[Zorn's lemma]\label{z}\begin{equation}\label{eq:sum_rule}a+b\end{equation}\end{lemma}
\begin{lemma}\label{lem:no_gaps}\[c\tag{*}\label{star}\]\end{lemma}
"""


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        (r"Theorem \ref{thm:r}", "Theorem link<“Rolle”>"),
        (r"\cref{thm:r,z}", "Theorem link<“Rolle”>, link<Zorn's lemma>"),
        (r"\autoref{sec:l}", "Section link<“Limits”>"),
        (r"\Cref{lem:no_gaps}", "Lemma link<(no gaps)>"),
        (r"\ref{it} (\ref{it})", "link<(b)> (link<b>)"),
        (r"\eqref{eq:sum_rule}", "link<(sum rule)>footnote<embed<$$a+b$$>>"),
        (r"\eqref{star}", "link<(*)>footnote<embed<$$c$$>>"),
        (r"\cref{prop:not_here}", "Proposition link<(not here)>"),
        (r"$\overset{\ref{thm:r}}{=}$", r"$\overset{\text{(Rolle)}}{=}$"),
    ],
)
@pytest.mark.parametrize("file", ["same", "other"])
def test_a_reference_names_its_target(reference, expected, file):
    claim = rf"\begin{{claim}}{reference}\end{{claim}}"
    others = {"main.tex": document("", r"\input{one}\input{note}"), "one.tex": LABELLED}
    note = read_text(LABELLED + claim) if file == "same" else read_text(claim, others=others)
    assert sketch(note.children[-1].children) == expected


def test_a_reference_to_a_tcolorbox_theorem():
    text = document(TCB, r"\begin{Dfn}{Ring}{r}a\end{Dfn}\cref{def:r}")
    assert sketched(text) == "definition(Ring)<a> | Definition link<“Ring”>"


def test_equations_are_numbered_within_their_statement():
    lemma = r"\begin{lemma}\begin{align}a\label{A%s}\\b\label{B%s}\end{align}\end{lemma}"
    text = lemma % (1, 1) + lemma % (2, 2) + r"\begin{proof}By \eqref{B2}.\end{proof}"
    assert sketch(read_text(text).children[1:]) == (
        r"lemma<$$\begin{align}a\\b\tag{2}\end{align}$$>proof<By link<(2)>.>"
    )


@pytest.mark.parametrize(
    "broken",
    [
        r"\begin{lemma}never ends",
        r"\begin{theorem}never ends",
        r"\begin{lemma}wrong end\end{claim}",
        r"no beginning\end{lemma}",
        r"\begin{lemma}open $x and $y$\end{lemma}",
        r"\begin{lemma}\[x\end{lemma}",
        r"\begin{lemma}\begin{align}x\end{lemma}",
        r"\begin{lemma}$\frac{1}{2$\end{lemma}",
        r"\begin{lemma}\begin{tikzpicture}x\end{lemma}",
        r"\begin{flashcard}\cloze{x}",
        r"\begin{lemma}a \emph{open\end{lemma}",
        r"\begin{lemma}extra}\end{lemma}",
        r"\begin{lemma}\begin{itemize}\item a\end{lemma}",
    ],
)
def test_a_broken_environment_costs_only_its_own_card(broken):
    after = r"$b$ \[c\] \begin{tikzpicture}\end{tikzpicture}\begin{align}d\end{align}"
    theorem = r"\begin{theorem}%s\end{theorem}"
    text = "\n".join([theorem % "$a$", broken, theorem % after])
    note = read_text(text)
    first, *_, last = (sketch([found]) for found in nodes_of(note, ir.Statement | ir.Flashcard))
    assert first == "theorem<$a$>"
    assert last == r"theorem<$b$ $$c$$ diagram<>$$\begin{align}d\end{align}$$>"
    assert set(troubles(text)) == {("unbalanced", 2)}
    assert all(found.loses_cards for found in note.diagnostics)
    typo_reasons = [item for item in make(text)[1] if item.reason.startswith("it has a typo")]
    assert [text.count("\n", 0, item.span.start) for item in typo_reasons] == [1]

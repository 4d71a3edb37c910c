import pytest

from notes2cards.model import nodes as ir
from tests.support.latex import document, nodes_of, sketched, troubles
from tests.support.notes import read_text


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            r"M\"obius, Erd\H{o}s, Ces\`aro, na\"{\i}ve, \v Cech, Fran\c cois",
            "Möbius, Erdős, Cesàro, naïve, Čech, François",
        ),
        (r"Gau\ss{} and Gau\ss schen, \O re", "Gauß and Gaußschen, Øre"),
        (r"``so''---1--2, Fig.~3", "“so”—1–2, Fig.\u00a03"),
        (r"Pay \$3 or 5\% \& more\ldots \textdegree", "Pay $3 or 5% & more… °"),
        ("one% hidden\n  word\n% a line\ngoes on", "oneword goes on"),
        ("a\u00a0$b\u00a0c$\n\u00a0\nd", "a $b c$ | d"),
        (
            r"a\marginpar{Lecture 3}\marginnote{It fails for rings.}",
            "afootnote<It fails for rings.>",
        ),
        (r"\excludecomment{draft}a \begin{draft}b\end{draft}c", "a c"),
        (r"\lstnewenvironment{py}{}{}\begin{py}a % b\end{py}", "codeblock<a % b>"),
        (r"$\verb|a_1|$", r"$\texttt{a\_1}$"),
        ("one % hidden\n\ntwo", "one | two"),
        (r"a \iffalse b \ifx cd e\fi f\else g\fi", "a g"),
        ("a\n\\begin{comment}\n\\begin{theorem}x\\end{theorem}\n\\end{comment}\nb", "a b"),
        (r"\emph{a \textbf{b}} {\it c} {\bf d} e", "emphasis<a strong<b>> emphasis<c> strong<d> e"),
        (r"\textbf xy", "strong<x>y"),
        (r"a\\[2mm] b\newline [c]", "alinebreak<> blinebreak<>[c]"),
        (r"\noindent a\vspace{1em}\hspace*{2cm}b\vskip 3pt c\parindent=0pt", "a b c"),
        (r"a\footnote{See $b$.}", "afootnote<See $b$.>"),
        (
            r"\verb|a%b{| and \lstinline{$x_1$} \texttt{--help}",
            "code<a%b{> and code<$x_1$> code<--help>",
        ),
        ("\\begin{verbatim}\n% $ \\begin{lemma}\n\\end{verbatim}", "codeblock<% $ \\begin{lemma}>"),
        (r"\enquote{a} \cite[p.~3]{key}", "“a” [key, p. 3]"),
        (r"in [0, 1) and \item[x", "in [0, 1) and | [x"),
        (r"$a$$b$ $$c$$ \(d\) \[e\]", "$a$$b$ $$c$$ $d$ $$e$$"),
        (r"$a \text{ if $b$} \$$ c", r"$a \text{ if $b$} \$$ c"),
        (r"\[ a \\[1ex] b \]", r"$$a \\[1ex] b$$"),
        (
            r"\begin{equation*} a \end{equation*}\begin{gather} b \end{gather}",
            r"$$a$$$$\begin{gather} b \end{gather}$$",
        ),
        (r"Water is \ce{H2O}, \RR{} a field", r"Water is $\ce{H2O}$, $\mathbb{R}$ a field"),
        (r"\section*{On $x$}\subsection[short]{Long}", "heading<On $x$>heading<Long>"),
        (r"\begin{minipage}[t]{0.5\textwidth}a\end{minipage}", "a"),
        (r"\begin{figure}[h]\centering a\caption{b}\label{c}\end{figure}", "centered<a | b>"),
        (r"\begin{aside}[Why]a\end{aside}\begin{aside}[x=1]b\end{aside}", "strong<Why> | a | b"),
        ("a\n\\endinput\nb", "a"),
    ],
)
def test_text_reads_as_it_prints(written, expected):
    assert sketched(written) == expected


def test_babel_shorthands_hold_only_in_their_language():
    body = 'Gr"o"se "`a"\' x"=Achse'
    german = document(r"\usepackage[english,ngerman]{babel}", body)
    assert sketched(german) == "Größe „a“ x-Achse"
    assert read_text(german).language == "de"
    assert sketched('the "set"') == 'the "set"'


def test_links_keep_their_address():
    note = read_text(r"\href{https://example.org/a%20b#c}{here} \url{https://example.org/~d_e}")
    urls = [link.url for link in nodes_of(note, ir.Link)]
    assert urls == ["https://example.org/a%20b#c", "https://example.org/~d_e"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"\begin{itemize}\item a\item[$+$] b\end{itemize}", "itemlist<- a | $+$ b>"),
        (r"\begin{enumerate}[(i)]\item a\item b\end{enumerate}", "itemlist<(i) a | (ii) b>"),
        (
            r"\begin{enumerate}[label=\textbf{G\arabic*},nosep]\item a\end{enumerate}",
            "itemlist<G1 a>",
        ),
        (r"\begin{enumerate}[{Case} A:]\item a\end{enumerate}", "itemlist<Case A: a>"),
        (r"\begin{enumerate}[leftmargin=*]\item a\end{enumerate}", "itemlist<- a>"),
        (r"\begin{enumerate}[a)]\setcounter{enumi}{2}\item c\end{enumerate}", "itemlist<c) c>"),
        (
            r"\begin{enumerate}\item a\setcounter{enumi}{4}\item e\end{enumerate}",
            "itemlist<- a | 5. e>",
        ),
        (
            r"\begin{enumerate}\item a\begin{enumerate}\item b\end{enumerate}\end{enumerate}",
            "itemlist<- a | itemlist<(a) b>>",
        ),
        (
            r"\setlist[enumerate]{label=(\roman*)}\begin{enumerate}\item a\end{enumerate}",
            "itemlist<(i) a>",
        ),
        (
            r"\renewcommand\labelenumi{(\alph{enumi})}\begin{enumerate}\item a\end{enumerate}",
            "itemlist<(a) a>",
        ),
        (r"\begin{enumerate}[label=$A_\arabic*$]\item a\end{enumerate}", "itemlist<$A_{1}$ a>"),
        (r"\begin{description}\item[Closed] a\end{description}", "itemlist<Closed a>"),
    ],
)
def test_lists_keep_the_markers_that_the_text_refers_to(written, expected):
    assert sketched(written) == expected


def test_a_resumed_list_counts_on():
    note = read_text(
        r"\begin{enumerate}\item a\end{enumerate}\begin{enumerate}[resume]\item b\end{enumerate}"
    )
    assert [found.start for found in note.children] == [1, 2]


def test_tables():
    text = r"""\begin{tabular}{@{}l|*{2}{c}p{2cm}}\toprule
        & \multicolumn{2}{r}{Toss} \\ \midrule
        $a & b$ & \bf 1 & 2 \\[1ex] \cline{2-3}
        \multirow{2}{*}{c} & \makecell{3\\4} & 5 \\ \bottomrule
    \end{tabular}"""
    assert sketched(text) == "table< & Toss | $a & b$ & strong<1 > & 2 | c & 3linebreak<>4 & 5>"
    cells = nodes_of(read_text(text), ir.Cell)
    assert [(cell.align, cell.columns, cell.header) for cell in cells[:4]] == [
        ("left", 1, True), ("right", 2, True), ("left", 1, False), ("center", 1, False),
    ]  # fmt: skip


def test_columns_of_formulas():
    table = r"\begin{tabular}{>{$}l<{$}lM}\hline \frac{a}{b} & if & x^2\\ \alpha & & \end{tabular}"
    text = document(r"\newcolumntype{M}{>{\(}c<{\)}}", table)
    assert sketched(text) == r"table<$\frac{a}{b}$ & if & $x^2$ | $\alpha$ & & >"


def test_an_unknown_command_in_a_statement_keeps_its_text():
    text = "\\odd{a}\n\\begin{theorem}\\gloss[key]{b}{c} and \\Hilbert{} d\\end{theorem}"
    assert sketched(text) == "a | theorem<b c and Hilbert d>"
    assert troubles(text) == [("unknown-command", 2), ("unknown-command", 2)]


def test_text_and_formulas_line_up_with_the_source():
    text = (
        "% note\n\\newcommand\\two{2}\\begin{lemma}\n  Plain words $x + \\two = 37$.\n\\end{lemma}"
    )
    note = read_text(text)
    words, math = nodes_of(note, ir.Text)[0], nodes_of(note, ir.Math)[0]
    assert text[words.span.start : words.span.end] == words.text == "Plain words "
    number = math.tex.span(len(math.tex.text) - 2)
    assert text[number.start : number.end] == "37"
    assert text[note.children[0].span.start : note.children[0].span.end].startswith(
        r"\begin{lemma}"
    )

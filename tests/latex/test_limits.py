import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes2cards.model import nodes as ir
from notes2cards.model.resolver import ReadOptions
from notes2cards.model.source import Source
from notes2cards.model.tree import is_inline, walk
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.flow import Mark
from notes2cards.readers.latex.reader import read
from tests.support.latex import document, nodes_of, sketch
from tests.support.notes import read_text

SOUND = "\n\n\\begin{theorem}sound\\end{theorem}"
LAUGHS = r"\def\a{ha}" + "".join(
    rf"\def\{name}{{{(chr(92) + previous) * 10}}}"
    for previous, name in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (r"\def\a{\a}$\a$", "macro-limit"),
        (r"\def\a{x\b\b}\def\b{\a}\a", "macro-limit"),
        (LAUGHS + r"\j " * 50, "macro-limit"),
        (r"\def\d#1{#1#1}" + r"\d{" * 40 + "x" + "}" * 40, "macro-limit"),
        (r"\newenvironment{e}{\begin{e}}{}\begin{e}", "macro-limit"),
        ("{" * 50_000, "too-deep"),
        (r"\emph{" * 2_000 + "x" + "}" * 2_000, "too-deep"),
        (r"\begin{itemize}\item" * 500 + r"\end{itemize}" * 500, "too-deep"),
        (r"\begin{lemma}\input{note}\end{lemma}", "include-limit"),
        (r"\begin{lemma}\input{loop}\end{lemma}", "include-limit"),
    ],
    ids=lambda value: value[:20],
)
def test_passing_a_limit_is_reported_and_spares_the_rest(text, code):
    note = read_text(text + SOUND, others={"loop.tex": r"\input{loop}\input{note}"})
    assert "limit of" in next(found.message for found in note.diagnostics if found.code == code)
    assert sketch(nodes_of(note, ir.Statement)[-1:]) == "theorem<sound>"


def test_a_runaway_macro_costs_only_itself():
    preamble = r"\def\a{\a}\newcommand\thm[1]{\begin{theorem}#1\end{theorem}}"
    note = read_text(document(preamble, r"\thm{Before $\a$ after}"))
    assert sketch(note.children) == r"theorem<Before $\operatorname{a}$ after>"


def test_titles_within_titles_are_not_read_again_and_again():
    text = r"\begin{tcolorbox}[title={a" * 19 + r"}]\end{tcolorbox}" * 19
    assert sketch(read_text(text + SOUND).children) == "strong<a> | theorem<sound>"


def test_a_preamble_that_includes_itself():
    others = {"a.tex": r"\input{b}\def\x{1}", "b.tex": r"\input{a}"}
    note = read_text(document(r"\input{a}", r"$\x$"), others=others)
    assert sketch(note.children) == "$1$"
    assert [found.code for found in note.diagnostics] == ["include-limit"]


WORDS = r"""
    { } { } [ ] $ $$ \( \) \[ \] & \\ % # #1 ~ ^ * < > = , x 1 é \ \begin \end \item \cloze
    \cloze{ \clend \begin{theorem} \end{theorem} \begin{flashcard} \end{flashcard}
    \begin{enumerate} \end{enumerate} \begin{tabular} \end{tabular} \begin{align} \end{align}
    \begin{note} \end{note} \field \xfield \begin{tikzcd} \end{tikzcd} \begin{verbatim}
    \end{verbatim} \begin{tcolorbox} \end{tcolorbox} \begin{document} \end{document} title= label=
    \def \def\a \a \let \newcommand \newenvironment \NewDocumentCommand \DeclarePairedDelimiter
    \newtheorem \iffalse \ifx \ifmmode \else \fi \csname \endcsname \@ifstar \emph \textbf{ Lemma.
    \bf \color \" \verb \url \label{a} \ref{a} \eqref \input \section \multicolumn
    \includegraphics \footnote \xymatrix \ensuremath \abs \SI \foreach \text
"""


@pytest.fixture(scope="module")
def resolver(tmp_path_factory):
    return ProjectResolver(Files(tmp_path_factory.mktemp("empty")))


def assert_well_formed(text, resolver):
    note = read(Source("note.tex", text), resolver, ReadOptions())
    assert not any(map(is_inline, note.children))
    for node in walk(note.children):
        assert not isinstance(node, Mark)
        assert 0 <= node.span.start <= node.span.end <= len(text)
        assert len({is_inline(child) for child in getattr(node, "children", ())}) <= 1


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", "\n", "\n\n"]), min_size=5, max_size=40))
def test_any_input_gives_a_well_formed_tree(resolver, pieces):
    assert_well_formed("".join(pieces), resolver)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_size_of_the_parser_s_batches_changes_nothing(size, monkeypatch):
    text = r"A \textbf xy [b] {c \emph{d}} \section*{E} $f$ \textit {g}" + SOUND + " end"
    whole = read_text(text)
    monkeypatch.setattr("notes2cards.readers.latex.parser._BATCH", size)
    assert read_text(text) == whole

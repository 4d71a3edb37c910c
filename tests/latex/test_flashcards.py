import shutil
import subprocess
from importlib.resources import files

import pytest

from notes2cards.model import nodes as ir
from tests.support.latex import document, nodes_of, sketch, sketched
from tests.support.notes import read_text

STYLE = files("notes2cards").joinpath("notes2cards.sty").read_text()
CARDS = r"""
\begin{flashcard}[mean_of-beta]
  The mean is \cloze[2]{$a/(a+b)$}, and
  \begin{align*} v &= \cloze{1 \\ &= 2} \end{align*}
  \cloze{\begin{align*} w &= 3 \end{align*}}
  \begin{cloze}[3] First \cloze{inner}.

  Second. \end{cloze} \cloze{last}
\end{flashcard}
\begin{hiddenflashcard}[secret] Unprinted \cloze{answer} \end{hiddenflashcard}
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"It is \cloze{$e^{x^{2}}$}.", "It is blank<$e^{x^{2}}$>."),
        (r"Use\cloze{ std::vector }here", "Use blank<std::vector> here"),
        (r"\[ V = \cloze{p(1-p)} \]", r"$$V = \cloze{p(1-p)}$$"),
        (
            "So \\cloze{\n\\begin{align*}a\\end{align*}\n}",
            r"So blank<$$\begin{align*}a\end{align*}$$>",
        ),
        (
            r"Q \begin{cloze}\begin{itemize}\item a\end{itemize}\end{cloze}",
            "Q | blank<itemlist<- a>>",
        ),
        ("Q \\cloze{a\n\nb}", "Q | blank<a | b>"),
        ("Q \\cloze{\n\na\n\n}", "Q | blank<a>"),
        (
            r"\begin{itemize}\item a \cloze{\item b \item c}\end{itemize}",
            "itemlist<- a | - blank<b> | - blank<c>>",
        ),
        (r"\begin{tabular}{cc}\cloze{a & b}\end{tabular}", "table<blank<a> & blank<b>>"),
        (r"\emph{a \cloze{b}}", "emphasis<a blank<b>>"),
        (r"{\bf Term} is \cloze{b}", "strong<Term> is blank<b>"),
        (r"\clozefix[width=2cm]{b}", "blank<b>"),
        (r"\clozeset{margin=1pt}\clozestrike{a}{b} \clozeline", "strike<a> blank<b> ____"),
        (
            r"$\empty$\begin{premises}If a\end{premises} \begin{conclusion}b\end{conclusion}",
            "If a blank<b>",
        ),
    ],
)
def test_a_blank_may_wrap_anything(body, expected):
    text = rf"\begin{{flashcard}}[id]{body}\end{{flashcard}}"
    assert " ".join(sketched(text).split()) == f"card<{expected}>"


def test_numbers_hints_and_labels():
    body = r"\cloze[2]{a} \cloze{3}{b} \cloze{c}{a letter} \cloze{7}"
    note = read_text(rf"\begin{{hiddenflashcard}}[my_card--1]{body}\end{{hiddenflashcard}}")
    blanks = [(sketch(b.children), b.number, b.hint) for b in nodes_of(note, ir.Blank)]
    assert blanks == [("a", 2, ""), ("b", 3, ""), ("c", None, "a letter"), ("7", None, "")]
    assert note.children[0].label == "my_card--1"


@pytest.mark.parametrize(
    "preamble",
    [
        r"\usepackage{notes2cards}",
        r"\newcommand\cloze[1]{#1}\newenvironment{flashcard}[1][]{}{}\excludecomment{hiddenflashcard}",
    ],
)
def test_how_cards_print_does_not_change_them(preamble):
    others = {"notes2cards.sty": STYLE}
    assert sketched(document(preamble, CARDS), others=others) == sketched(CARDS)
    assert sketched(CARDS).count("card<") == 2


@pytest.mark.parametrize("kind", ["flashcards", "article"])
def test_the_flashcards_class(kind):
    body = r"\cardfrontfoot{Bayes}\begin{flashcard}[Definition]{A $p$rior} Belief. \end{flashcard}"
    (card,) = read_text(document("", body, kind)).children
    assert sketch([card]) == "card<A $p$rior => Belief.>"
    assert (sketch(card.title), card.label, card.tags) == ("Definition", None, ("Bayes",))


def test_the_flacards_class():
    assert sketched(document("", r"\card{Q}{A}", "flacards")) == "card<Q => A>"


def test_the_note_importer():
    preamble = r"\newenvironment{note}{\paragraph{NOTE:}}{}\newcommand\xfield[1]{#1}\def\tags#1{}"
    body = r"""\tags{stats}
        \begin{note}\xplain{id-7}\tags{beta} ignored
        \xfield{Mean?}\begin{field}$m$\end{field}\end{note}
        \tags{algebra rings}
        \begin{note}\begin{plain}Cost in $ or {?\end{plain}\xfield{Ideal}\end{note}"""
    first, second = read_text(document(preamble, body)).children
    assert (sketch([first]), first.label, first.tags) == (
        "card<Mean? => $m$>",
        "id-7",
        ("stats", "beta"),
    )
    assert (sketch([second]), second.tags) == (
        "card<Cost in $ or {? => Ideal>",
        ("algebra", "rings"),
    )


def test_latex2anki():
    body = r"""\begin{note}{stats-7}\field Mean \field It is \cloze{1}\(m\)\hint a ratio\clend.
        \field More\field 3\end{note}\begin{note}{stats-8}\field Mode \field Zero\end{note}"""
    first, second = read_text(body).children
    assert (sketch([first]), sketch(first.title)) == ("card<It is blank<$m$>. => More>", "Mean")
    blank = first.children[0].children[1]
    assert (first.label, blank.number, blank.hint) == ("stats-7", 1, "a ratio")
    assert sketch([second]) == "card<Mode => Zero>"


def test_a_note_without_fields_is_a_remark():
    text = document(r"\newcommand\field[1]{\mathbb{#1}}", r"\begin{note}On $\field{R}$.\end{note}")
    assert sketched(text) == r"remark<On $\mathbb{R}$.>"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_a_document_with_cards_compiles(tmp_path):
    import pypdfium2

    (tmp_path / "notes2cards.sty").write_text(STYLE)
    (tmp_path / "notes.tex").write_text(document(r"\usepackage{amsmath,notes2cards}", CARDS))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "notes.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
    printed = pypdfium2.PdfDocument(tmp_path / "notes.pdf")[0].get_textpage().get_text_range()
    assert " ".join(printed.split()) == (
        "The mean is a/(a + b), and v = 1 = 2 w = 3 First inner. Second. last 1"
    )

import io
import json
import random
import re
from html import unescape

import pytest
from PIL import Image

from notes2cards.writers.markdown import is_ours
from tests.support.commands import cards, run
from tests.support.notes import copy_fixtures, write_files

LATEX = r"""
\newcommand{\half}{\tfrac12}
\section{Odds \& ends}
\begin{flashcard}[ends]
  Costs \$5\%, a\_b *c* [d](e) <f> \#g ==h== http://i.j,
  $x$2 and \emph{so,}\textbf{ on}\footnote{[k]}:
  \cloze{$e^{x^{2}}$} and \cloze[2]{std::vector}
\end{flashcard}
\begin{flashcard}
  \begin{align*} V &= \cloze{\half \\ &= p} \intertext{so} &= q \label{v} \end{align*}
  \begin{cloze} \begin{itemize} \item[(i)] one \item two \end{itemize} \end{cloze}
\end{flashcard}
\begin{theorem}[Bound on $|x|$]
  \begin{tabular}{lr} $|x|$ & \texttt{a|b} \\ 1. & \textsc{c} \end{tabular}
  \includegraphics[width=0.5\textwidth]{plot}
\end{theorem}
\begin{proof} Plain. \end{proof}
"""
MARKDOWN = """
> [!def] Mean
> The **sum** over $n$.
> > [!tip] Mind
> > ```python
> > print("$")
> > ```
^mean

> [!card] What is six nines?
> $$6 \\times 9 = 56$$
"""


@pytest.fixture
def notes(tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(picture, "PNG")
    files = {"a.tex": LATEX, "b.md": MARKDOWN, "plot.png": picture.getvalue()}
    return write_files(tmp_path / "notes", files)


def contents(folder, path):
    """What each card is and shows, however it is spaced and styled."""
    run(folder, "build", path, "-o", "cards.json")
    kept = ("id", "kind", "label", "title", "deck", "tags", "flagged", "media")
    return [
        {key: card[key] for key in kept}
        | {
            key: unescape(re.sub(r"<[^>]*>|\s", "", card[key]))
            for key in ("front", "back", "context")
        }
        for card in json.loads((folder / "cards.json").read_text())["cards"]
    ]


def test_an_export_reads_back_as_the_same_cards(notes):
    folder = notes.parent
    run(folder, "build", "notes", "-o", "my deck.md")
    original = contents(folder, "notes")
    assert len(original) == 6
    assert contents(folder, "my deck.md") == original


@pytest.mark.parametrize("name", ["course", "vault"])
def test_the_fixtures_read_back_as_the_same_cards(tmp_path, name):
    notes = copy_fixtures(tmp_path / "notes") / name
    run(tmp_path, "build", notes, "-o", "deck.md")
    assert contents(tmp_path, "deck.md") == contents(tmp_path, notes)


def test_exporting_again_changes_nothing_even_inside_the_notes(notes):
    run(notes, "build", "-o", "deck.md")
    first = (notes / "deck.md").read_bytes()
    run(notes, "build", "-o", "deck.md")
    assert (notes / "deck.md").read_bytes() == first
    run(notes, "build", "deck.md", "-o", "again.md")
    assert (notes / "again.md").read_bytes() == first.replace(b"deck-pictures", b"again-pictures")
    assert len(cards(notes)) == 6


def test_an_export_is_fit_for_obsidian(notes):
    run(notes, "build", "-o", "../deck.md")
    text = (notes.parent / "deck.md").read_text()
    shown = re.sub(r"%%.*?%%", "", text)
    assert not re.search(r"\\(cloze|half|label|intertext)", shown)
    assert r"| $\vert x\vert$" in shown
    assert re.search(r"\[!error\|flag\] Flagged as wrong\n.*54", shown)
    (picture,) = re.findall(r"!\[\|320\]\((.*?)\)", shown)
    assert (notes.parent / picture).read_bytes() == (notes / "plot.png").read_bytes()
    assert str(notes.parent) not in text


def test_a_formula_edited_in_the_export_is_read_as_edited(notes):
    run(notes, "build", "-o", "../deck.md")
    file = notes.parent / "deck.md"
    file.write_text(file.read_text().replace(r"\vert x\vert", r"\vert y\vert"))
    assert any(r"\verty\vert" in card["back"] for card in contents(notes.parent, "deck.md"))


def test_a_card_that_lost_its_id_is_reported(notes):
    run(notes, "build", "-o", "../deck.md")
    file = notes.parent / "deck.md"
    file.write_text(file.read_text().replace('%%card {"id"', '%%card {"di"', 1))
    assert "damaged-export" in run(notes.parent, "list", "deck.md").output


def test_any_text_survives_the_export(tmp_path):
    chance = random.Random(1)
    signs = [*"\\*_[]()<>$`|~^{}#&%=!:;+-.1 a", "==", "%%", "<br>", "&amp;", "http://a", "{{c1::"]
    texts = ["".join(chance.choices(signs, k=8)) for _ in range(300)]
    written = ["".join(f"&#{ord(letter)};" for letter in f"{text}z") for text in texts]
    note = "\n\n".join(f"> [!card] {text}\n> {text}\n> - *{text}*" for text in written)
    write_files(tmp_path, {"notes/a.md": note})
    run(tmp_path, "build", "notes", "-o", "deck.md")
    assert contents(tmp_path, "deck.md") == contents(tmp_path, "notes")


@pytest.mark.parametrize(
    ("head", "ours"),
    [
        (b"---\nnotes2cards: export\n---\n", True),
        (b"\xef\xbb\xbf---\r\ntags: a\r\nnotes2cards: 'export'\r\n---", True),
        (b"---\nnotes2cards: false\n---\n", False),
        (b"---\ntags: a\n---\nnotes2cards: export\n", False),
        (b"How to:\n---\nnotes2cards: export\n", False),
    ],
)
def test_only_our_marker_makes_a_file_ours(head, ours):
    assert is_ours(head) == ours

"""No export holds a line, a path or a notice from anything that gave no exported card."""

import json
import re
import zipfile

import pytest

from tests.support.commands import checked, run
from tests.support.notes import write_files

SUFFIXES = [".apkg", ".md", ".html", ".json"]
LATEX = r"""
PRIVATEa $70001 + 1 = 5$ \begin{theorem}[Shared line] So $2 + 2 = 5$. \end{theorem} PRIVATEb

\begin{lemma} PRIVATEc. \end{lemma}

% notes2cards: skip
\begin{theorem}[Mine] PRIVATEd $70002 + 1 = 5$. \end{theorem}
\begin{proof} PRIVATEe $70003 + 1 = 5$. \end{proof}

\begin{theorem}[Proved] It holds. \end{theorem}
\begin{proof} We have $3 + 3 = 7$. \end{proof}

\begin{example}
PRIVATEf and $4 + 4 = 9$.
\begin{flashcard} A die has \cloze{six} faces. \end{flashcard}
\end{example}

\begin{theorem}[Annotated] So $5 + 5 = 11$ \todo{PRIVATEg} % PRIVATEh
\end{theorem}
"""
RELATED = r"""
> [!example] PRIVATEi
> PRIVATEj: let $X \sim \mathrm{Poisson}(125)$.
>
> > [!card] What is the mean?
> > $E[X] = 152$
"""
SKIPPED_SIBLING = r"""
\begin{example}
\begin{flashcard} A die has \cloze{six} faces. \end{flashcard}
% notes2cards: skip
\begin{flashcard} I owe \cloze{$70004 + 1000 = 5$}. \end{flashcard}
\end{example}
"""
SKIPPED_LEFT_SIDE = r"""
\begin{example}
% notes2cards: skip
\begin{flashcard} \cloze{I owe} $70008 \times 9$ \end{flashcard}
\begin{flashcard} $= 630073$ is \cloze{the total}. \end{flashcard}
\end{example}
"""
SKIPPED_PREMISE = r"""
%% notes2cards: skip %%
> [!example] Income
> Let $X \sim \mathrm{Poisson}(70005)$.
>
> > [!card] What is the mean?
> > $E[X] = 70050$
"""


def export_text(root, suffix):
    output = root.parent / f"shared{suffix}"
    run(root, "build", "-o", output)
    if suffix == ".apkg":
        with zipfile.ZipFile(output) as package:
            return package.read("collection.anki2").decode("latin-1")
    text = output.read_text("utf-8")
    # MathJax and its fonts contain every short string of digits.
    return re.search(r'"application/json">(.*?)</script>', text)[1] if suffix == ".html" else text


def find_private_text(text):
    return re.findall(r"PRIVATE\w*|\b7[01]00\d\b", text)


@pytest.fixture
def notes(tmp_path):
    files = {
        "course.tex": LATEX,
        "related.md": RELATED,
        "PRIVATEdiary/monday.md": "PRIVATEk: I spent $70006 + 1 = 5$.\n\n> [!lemma]\n> PRIVATEl.\n",
    }
    return write_files(tmp_path / "notes", files)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_text_that_gave_no_card_is_not_exported(notes, suffix):
    text = export_text(notes, suffix)
    assert "Shared line" in text
    assert find_private_text(text) == []


def test_the_page_keeps_its_cards_findings_with_the_source_that_they_show(notes):
    contents = json.loads(export_text(notes, ".html"))["contents"]
    sources = [
        ["".join(line[1:]) for excerpt in finding["excerpts"] for line in excerpt["lines"]]
        for finding in contents["findings"]
    ]
    assert sources == [
        [r"…\begin{theorem}[Shared line] So $2 + 2 = 5$. \end{theorem}…"],
        ["…7…"],
        [],
        [r"\begin{theorem}[Annotated] So $5 + 5 = 11$ …"],
        ["> > $E[X] = 152$"],
    ]
    assert contents["skipped"] == contents["diagnostics"] == []


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("settings", ["export-flagged = false", "derived = false"])
def test_a_card_that_the_settings_leave_out_takes_its_findings_along(tmp_path, settings, suffix):
    files = {
        "notes2cards.toml": settings,
        "PRIVATE.md": "> [!theorem] Sum\n> $70007 + 1 = 5$\n",
        "kept.md": "> [!card] Kept?\n> Yes.\n",
    }
    text = export_text(write_files(tmp_path / "notes", files), suffix)
    assert "Kept?" in text
    assert find_private_text(text) == []


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("name", "note"),
    [("a.tex", SKIPPED_SIBLING), ("a.md", SKIPPED_PREMISE), ("a.tex", SKIPPED_LEFT_SIDE)],
    ids=["span", "related", "enclosing"],
)
def test_a_warning_does_not_quote_a_skipped_statement(tmp_path, name, note, suffix):
    root = write_files(tmp_path / "notes", {name: note})
    [finding] = checked(root)["findings"]
    assert find_private_text(finding["message"])
    text = export_text(root, suffix)
    assert find_private_text(text) == []
    assert "not in the deck" in text

"""What `build -o cards.html` gives away."""

import json
import re

import pytest

from notes2cards.model.entry import Entry, Export, Fields
from notes2cards.model.report import Excerpt, Notice
from notes2cards.model.source import Source
from notes2cards.writers.page.contents import marked_lines
from notes2cards.writers.page.sharing import select_shareable_findings
from tests.preview.support import built_page, write, write_course
from tests.support.commands import run


def contents_of(page):
    data = re.search(r'type="application/json">(.*?)</script>', page.read_text(encoding="utf-8"))
    return json.loads(data[1])["contents"]


def shared(path, marked):
    """What is left of the lines around the span between « and »."""
    source = Source(path, marked.replace("«", "").replace("»", ""))
    where = source.locate(source.span(marked.index("«"), marked.index("»") - 1))
    excerpt = Excerpt(where, tuple(source.lines[where.line - 1 : where.end_line]))
    card = source.locate(source.span(0, len(source.text)))
    # The card shows every word but "hidden", so that only markup can give "secret" away.
    fields = Fields(back=source.text.replace("hidden", ""))
    entry = Entry("id", "theorem", None, "", "", (), card, True, fields=fields)
    findings = [Notice("rule", "error", "", excerpt, cards=("id",))]
    [notice] = select_shareable_findings(Export("", [entry], None, None, findings, prefixes=("",)))
    return "\n".join("{}«{}»{}".format(*line) for line in marked_lines(notice.excerpt))


@pytest.mark.parametrize(
    ("path", "marked", "left"),
    [
        ("a.tex", r"So $\frac{1}{2} = «40»\% \iff x$.", r"So $\frac{1}{2} = «40»\% \iff x$."),
        ("a.tex", r"$a = «b»$ % secret", r"$a = «b»$ …"),
        ("a.tex", r"a &= «b» \\% secret", r"a &= «b» \\…"),
        ("a.tex", "$«a %% secret\n= b»$", "$«a …»\n«= b»$"),
        ("a.tex", "\\iffalse\nsecret \\fi $«a»$ \\iffalse secret", "…«a»$ …"),
        ("a.tex", "$«a \\iffalse\nsecret\n\\fi = b»$", "$«a »…"),
        ("a.tex", "«a \\begin{comment}\nsecret\n\\end{comment} b»", "«a »…"),
        ("a.tex", r"\aside{secret} $«\norm{a}»$ \todo[inline]{secret}", r"…«\norm{a}»$ …"),
        ("a.tex", r"$«a»$ \input /hidden/me/secret.tex", r"$«a»$ \input /…"),
        ("a.tex", "$«a + \\aside{hidden\nb} = c»$", r"$«a + \aside{»…"),
        ("a.md", '<span style="display:none" id=x>hidden</span> $«a»$', "…«a»$"),
        ("a.md", "%%\nsecret %% $«a»$ <!-- secret", "…«a»$ …"),
        ("a.md", "<!--\nsecret --> $«a»$ %% secret", "…«a»$ …"),
        ("a.md", "«5% of it %%\nsecret\n%% is 2»", "«5»…"),
        ("a.md", "> $$«a % secret\n> = b»$$", "> $$«a …»\n> «= b»$$"),
        ("a.md", r"$«a/b/c»$ ![](hidden/secret.png)", "$«a/b/c»$ ![](…"),
    ],
)
def test_source_lines_are_cut_at_anything_hidden(path, marked, left):
    assert shared(path, marked) == left


def test_the_page_holds_no_comment_no_path_and_nothing_opted_out(tmp_path):
    write(
        write_course(tmp_path) / "more.tex",
        "\\[ 2 + % secret\n 3 = 6 \\] % secret\n\\includegraphics{/home/secret/a.png}\n\n"
        "% notes2cards: skip\n\\begin{definition}[Mine] A secret: $7 + 7 = 15$. \\end{definition}",
    )
    page = built_page(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert [word for word in ("secret", "tutor", str(tmp_path)) if word in text] == []
    assert [finding["line"] for finding in contents_of(page)["findings"]] == [10]


def test_the_same_notes_give_the_same_bytes_from_any_folder(tmp_path):
    notes, elsewhere = write_course(tmp_path / "notes"), tmp_path / "elsewhere"
    first = built_page(notes).read_bytes()
    assert built_page(notes).read_bytes() == first
    elsewhere.mkdir()
    for folder in (tmp_path, elsewhere, notes / "algebra"):
        run(folder, "build", notes, "--no-cache", "-o", "again.html")
        assert (folder / "again.html").read_bytes() == first


def test_a_page_that_is_not_ours_is_left_alone(tmp_path):
    write(write_course(tmp_path) / "index.html", "<p>Made with notes2cards</p>")
    run(tmp_path, "build", "-o", "index.html", status=2)
    assert (tmp_path / "index.html").read_text() == "<p>Made with notes2cards</p>"

"""Cards in Anki's own page, at the width of a phone."""

import io

import pytest
from PIL import Image as Pixels
from PIL import ImageStat

from notes2cards.model import nodes as n
from notes2cards.model.findings import Finding
from notes2cards.writers.fields import render_fields
from notes2cards.writers.note_type import style_sheet
from tests.support.browser import PHONE_WIDTH
from tests.support.rendering import SPAN, card, maths, paragraph


@pytest.fixture
def show(reviewer, store):
    def front_and_back(night=False, **parts):
        fields, _ = render_fields(card(**parts), store)
        sides = [f'<div class="n2c">{html}</div>' for html in (fields.front, fields.back)]
        return reviewer.show(sides, style_sheet(), night=night)

    return front_and_back


def words(text):
    return paragraph(text).children


def test_a_titled_statement_asks_by_name_and_folds_its_proof(show, reviewer):
    body, proof = (paragraph("It holds."),), (paragraph("By induction."),)
    front, back = show(name="Lemma", title=words("Zorn"), answer=body, proof=proof)
    assert front.text == "Lemma Zorn"
    assert "It holds." in back.text and "induction" not in back.text
    reviewer.page.click("summary")
    assert "By induction." in reviewer.page.inner_text("#qa")


def test_the_front_holds_nothing_of_a_blank_or_a_footnote(store):
    note = n.Footnote(SPAN, (paragraph("secret one"),))
    inline = n.Blank(SPAN, words("secret two"), hint="a name")
    block = n.Blank(SPAN, (paragraph("secret three"),))
    prompt = (paragraph("Ask", note, inline, maths(r"x = \cloze{secret}")), block)
    fields, _ = render_fields(card(prompt=prompt), store)
    assert "secret" not in fields.front and "a name" in fields.front
    assert fields.back.count("secret") == 4


def test_filled_blanks_are_highlighted(show):
    blank = n.Blank(SPAN, (*words("std::vector "), maths("e^{x^{2}}", display=False)))
    front, back = show(prompt=(paragraph("Use ", blank, "."),))
    assert (front.text, back.highlighted) == ("Use [...].", "std::vector ex2")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; <img src=x onerror=y>",
        r"\(not maths\) and \[nor this\]",
        "{{Front}} {{#x}} $3 or $4",
    ],
)
def test_text_stays_text(show, text):
    for node in (n.Text(SPAN, text), n.Code(SPAN, text)):
        front, _ = show(prompt=(paragraph(node),))
        assert (front.text, front.formulas, front.images) == (text, [], [])


def test_only_web_addresses_become_links(store):
    urls = ("javascript:go()", "file:///etc/hosts", 'https://example.org/?a="b"')
    links = [n.Link(SPAN, words("here"), url) for url in urls]
    front = render_fields(card(prompt=(paragraph(*links),)), store)[0].front
    assert front.count("href") == 1 and 'href="https://example.org/?a=&quot;b&quot;"' in front


def test_a_missing_or_remote_picture_is_a_placeholder(show, reviewer):
    names = ("/home/me/plots/a.png", "https://example.org/b.png")
    front, _ = show(prompt=(paragraph(*[n.Image(SPAN, name, None) for name in names]),))
    assert "a.png" in front.text and "home" not in front.text
    assert front.images == reviewer.refused == []


def test_every_kind_of_block_is_shown(show):
    def cell(text):
        return n.Cell(SPAN, words(text), align="right", columns=2, header=True)

    blocks = (
        n.Heading(SPAN, words("1"), 2),
        n.ItemList(SPAN, (n.Item(SPAN, (paragraph("3"),), words("2")),), start=4),
        n.Table(SPAN, (n.Row(SPAN, (cell("4"), cell("5"))),)),
        n.Quote(SPAN, (n.Centered(SPAN, (n.CodeBlock(SPAN, "6"), n.Divider(SPAN))),)),
        n.Embed(SPAN, (n.Statement(SPAN, (paragraph("9"),), "remark", "7", words("8")),)),
        n.Flashcard(SPAN, (paragraph("a"),), answer=(paragraph("b"),)),
    )
    assert show(prompt=blocks)[0].text == "1234567 (8)9ab"


def test_the_banner_says_what_is_wrong_and_keeps_the_page_from_scrolling_past_it(store):
    flag = Finding("rule", "error", SPAN, "`a<b` is false", "write `a>b`")
    parts = {"prompt": (paragraph("Q"),), "answer": (paragraph("A"),)}
    flagged, clean = (render_fields(card(**parts, flags=f), store)[0] for f in ((flag, flag), ()))
    assert flagged.warning.count(r"\(a&lt;b\) is false") == 1
    assert r"Write \(a&gt;b\)" in flagged.warning
    assert (flagged.front, clean.warning) == (clean.front, "")
    assert 'id="answer"' in clean.back and 'id="answer"' not in flagged.back


def test_nothing_widens_the_page(show):
    wide = r"\frac{" + "abcdefghij" * 9 + "}{2}"
    row = n.Row(SPAN, (n.Cell(SPAN, words("column")),) * 20)
    blocks = (
        paragraph(maths(wide), maths(wide, display=False), "w" * 200),
        n.Table(SPAN, (row,)),
        n.CodeBlock(SPAN, "code " * 50),
    )
    assert all(side.width <= PHONE_WIDTH for side in show(title=words("t" * 99), answer=blocks))


@pytest.mark.parametrize(
    "around", ["%s", r"\cloze{%s}", r"\begin{align*} a &= %s \\ &= b \end{align*}"]
)
def test_a_long_chain_wraps_instead_of_scrolling(show, reviewer, around):
    show(prompt=(paragraph(maths(around % " = ".join(["f(x) + g(y)"] * 8))),))
    hidden = (
        "[...document.querySelectorAll('mjx-container')].map(e => e.scrollWidth - e.clientWidth)"
    )
    assert max(reviewer.page.evaluate(hidden)) <= 1


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("tex", ["%s", r"\color{black} %s", r"\cloze{%s}"])
def test_maths_stands_out_by_day_and_by_night(show, reviewer, night, tex):
    show(night=night, prompt=(paragraph(maths(tex % r"\blacksquare")),))
    shot = reviewer.page.locator("mjx-container").last.screenshot()
    grey = ImageStat.Stat(Pixels.open(io.BytesIO(shot)).convert("L"))
    darkest, lightest = grey.extrema[0]
    assert lightest - darkest > 120
    assert (grey.median[0] < 80) == night


def test_punctuation_stays_on_the_line_of_its_formula(reviewer):
    lines = [rf'<p style="width:{width}px">some words \(x+y\), and</p>' for width in range(90, 190)]
    reviewer.show([f'<div class="n2c">{"".join(lines)}</div>'], style_sheet())
    gaps = reviewer.page.evaluate("""[...document.querySelectorAll('p')].map(p => {
        const comma = document.createRange();
        comma.setStart(p.lastChild, 0);
        comma.setEnd(p.lastChild, 1);
        const formula = p.querySelector('mjx-math').getBoundingClientRect();
        return comma.getBoundingClientRect().left - formula.right;
    })""")
    assert max(map(abs, gaps)) < 3

"""A typo costs its own card, is reported at its line, and is listed as skipped."""

import re

import pytest

from notes2cards.cards import make as make_module
from notes2cards.model.tree import plain_text
from tests.support.commands import checked, listed, run
from tests.support.fronts import callout, make, statement
from tests.support.latex import document, troubles
from tests.support.notes import write_files

LATEX_BEFORE = statement("theorem", r"Before $a$ \[ b \]", "Rolle")
LATEX_AFTER = statement(
    "theorem",
    r"After $c$, $$d$$ \(e\) \[ f = \begin{cases} 1 \end{cases} \]"
    "\n\\begin{verbatim}\nx\n\\end{verbatim}",
    "Fubini",
)
MARKDOWN_BEFORE = callout("theorem", "Before $a$", "Rolle")
MARKDOWN_AFTER = (
    callout("theorem", "After $c$ $$d$$ %% secret %% <!-- secret -->", "Fubini")
    + "%%\n> [!lemma] Secret draft\n> secret\n\n%%\n\n```python\nx = 1\n```\n"
)


def list_note(directory, name, text):
    return listed(write_files(directory, {name: text}), "--no-check")


def list_titles(text, name="note.tex", **options):
    return [plain_text(card.title) for card in make(text, name, **options)[0]]


def assert_only_own_card_is_lost(directory, name, before, broken, after):
    """`broken` has a `‸` on the line of its typo."""
    first_line = before.count("\n") + 1
    typo_line = first_line + broken[: broken.index("‸")].count("\n")
    text = before + broken.replace("‸", "") + after
    result = list_note(directory, name, text)
    assert [card["title"] for card in result["cards"]] == ["Rolle", "Fubini"]
    assert {diagnostic["line"] for diagnostic in result["diagnostics"]} == {typo_line}
    (skipped,) = result["skipped"]
    assert first_line <= skipped["line"] <= typo_line
    assert skipped["reason"].startswith("it has a typo: ")
    assert "secret" not in " ".join(plain_text(card.answer) for card in make(text, name)[0])


@pytest.mark.parametrize(
    "body",
    [
        "$a$ and\n‸$f'(x) = 3x^{2$ and\n$b$",
        "$a$ and\n‸$x^2}$ and\n$b$",
        "\\[ x =\n‸\\begin{cases} 1\n\\]\n\\[ \\begin{cases} 2 \\end{cases} \\]",
        "\\[ x =\n1\n‸\\end{cases} \\]",
        "\\begin{align*}\na &= b \\\\\n‸&= \\frac{c}{d \\\\\n&= e\n\\end{align*}",
        "‸Let $x^2 be small,\nand let $y_1$ be large,\nso that $z$ is zero.",
        "Let $x$ be small,\n‸and let y_1$ be large,\nso that $z$ is zero.",
        "‸Let $$x$ be small,\nand let $y$ be large.",
        "‸$$ x = 1\nand then\n$$ y = 2 $$",
        "‸\\[ x = 1\nand then\n\\[ y = 2 \\]",
        "‸x = 1 \\]",
        "‸\\( x and\n\\( y \\)",
        "‸an \\emph{open group",
        "‸a stray } brace",
        "‸\\begin{itemize}\n\\item a",
        "\\begin{itemize}\n\\item a\n‸\\end{itemize",
        "‸\\beginitemize}\n\\item a\n\\end{itemize}",
        "‸\\includegraphics[width=3cm",
        "‸\\begin{verbatim}\nx",
        "‸a \\todo{secret",
    ],
)
def test_latex_typo_in_a_statement(tmp_path, body):
    broken = statement("lemma", body, "Zorn")
    assert_only_own_card_is_lost(tmp_path, "a.tex", LATEX_BEFORE, broken, LATEX_AFTER)


@pytest.mark.parametrize(
    "broken",
    [
        "‸\\begin{lemma}[Zorn]\nText\n",
        "‸\\begin{theorem}[Zorn]\nText\n",
        "Text\n‸\\end{lemma}\n",
        "‸\\begin{lemma}[Zorn]\nText\n\\end{claim}\n",
        "‸\\begin{lemma[Zorn]\nText\n\\end{lemma}\n",
        "\\begin{lemma}[Zorn]\nText\n‸end{lemma}\n",
        "‸\\begin{lemma}[Zorn\nText\n\\end{lemma}\n",
        "‸\\begin{theorme}[Zorn]\nText\n\\end{theorme}\n",
    ],
)
def test_latex_typo_in_the_delimiters_of_a_statement(tmp_path, broken):
    assert_only_own_card_is_lost(tmp_path, "a.tex", LATEX_BEFORE, broken, LATEX_AFTER)


@pytest.mark.parametrize(
    "prose", ["$x", "$$x", r"\[x", r"\(x", r"\begin{cases}", r"\includegraphics[a", r"\emph{a"]
)
def test_latex_typo_between_statements_costs_no_card(prose):
    text = f"{LATEX_BEFORE}{prose}\n{LATEX_AFTER}and $y$."
    assert list_titles(text) == ["Rolle", "Fubini"]
    assert troubles(text) == [("unbalanced", 4)]


@pytest.mark.parametrize(
    "broken",
    [
        callout("example", "Let $f(x) = x^3$. Then\n‸$f'(x) = 3x^{2$"),
        *(
            callout("lemma", body, "Zorn")
            for body in (
                "$$\nx =\n‸\\begin{cases} 1\n$$",
                "‸$x^2}$",
                "‸Let $x be small,\nand let $y$ be large.",
                "‸It is 3x^2$ here.",
                "‸$$x = 1\nand then\n$$y = 2$$",
                "‸a {{c1::blank",
                "‸a stray %% mark",
                "‸a stray <!-- mark",
                "Text\n‸%% secret",
                "Text\n‸```python\nx = 1",
                "Text\n‸<span hidden>secret",
            )
        ),
        "‸> [!lemma Zorn\n> Text\n\n",
        "‸> ![lemma] Zorn\n> Text\n\n",
        "‸[!lemma] Zorn\n> Text\n\n",
        "‸a stray %% mark\n\n",
        "‸```\nx = 1\n\n",
        "‸```js\nx = 1\n\n",
    ],
)
def test_markdown_typo(tmp_path, broken):
    assert_only_own_card_is_lost(tmp_path, "a.md", MARKDOWN_BEFORE, broken, MARKDOWN_AFTER)


@pytest.mark.parametrize(
    "body", ["It costs $5, or 6$.", "Amounts are in $ here.", "Set $PATH first.", "Up by 50%% now."]
)
def test_literal_sign_keeps_its_card(body):
    text = callout("lemma", body, "Zorn") + MARKDOWN_AFTER
    assert list_titles(text, "a.md") == ["Zorn", "Fubini"]


@pytest.mark.parametrize("mark", ["%%", "<!--"])
def test_stray_comment_mark_does_not_pair_with_one_in_code(mark):
    text = f"A stray {mark} mark\n\n" + MARKDOWN_BEFORE + "```mermaid\n%% a comment\nA --> B\n```\n"
    assert list_titles(text, "a.md") == ["Rolle"]


def test_two_stray_comment_marks_cost_their_own_cards():
    stray = callout("lemma", "a stray %% mark", "Zorn")
    assert list_titles(stray + MARKDOWN_BEFORE + stray, "a.md") == ["Rolle"]


@pytest.mark.parametrize(
    "text",
    [
        "Text %% from here\n\n{}to here %% text",
        "Text %% from here\n\n{}to here %%\n\nand a stray %% mark",
        "Text <!-- from here\n\n{}<!--ID: 1-->\n\nto here -->",
        "%% never closed\n\n{}%% another comment %%",
    ],
)
def test_comment_over_several_blocks_stays_hidden_and_is_reported(text):
    text = text.format(callout("lemma", "secret", "Draft")) + "\n\n" + MARKDOWN_BEFORE
    assert list_titles(text, "a.md") == ["Rolle"]
    assert troubles(text, name="a.md")[0][1] == 1


@pytest.mark.parametrize(
    "comment", ["%%\nsecret\n%%", "a %% secret\nsecret %%", "a %% b\nsecret\n%%"]
)
def test_last_comment_mark_still_hides_the_rest_of_the_note(comment):
    text = f"{comment}\n\n{MARKDOWN_BEFORE}%%\n{callout('lemma', 'secret', 'Draft')}"
    assert list_titles(text, "a.md") == ["Rolle"]


@pytest.mark.parametrize("opener", [r"\iffalse", r"\begin{comment}"])
def test_unclosed_latex_comment_shows_nothing_after_it(opener):
    cards, skipped = make(f"{LATEX_BEFORE}{opener}\n{LATEX_AFTER}")
    assert [plain_text(card.title) for card in cards] == ["Rolle"]
    assert [item.kind for item in skipped] == ["theorem"]


@pytest.mark.parametrize(
    "body", ["‸$x^2}$ and\nmore", "‸\\[ x^{2 \\] and\nmore", "a} and\nmore‸", "‸a {b and\nmore"]
)
def test_typo_in_the_argument_of_a_statement_macro(tmp_path, body):
    before = "\\newcommand\\lem[2]{\\begin{lemma}[#1]#2\\end{lemma}}\n" + LATEX_BEFORE
    broken, after = f"\\lem{{Zorn}}{{{body}}}\n", "\\lem{Fubini}{After $c^{2}$}"
    assert_only_own_card_is_lost(tmp_path, "a.tex", before, broken, after)


@pytest.mark.parametrize(
    "text",
    [
        "#flashcards\n\nFirst?::a\n<!--SR:!2024-01-01,1,250\n\nSecond?::b\n<!--SR:!2024-01-01,1,250-->",
        "%%ANKI\nBasic\nFirst?\nBack: a\nEND\n\n%%ANKI\nBasic\nSecond?\nBack: b\nEND%%",
    ],
)
def test_unclosed_plugin_comment_spares_the_next_card(text):
    assert plain_text(make(text, "a.md")[0][-1].prompt) == "Second?"


@pytest.mark.parametrize("body", [r"\todo{secret", "$x"])
def test_many_typos_cost_only_their_own_cards(body):
    long_formula = statement("theorem", f"${'x + ' * 200}1$", "Long")
    cards, skipped = make(statement("lemma", body, "Zorn") * 80 + long_formula)
    assert ([plain_text(card.title) for card in cards], len(skipped)) == (["Long"], 80)


def test_typo_in_a_proof_costs_only_the_proof():
    (card,), (skipped,) = make(LATEX_BEFORE + statement("proof", r"\emph{Clear."))
    assert (plain_text(card.title), card.proof) == ("Rolle", ())
    assert "never closed" in skipped.reason


def test_typo_in_an_input_file_costs_the_card_that_includes_it():
    text = statement("lemma", r"\input{part}", "Zorn") + LATEX_AFTER
    assert list_titles(text, others={"part.tex": r"Text \todo{secret"}) == ["Fubini"]


def test_typo_in_the_preamble_is_reported():
    text = document("\\newcommand{\\half}{\\frac{1}{2}\n\\def\\a{b}", LATEX_BEFORE)
    assert troubles(text) == [("unbalanced", 2)]


@pytest.mark.parametrize("begin", [r"\begin{document", r"\begindocument}"])
def test_typo_in_begin_document_keeps_the_preamble(begin):
    main = document(r"\input{setup}", r"\input{note}").replace(r"\begin{document}", begin)
    others = {"main.tex": main, "setup.tex": r" \newtheorem{s}{Theorem}"}
    assert list_titles(statement("s", "Text", "Zorn"), others=others) == ["Zorn"]
    assert troubles(main, name="main.tex", others=others | {"note.tex": ""}) == [("unbalanced", 3)]


def test_unmatched_left_is_reported_at_its_line(tmp_path):
    write_files(tmp_path, {"a.tex": statement("lemma", "\\[ x =\n\\left( y\n\\]", "Zorn")})
    output = run(tmp_path, "build", "--no-check", "-o", "cards.json").stderr
    assert re.search(r"a\.tex:3:1: .*broken-formula", output)


@pytest.mark.parametrize("typo", [r"\[ \begin{cases} 1 \]", "Let $x^2 be small."])
def test_error_after_a_typo_is_still_found(tmp_path, typo):
    body = f"{typo}\nThen $6 \\times 9 = 56$.\n\\[ \\begin{{cases}} 1 \\end{{cases}} \\]"
    write_files(tmp_path, {"a.tex": statement("example", body)})
    assert [finding["line"] for finding in checked(tmp_path)["findings"]] == [3]


def test_exception_costs_only_its_own_card(monkeypatch):
    read_title = make_module.read_title

    def fail_on_lemma(node):
        if node.kind == "lemma":
            raise IndexError
        return read_title(node)

    monkeypatch.delenv("NOTES2CARDS_DEBUG", raising=False)
    monkeypatch.setattr(make_module, "read_title", fail_on_lemma)
    cards, (skipped,) = make(LATEX_BEFORE + statement("lemma", "Text", "Zorn") + LATEX_AFTER)
    assert [plain_text(card.title) for card in cards] == ["Rolle", "Fubini"]
    assert (skipped.error.code, skipped.error.loses_cards) == ("internal-error", True)


def test_input_cycle_is_reported():
    others = {"a.tex": "Text\n\\input{b}", "b.tex": r"\input{a}"}
    assert troubles(others["a.tex"], name="a.tex", others=others) == [("include-limit", 2)]
    assert troubles(r"\input{note}") == [("include-limit", 1)]


@pytest.mark.parametrize("chapter", [r"% \input{note}", r"\ifdefined\book\else\input{note}\fi"])
def test_guarded_input_is_no_cycle(chapter):
    assert troubles(r"\input{chapter}", others={"chapter.tex": chapter}) == []

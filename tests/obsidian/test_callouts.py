# ruff: noqa: E501
import pytest

from tests.support.outline import outline_of, read_markdown

HEADS = {
    "> [!theorem] Rolle": "theorem[Rolle]",
    ">[!THEOREM ]+ Rolle": "theorem[Rolle]",
    ">  [! Thm|2.1]- Rolle": "theorem[Rolle]",
    "> [!theorem|*]Rolle": "theorem[Rolle]",
    "> [!prp|]": "proposition",
    "> [!définition] Anneau": "definition[Anneau]",
    "> [!defintion] Ring": "definition[Ring]",
    "> [!theory] Rings": "remark[Rings]",
    "> [!Satz] Rolle": "theorem[Rolle]",
    "> [!teorema] Rolle #analisi": "theorem[Rolle]",
    '> [!math|{"type":"lemma","number":"auto","title":"Zorn"}] Lemma 1 (Zorn).': "lemma[Zorn]",
    '> [!math|{"type":"axiom","label":"choice"}] Axiom 3.': "axiom^choice",
    "> [!note] Theorem 2 (Rolle)": "theorem[Theorem 2 (Rolle)]",
    "> [!info] Zorn's lemma": "lemma[Zorn's lemma]",
    "> [!question] Exercise 4": "exercise[Exercise 4]",
    "> [!note] Rule of thumb": "remark[Rule of thumb]",
    "> [!tip] How to use the theorem": "remark[How to use the theorem]",
    "> [!warning] Definition is subtle": "remark[Definition is subtle]",
    "> **Theorem 2** (Rolle).": "theorem[Rolle]",
    "> **Definition.**": "definition[Definition]",
}


@pytest.mark.parametrize(("head", "expected"), HEADS.items())
def test_the_first_line_gives_kind_and_title(head, expected):
    assert outline_of(f"{head}\n> Body.") == f"{expected}(Body.)"


def test_a_short_type_is_spelled_out_and_a_word_is_kept():
    document = read_markdown("> [!thm]\n> a\n\n> [!satz]\n> b\n\n> [!THÉORÈME]\n> c")
    assert [box.name for box in document.children] == ["Theorem", "Satz", "Théorème"]


def test_settings_can_name_a_type():
    assert outline_of("> [!gem] A\n> b", kinds={"gem": "lemma"}) == "lemma[A](b)"


EXTENTS = {
    "> [!def] A\n> a\n> [!def] B\n> b": "definition[A](a) ¶ definition[B](b)",
    "> [!def] A\n> a\nmore\n* item\n## Next": "definition[A](a⏎more ¶ itemlist(item(item))) ¶ heading(Next)",
    "> [!def] A\n>\n$$\nx\n\ny\n$$\n> so": "definition[A](⟨$$x y⟩so)",
    "> [!def] A\n> a $x\n+ y$ b": "definition[A](a ⟨$x + y⟩ b)",
    "> [!def] A\n> a.\nNow a lemma.\n> [!lem]\n> b": "definition[A](a.) ¶ Now a lemma. ¶ lemma(b)",
    "> [!def] A\n> a\nand b\nwhich gives:\n> [!lem]\n> c": "definition[A](a⏎and b) ¶ which gives: ¶ lemma(c)",
    "> [!def] A\nIts body.\n> [!lem]\n> b": "definition[A](Its body.) ¶ lemma(b)",
    "> [!def] A\n> a\n$$x$$\n> [!lem]\n> b": "definition[A](a⟨$$x⟩) ¶ lemma(b)",
    "> [!def] A\n> a\nhttps://x.org": "definition[A](a) ¶ link(https://x.org→https://x.org)",
    "> [!def] A\n> a\n^id\n- aside": "definition[A]^id(a) ¶ itemlist(item(aside))",
    "> [!def] A\n> a\n---": "definition[A](a) ¶ divider()",
    "> [!def] A\n> a\n#algebra\nup:: b": "definition[A](a) ¶ up:: b",
    "> quoted\n- item": "quote(quoted) ¶ itemlist(item(item))",
    "> [!thm] A\n> a\n> > [!proof]-\n> > p\n>\n> b": "theorem[A](a ¶ proof(p) ¶ b)",
    "> [!thm] A\n> a\n>> [!tip] Mind\n>> t": "theorem[A](a ¶ remark[Mind](t))",
    "- > [!def] A\n  > a\n- next": "itemlist(item(definition[A](a)) ¶ item(next))",
    "1. > [!def] A\n> a": "itemlist(item(definition[A](a)))",
    "- x\n\t> [!def] A\n\t> $$\n\t> a\n\t> $$": "itemlist(item(x ¶ definition[A](⟨$$a⟩)))",
    "> [!thm] Sum $$a=b$$": "theorem[Sum](⟨$$a=b⟩)",
    "```ad-thm\ntitle: A\ncollapse: open\n$x$ holds\n```": "theorem[A](⟨$x⟩ holds)",
    "> [!def] A\n> ````ad-note\n> ```\n> $a$\n> ```\n> ````": "definition[A](remark(code($a$)))",
    "```\n> [!def] A\n```": "code(> [!def] A)",
    "%%\n> [!def] A\n> a\n\n%%": "",
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), EXTENTS.items())
def test_what_belongs_to_a_callout(text, expected):
    assert outline_of(text) == expected


@pytest.mark.parametrize(
    "tail", ["a\n^id", "a\n\n ^id", "a ^id", "a\n>\n> ^id", "%% label: id %%\n> a\n> %% main %%"]
)
def test_a_label_is_kept_and_not_shown(tail):
    assert outline_of(f"> [!def] A\n> {tail}") == "definition[A]^id(a)"


def test_a_nested_callout_keeps_its_own_block_id():
    assert outline_of("> [!thm]\n> > [!cor]\n> > c ^inner") == "theorem(corollary^inner(c))"


PROOFS = {
    "`\\begin{proof}` p\n\nq `\\end{proof}`\nafter": "proof(p ¶ q) ¶ after",
    "`\\begin{proof}`@[[#^a]] p `\\end{proof}`": "proof(p)",
    "`\\begin{proof}` p\n\n> [!def]\n> d": "proof(p) ¶ definition(d)",
    "`\\begin{proof}`\n> [!claim]\n> c\n\n`\\end{proof}`": "proof(claim(c))",
}


@pytest.mark.parametrize(("text", "expected"), PROOFS.items())
def test_math_booster_proofs(text, expected):
    assert outline_of(f"> [!thm]\n> a\n{text}") == f"theorem(a) ¶ {expected}"


CARDS = {
    "> [!CARD]: Why?\n> Because.": "card(Why? ⇒ Because.)",
    "> [!question]- Why? #card\n> Because.\n>\n> ---\n> Also.": "card(Why? ⇒ Because. ¶ divider() ¶ Also.)",
    "> [!flashcard] Sets\n> A: evens\n> B: odds": "card(Sets ⇒ A: evens⏎B: odds)",
    "> [!card]\n> Why?\n> ---\n> Because.": "card(Why? ⇒ Because.)",
    "> [!card]\n> **Q:** Why?\n> **A:** Because.": "card(Why? ⇒ Because.)",
    "> [!card]\n> prior\n> ??\n> belief": "card(prior ⇔ belief)",
    "> [!question] Question 3\n> Why?\n> > [!success]-\n> > Because.": "card(Why? ⇒ Because.)",
    "> [!question] Dice\n> How many?\n\n> [!answer]- Six": "card(Dice ¶ How many? ⇒ Six)",
    "> [!card] Why?\n> So.\n\n> [!success] Well done": "card(Why? ⇒ So.) ¶ remark[Well done]()",
    "> [!card] Mean\n> It is ==$np$==.": "card[Mean](It is blank(⟨$np⟩).)",
    "> [!card] The mean is ==np==": "card(The mean is blank(np))",
    "> [!note] Why? #card\n> So.": "card(Why? ⇒ So.)",
    "> [!note] Why?\n> So.\n<!--ID: 17-->": "card^17(Why? ⇒ So.)",
    "> [!def] A\n> is ==b==": "definition[A](is highlight(b))",
    "> [!def] A\n> is {{c2::$x^{a_{1}}$::hint}}": "definition[A](is blank2(⟨$x^{a_{1}}⟩|hint))",
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), CARDS.items())
def test_callouts_that_are_cards(text, expected):
    assert outline_of(text) == expected


def test_highlights_are_blanks_where_the_note_opts_in():
    body = "It is ==a== or ==b==.\n\n> [!def] A\n> is ==c=="
    assert "blank" not in outline_of(body)
    assert outline_of(f"---\nnotes2cards: highlights\n---\n{body}") == (
        "card(It is blank(a) or blank(b).) ¶ definition[A](is blank(c))"
    )


def test_prose_with_a_written_blank_is_a_card():
    assert outline_of("Laws:\n- {{c1::one}}\n\nPlain.\n\n$V=\\cloze{pq}$") == (
        "card(Laws: ¶ itemlist(item(blank1(one)))) ¶ Plain. ¶ card(⟨$V=\\cloze{pq}⟩)"
    )


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("**Definition (Ring).** A set.\n\nMore prose.", ["definition", None]),
        ("**Theorem 2.** Both hold:\n\n- one\n- two\n\n**Lemma.** Another.", ["theorem", "lemma"]),
        ("**Theorem 2** says as much.", [None]),
        ("**Note:** it is subtle.", [None]),
        ("**Definitions** matter.", [None]),
    ],
)
def test_a_paragraph_with_a_bold_head_is_a_statement(note, expected):
    assert [getattr(block, "kind", None) for block in read_markdown(note).children] == expected

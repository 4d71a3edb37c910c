# ruff: noqa: E501
import json

import pytest

from tests.support.outline import outline, outline_of, read_markdown

SPACED_REPETITION = {
    "Mean of Exp(2)?::1/2\n<!--SR:!2026-01-05,4,270-->": "card(Mean of Exp(2)? ⇒ 1/2)",
    "prior:::belief\n- sign of $a::b$ :: - 1": "card(prior ⇔ belief) ¶ card(sign of ⟨$a::b⟩ ⇒ - 1)",
    "# H\nState\nit\n?\n- a\n$$x\n\ny$$\n\nProse": "heading(H) ¶ card(State⏎it ⇒ itemlist(item(a⟨$$x y⟩))) ¶ Prose",
    "a\n??\nb\n<!--SR:!1!2-->\nc\n?\nd": "card(a ⇔ b) ¶ card(c ⇒ d)",
    "## Why\n?\nSo": "card(Why ⇒ So)",
    "The ==1;;posterior;;which== is ==new==^[age].": "card(The blank1(posterior|which) is blank1000(new|age).)",
    "status:: draft\nup::[[Top]]\nSee [due:: today]": "status:: draft⏎up::link(Top)⏎See [due:: today]",
    "mode:: peak <!--SR:!1-->\n> a::b\n<!--SR:!1-->": "card(mode ⇒ peak) ¶ card(a ⇒ b)",
    "a ==b==\n<!--SR:!1-->\nc ==d==": "card(a blank1000(b)) ¶ card(c blank1000(d))",
    "mode:: peak\n<!--SR:!1-->": "card(mode ⇒ peak)",
    "`a::b`\n\n<!-- c::d ==e== -->\n\n```\nf::g\n```": "code(a::b) ¶ code(f::g)",
    "%%\nWhy?::So\n<!--SR:!1-->\n%%\n%% Why not?::Draft %%": "card(Why? ⇒ So)",
    "Why?::So ^sr-data-id-1\n> [!sr|card-metadata]\n> due": "card^sr-data-id-1(Why? ⇒ So)",
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), SPACED_REPETITION.items())
@pytest.mark.parametrize("tag", ["#flashcards\n", "---\ntags: [flashcards]\n---\n"])
def test_spaced_repetition(tag, text, expected):
    assert outline_of(tag + text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Why?::So\n\nWhy\n?\nSo\n\nIt is ==so==.",
        "`#flashcards` and #flashcardsmith\nWhy?::So",
        "A third is $\\frac{1}{3}$, or {1}.",
        "Q: Why?\nA: So.",
        "It writes `<!--SR:1-->` under Why?::So",
        "TARGET DECK: C\n\nUse std::vector here.",
        "#card\n\n#cardinality and #card-games\nare topics",
    ],
)
def test_a_note_that_is_not_for_a_plugin_gives_no_card(text):
    assert "card(" not in outline_of(text)


def test_a_schedule_opts_a_note_in_under_any_tag():
    assert outline_of("#learn\n\nWhy?::So\n<!--SR:!1-->") == "card(Why? ⇒ So)"


def test_folders_as_decks_and_bold_blanks():
    settings = {"convertFoldersToDecks": True, "clozePatterns": ["**[123;;]answer[;;hint]**"]}
    file = ".obsidian/plugins/obsidian-spaced-repetition/data.json"
    others = {file: json.dumps({"settings": settings})}
    assert outline_of("**a** ==b==", others) == "card(blank1000(a) highlight(b))"


def test_the_last_tag_names_the_deck():
    text = "#flashcards/a/b\nq?::1\n#flashcards/c\nr?::2\n#flashcards/d s?::3\nt?::4"
    cards = read_markdown(text).children
    assert [card.deck for card in cards] == [("a", "b"), ("c",), ("d",), ("c",)]
    assert outline(cards[2:3]) == "card(s? ⇒ 3)"


def test_the_plugins_own_settings_are_followed():
    settings = {"flashcardTags": ["#learn"], "multilineCardEndMarker": "+++"}
    syntax = {"Syntax": {"Begin Note": "BEGIN", "End Note": "STOP"}}
    others = {
        ".obsidian/plugins/obsidian-spaced-repetition/data.json": json.dumps(
            {"settings": settings}
        ),
        ".obsidian/plugins/obsidian-to-anki-plugin/data.json": json.dumps({"settings": syntax}),
    }
    text = "#learn\nq\n?\na\n\nb\n+++\nBEGIN\nBasic\nr\nBack: c\nSTOP"
    assert outline_of(text, others) == "card(q ⇒ a ¶ b) ¶ card(r ⇒ c)"


OBSIDIAN_TO_ANKI = {
    "START\nBasic\nMean?\nBack: $np$\n\nmore\nTags: a\n<!--ID: 17-->\nEND": "card^17(Mean? ⇒ ⟨$np⟩ ¶ more)",
    "%%ANKI\nBasic\nFront: Why?\nBack:\n* so\nReference: Book\nID: 17\nEND%%": "card^17(Why? ⇒ itemlist(item(so)) ¶ Reference: Book)",
    "%%\nSTART\nBasic (and reversed card)\na\nBack: b\nEND\nprivate\n%%": "card(a ⇔ b)",
    "START\nMine\nWord: a\nMeaning: b\nEND": "card(Word: a ⇒ Meaning: b)",
    "START\nWhy?\nBack: So\nEND": "card(Why? ⇒ So)",
    "START\nCloze\n{$\\{a\\}$} or {b} or {2|c}\nBack Extra: d\nEND": "card(blank1(⟨$\\{a\\}⟩) or blank2(b) or blank2(c) ⇒ d)",
    "START\nCloze\n{a} has {{c1::b}}\nEND": "card({a} has blank1(b))",
    "START\nBasic\na\nBack: b\nDELETE\n<!--ID: 17-->\nEND": "",
    "So STARTI [Basic] Mode? Back: 0 <!--ID: 17--> ENDI": "card^17(Mode? ⇒ 0)",
    "FROZEN - Basic:\nBack: all\n\nSTART\nBasic\na\nBack: b\nEND": "card(a ⇒ b ¶ all)",
    "Q: Why?\nA: So.\n<!--ID: 17-->": "card^17(Why? ⇒ So.)",
    "Why?::So.\n<!--ID: 17-->": "card^17(Why? ⇒ So.)",
    "Why? #flashcard\nSo.\n<!--ID: 17-->": "card^17(Why? ⇒ So.)",
    "# Top\n## Why\n\nSo.\n<!--ID: 17-->": "heading(Top) ¶ card^17(Why ⇒ So.)",
    "Why?\n---\nSo.\n<!--ID: 17-->": "card^17(Why? ⇒ So.)",
    "| Why? |\n| - |\n| So. |\n<!--ID: 17-->": "card^17(Why? ⇒ So.)",
    "It is {so}.\n<!--ID: 17-->": "card^17(It is blank1(so).)",
}  # fmt: skip

FLASHCARDS = {
    "## Variance? #card #exam\n$pq$\n^1700000000002\n\nProse": "card^1700000000002(Variance? ⇒ ⟨$pq⟩) ¶ Prose",
    "## Why? #card\nSo.\n\nProse": "card(Why? ⇒ So.) ¶ Prose",
    "## Why? #card\n\nSo.\n\nAnd so.\n## Next": "card(Why? ⇒ So. ¶ And so.) ¶ heading(Next)",
    "prior\n#card/reverse\nbelief": "card(prior ⇔ belief)",
    "- Why? #card\n  - So.\n- Other": "card(Why? ⇒ itemlist(item(So.))) ¶ itemlist(item(Other))",
    "Mean?::3 ^1700000000002": "card^1700000000002(Mean? ⇒ 3)",
    "---\ncards-deck: A\n---\nA {1:conjugate::kind} prior keeps the ==family==.": "card(A blank1(conjugate|kind) prior keeps the blank1000(family).)",
    "```flashcard\nfront: Mode?\nback: |\n  0\n  always\ntype: reversed\n```": "card(Mode? ⇔ 0⏎always)",
    "```anki\nid: 17\n---\n# Why?\n===\n> [!proof]\n> So.\n```": "card^17(strong(Why?) ⇒ proof(So.))",
    "```anki\nIt is ~~so~~.\n```": "card(It is blank(so).)",
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), (OBSIDIAN_TO_ANKI | FLASHCARDS).items())
def test_cards_of_other_plugins(text, expected):
    assert outline_of(text) == expected


@pytest.mark.parametrize(
    "settings",
    [
        "TARGET DECK: Maths::Stats\nFILE TAGS: bayes exam",
        "TARGET DECK\nMaths::Stats\n\nFILE TAGS\nbayes exam",
        "---\nTARGET DECK: Maths::Stats\nFILE TAGS: bayes exam\n---",
    ],
)
def test_obsidian_to_anki_sets_deck_and_tags(settings):
    document = read_markdown(f"{settings}\n\nSTART\nBasic\na\nBack: b\nTags: own\nEND")
    assert (document.deck, document.tags) == (("Maths", "Stats"), ("bayes", "exam"))
    assert [card.tags for card in document.children] == [("own",)]


def test_a_card_with_no_end_is_reported_and_the_next_is_read():
    document = read_markdown("START\nBasic\na\n\nSTART\nBasic\nb\nBack: c\nEND")
    assert outline(document.children[-1:]) == "card(b ⇒ c)"
    assert [(note.code, note.loses_cards) for note in document.diagnostics] == [("unclosed", True)]

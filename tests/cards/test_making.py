"""Which parts of a note become cards, their proofs and their flags."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes2cards.cards.front import Reason
from notes2cards.cards.visibility import sides
from notes2cards.model.findings import Finding
from notes2cards.model.kinds import CARD_KINDS
from notes2cards.model.source import Span
from notes2cards.model.tree import plain_text
from tests.support.fronts import callout, make, only_card, only_reason, statement

LEMMA = statement("lemma", "Zero is even.", "Parity")
CARD = r"\begin{flashcard}Half of $4$ is \cloze{two}.\end{flashcard}"


def test_remarks_and_proofs_alone_give_nothing():
    assert make(statement("remark", "Zero is even.") + statement("proof", "Clear.")) == ([], [])


def test_an_unwanted_kind_is_skipped_with_that_reason():
    assert only_reason(LEMMA, kinds=CARD_KINDS - {"lemma"}) == Reason.UNWANTED
    assert only_reason(CARD, kinds=CARD_KINDS - {"flashcard"}) == Reason.UNWANTED


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("note.tex", LEMMA + statement("proof", "Halve it.")),
        ("note.tex", LEMMA + statement("proof", "Halve it.", "Proof of the lemma")),
        ("note.md", callout("lemma", "Zero is even.\n> [!proof]-\n> Halve it.", "Parity")),
        ("note.md", callout("lemma", "Zero is even.", "Parity") + callout("proof", "Halve it.")),
        (
            "note.md",
            callout("lemma", "Zero is even.", "Parity") + "**Proof.** Halve it. ∎\n\nNext.",
        ),
    ],
)
def test_a_proof_is_folded(name, note):
    card = only_card(note, name)
    assert plain_text(card.answer) == "Zero is even."
    assert "Halve it." in plain_text(card.proof)
    assert "Next" not in plain_text(card.proof)


@pytest.mark.parametrize(
    "after",
    [
        statement("proof", "Halve it.", "Proof of the main theorem"),
        "We return to the theorem.\n" + statement("proof", "Halve it."),
        "Proof. It begins here.\n\nBut where does it end?",
    ],
)
def test_a_proof_that_may_be_of_something_else_is_left_out(after):
    assert only_card(LEMMA + after).proof == ()


@pytest.mark.parametrize(
    ("name", "proof", "expected"),
    [
        ("note.tex", statement("proof", "Halve it."), "Proof"),
        ("note.tex", statement("proof", "Es ist $0 = 2 a$ für ein $a$."), "Beweis"),
        ("note.md", callout("preuve", "Clair."), "Preuve"),
        ("note.md", "Bevis. Klart.", "Bevis"),
    ],
)
def test_a_proof_is_named_in_the_language_of_the_notes(name, proof, expected):
    lemma = LEMMA if name == "note.tex" else callout("lemma", "Zero is even.", "Parity")
    assert only_card(lemma + proof, name).proof_name == expected


def test_the_title_of_a_proof_is_kept():
    proof = only_card(LEMMA + statement("proof", "Halve it.", "By induction")).proof
    assert plain_text(proof) == "By induction Halve it."


def test_an_untitled_claim_inside_a_proof_is_skipped():
    assert only_reason(statement("proof", statement("claim", "$x$ is even."))) == Reason.IN_PROOF


def test_an_embedded_statement_is_carded_only_where_it_lives():
    others = {"Other.md": callout("lemma", "Zero is even.", "Parity")}
    assert make("![[Other]]\n", "note.md", others=others) == ([], [])


def flagged(note, word):
    start = note.index(word)
    finding = Finding("rule", "error", Span("note.tex", start, start + len(word)), "wrong")
    return [card.flags == (finding,) for card in make(note, findings=[finding])[0]]


def test_a_finding_flags_the_card_that_holds_it():
    assert flagged(LEMMA + CARD, "Half") == [False, True]


def test_a_finding_in_a_folded_proof_flags_its_card():
    assert flagged(LEMMA + statement("proof", "Slip.") + CARD, "Slip") == [True, False]


def test_a_finding_in_an_example_flags_the_cards_that_rest_on_it():
    assert flagged(statement("example", "Slip." + CARD + CARD) + CARD, "Slip") == [
        True,
        True,
        False,
    ]


def test_a_finding_between_cards_flags_none():
    assert flagged(LEMMA + "Slip." + CARD, "Slip") == [False, False]


PIECES = (
    "Let|Then|then|if|iff|is|are|called|such that|there exists|a|the|of|and|where|,|.|:|?|(|)|so|"
    "Sei|dann|ist|genau dann|wenn|allora|se|è|si dice|We write|for|define|TFAE|Solution|Find|"
    "$x$|$a = b + c$|$\\iff$|$\\Rightarrow y$|$=$|$$u = v = w.$$|$$$$|**bold**|*term*|\n|\n\n|"
    "\n- |\ni) |\n1. |`code`|![[a.png]]|$a &= b \\\\ &$"
)
texts = st.lists(st.sampled_from(PIECES.split("|")), max_size=16).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["theorem", "definition", "example"]), texts, texts)
def test_any_statement_gives_a_card_that_asks_something_or_a_reason(kind, title, body):
    cards, skipped = make(callout(kind, body, title.replace("\n", "")[:30]), "note.md")
    assert len(cards) + len(skipped) == 1
    for card in cards:
        shown, hidden = sides(card.prompt)
        assert card.title or shown.strip(" …")
        assert hidden or card.answer

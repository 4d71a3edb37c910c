"""Cards that the author wrote as cards."""

from notes2cards.cards.front import Reason
from notes2cards.cards.visibility import sides
from notes2cards.model.tree import plain_text
from tests.support.fronts import callout, front, make, only_card, only_reason, statement


def flashcard(body):
    return f"\\begin{{flashcard}}[key]\n{body}\n\\end{{flashcard}}\n"


def test_blanks_without_a_number_are_hidden_together():
    card = only_card(flashcard(r"\cloze{Two} and $1 + \cloze{1}$"))
    assert (card.kind, card.label, card.variant, card.derived) == ("flashcard", "key", "", False)
    assert sides(card.prompt)[1] == ["Two", "$1$"]


def test_each_number_is_a_card_with_the_other_blanks_filled():
    cards, _ = make(flashcard(r"\cloze[2]{Cube}: $x^\cloze[1]{ab}$ or \cloze[2]{more}"))
    assert [(card.variant, front(card)) for card in cards] == [
        ("1", "Cube: $x^…$ or more"),
        ("2", "… : $x^{ab}$ or …"),
    ]


def test_a_blank_inside_another_is_a_card_too():
    cards, _ = make(flashcard(r"$y = \cloze[1]{a + \cloze[2]{b}}$"))
    assert [front(card) for card in cards] == ["$y = …$", "$y = {a + …}$"]


def test_a_filled_blank_across_cells_gets_no_braces():
    rows = r"\begin{align*} \cloze[1]{a} \cloze[2]{&= b \\ &= c} \end{align*}"
    assert "{&" not in front(make(flashcard(rows))[0][0])


def test_a_reversible_card_is_asked_both_ways():
    cards, _ = make("#flashcards\n\nprior:::belief\n", "note.md")
    assert [(front(card), plain_text(card.answer), card.variant) for card in cards] == [
        ("prior", "belief", ""),
        ("belief", "prior", "reversed"),
    ]


def test_blanks_in_a_statement_are_used_as_written():
    card = only_card(callout("theorem", "A {{c1::finite}} domain is a field.", "Little"), "note.md")
    assert (card.kind, card.derived) == ("theorem", False)
    assert front(card) == "Little | A … domain is a field."


def test_a_blank_makes_a_card_of_a_remark():
    assert only_card(callout("note", "Zero is {{c1::even}}."), "note.md").kind == "flashcard"


def test_a_card_that_asks_nothing_is_skipped():
    assert only_reason(flashcard("Only words.")) == Reason.NO_ANSWER


def test_a_statement_that_holds_a_card_gives_no_second_one():
    cards, skipped = make(statement("theorem", "It is so." + flashcard(r"A \cloze{b}"), "Name"))
    assert [card.kind for card in cards] == ["flashcard"]
    assert [(item.kind, item.reason) for item in skipped] == [("theorem", Reason.HOLDS_CARD)]


def test_a_statement_in_a_card_gives_no_second_one():
    cards, skipped = make(flashcard(statement("definition", r"A \cloze{b}", "Name")))
    assert [card.kind for card in cards] == ["flashcard"]
    assert [item.reason for item in skipped] == [Reason.IN_CARD]

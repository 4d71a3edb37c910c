"""Which titles are asked, which stand beside a blank, and which wait on the back."""

import pytest

from notes2cards.model.tree import plain_text
from tests.support.fronts import callout, front, only_card, statement

BODY = "Every finite domain is a field."
BLANKED = "Every finite domain is …."


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Wedderburn", "Wedderburn"),
        ("Cauchy-Schwarz", "Cauchy-Schwarz"),
        ("Theorem 2.3 (Wedderburn)", "Wedderburn"),
        ("Satz 4: Wedderburn", "Wedderburn"),
        ("2.3 Wedderburn", "Wedderburn"),
        ("Theorem of the cube", "Theorem of the cube"),
        ("3-term recurrence", "3-term recurrence"),
        ("Set operations", "Set operations"),
        ("Continuous maps of spheres", "Continuous maps of spheres"),
        ("Sets that are small", "Sets that are small"),
        ("Mahler; see [4]", "Mahler; see [4]"),
    ],
)
def test_a_name_is_the_whole_front(title, name):
    card = only_card(callout("theorem", BODY, title), "note.md")
    assert (front(card), plain_text(card.answer)) == (name, BODY)


@pytest.mark.parametrize(
    "title",
    [
        "Theorem 2.3",
        "2.3",
        "Teorema",
        "Teorema n. 3",
        "Théorème n°2",
        "Prop. A.1",
        "Lemma II",
        "?",
        r"$\star$",
    ],
)
def test_a_number_is_no_title(title):
    card = only_card(callout("theorem", BODY, title), "note.md")
    assert (front(card), card.answer) == (BLANKED, ())


@pytest.mark.parametrize(
    "title",
    [
        "Moore, 1903",
        "Moore, Dickson",
        "Moore 1903; non-examinable",
        "Important",
        "Special case",
        "Consequence of PUB",
        "Technical lemma",
        "without proof",
        "ohne Beweis",
        "admis",
    ],
)
def test_a_title_that_is_too_little_to_ask_by_stands_beside_a_blank(title):
    assert front(only_card(statement("theorem", BODY, title))) == f"{title} | {BLANKED}"


@pytest.mark.parametrize(
    "title",
    [
        "Finite domains are fields",
        "Finite domains form fields",
        "Finite domain $\\implies$ field",
        "Fields determined by finiteness",
        "Lang, p. 84",
        "Axler 3.22",
        "HW 3",
        "[3, Theorem 1.2]",
        "Exercise 4 of sheet 2",
    ],
)
def test_a_claim_or_a_source_waits_on_the_back(title):
    card = only_card(callout("theorem", BODY, title), "note.md")
    assert (front(card), plain_text(card.answer)) == (BLANKED, title)


def test_a_title_that_only_rewords_a_short_claim_waits_on_the_back():
    card = only_card(statement("lemma", "Class groups are finite.", "Finiteness of class groups"))
    assert front(card) == "Class groups are …."


def test_a_title_that_the_back_already_shows_is_not_repeated():
    assert (
        only_card(statement("theorem", "We have $(ab)^2 = abab$.", "$(ab)^2 = abab$")).answer == ()
    )


def test_a_claim_is_itself_blanked_if_the_body_cannot_be():
    card = only_card(statement("theorem", "As for groups.", "Finite domains are fields"))
    assert (front(card), plain_text(card.answer)) == ("Finite domains are …", "As for groups.")


def test_a_title_can_be_the_first_line_of_the_body():
    note = callout("theorem", "Then $R$ is a field.", "Let $R$ be a finite domain.")
    assert front(only_card(note, "note.md")) == "Let $R$ be a finite domain. Then $R$ is …."


def test_a_title_can_be_the_whole_statement():
    assert front(only_card(f"> [!lemma] {BODY}\n", "note.md")) == BLANKED


@pytest.mark.parametrize(
    "opening", ["(Wedderburn)", "\\textbf{Wedderburn.}", "\\textbf{Wedderburn}:"]
)
def test_a_title_that_was_typed_into_the_body_is_a_title(opening):
    card = only_card(statement("theorem", f"{opening} {BODY}"))
    assert (front(card), plain_text(card.answer)) == ("Wedderburn", BODY)


@pytest.mark.parametrize("title", ["Proposition", "Identity", "Statement", "Maximum, Minimum"])
def test_any_term_can_be_defined(title):
    assert front(only_card(statement("definition", "Whatever is true or false.", title))) == title


def test_a_vague_title_of_a_definition_gains_its_subject():
    note = callout("definition", "A rotation keeps lengths and handedness.", "Geometric version")
    assert front(only_card(note, "Rotation.md")) == "Rotation (Geometric version)"

"""The line of context, and fronts that would otherwise be the same."""

from notes2cards.model.nodes import Blank
from notes2cards.model.tree import walk
from tests.support.fronts import callout, context, front, make, only_card, statement

MEAN = statement("definition", "The sum over the count.", "Mean")


def test_the_course_and_the_two_nearest_headings():
    note = "\\chapter{Data}\\section{Old}\\section{Location}\\subsection{Averages}" + MEAN
    assert context(only_card(note, course="Stats")) == ["Stats", "Location", "Averages"]


def test_a_vault_adds_the_folder_and_the_note():
    note = "# Averages\n## Examples\n" + callout("definition", "The sum over the count.", "Mean")
    card = only_card(note, "Stats/Data/03 Averages.md", course="Stats")
    assert (context(card), card.source) == (
        ["Stats", "Data", "Averages"],
        "Stats/Data/03 Averages.md",
    )


def test_a_heading_that_names_the_answer_is_left_out():
    note = "\\section{Sequences}\\subsection{Boundedness}" + statement(
        "theorem", "Every convergent sequence is bounded."
    )
    assert context(only_card(note)) == ["Sequences"]


def test_a_heading_that_names_the_gist_of_the_answer_is_left_out():
    body = "The shifts form a group under composition of maps."
    assert context(only_card("\\section{The shift group}" + statement("lemma", body))) == []


def test_a_heading_can_tell_the_answer_in_a_word_that_only_resembles_the_front():
    body = "For Borel measures, every continuous function is also measurable."
    assert context(only_card("\\section{Measurable functions}" + statement("lemma", body))) == []


def test_a_heading_that_states_the_claim_is_left_out():
    note = "\\section{Limits}\\subsection{Limits commute with sums}" + statement(
        "theorem", "For limits of sums we have $\\lim (a + b) = \\lim a + \\lim b$."
    )
    assert context(only_card(note)) == ["Limits"]


def test_a_heading_that_states_a_named_theorem_is_left_out():
    note = "\\section{Fields}\\subsection{Finite domains are fields}"
    note += statement("theorem", "Every finite domain is a field.", "Wedderburn")
    assert context(only_card(note)) == ["Fields"]


def test_a_heading_that_names_the_answer_of_a_question_is_left_out():
    note = "# Priors\n## Beta distribution\n" + callout(
        "card", "The beta.", "Conjugate to the binomial?"
    )
    assert context(only_card(note, "Bayes.md")) == ["Bayes", "Priors"]


def test_equal_titles_under_different_headings_need_nothing_more():
    cards, _ = make("\\section{Samples}" + MEAN + "\\section{Populations}" + MEAN)
    assert [(context(card), front(card)) for card in cards] == [
        (["Samples"], "Mean"),
        (["Populations"], "Mean"),
    ]


def test_equal_titles_in_one_place_show_their_subjects():
    bodies = ["The mean of a sample is its average.", "The mean of a law is its integral."]
    cards, _ = make("".join(callout("definition", body, "Mean") for body in bodies), "note.md")
    assert list(map(front, cards)) == [
        "Mean | The mean of a sample is ….",
        "Mean | The mean of a law is ….",
    ]


def test_equal_titles_with_no_subject_show_their_first_words():
    bodies = ["For samples, add up and divide.", "For laws, integrate against them."]
    cards, _ = make("".join(callout("definition", body, "Mean") for body in bodies), "note.md")
    assert list(map(front, cards)) == ["Mean | For samples, …", "Mean | For laws, …"]


def test_equal_fronts_hint_at_their_first_letters():
    bodies = ["Every field is a domain.", "Every field is Noetherian."]
    cards, _ = make("".join(statement("lemma", body) for body in bodies))
    hints = [node.hint for card in cards for node in walk(card.prompt) if isinstance(node, Blank)]
    assert hints == ["d…", "N…"]


def test_a_number_is_the_last_resort():
    cards, _ = make(
        callout("definition", "$np$", "Mean") + callout("definition", "$1/p$", "Mean"), "Laws.md"
    )
    assert list(map(context, cards)) == [["Laws"], ["Laws", "(2)"]]


def test_nothing_shifts_when_other_text_is_edited():
    def looks(note):
        return [(context(card), front(card)) for card in make(note)[0]]

    section = "\\section{Data}" + MEAN + statement("lemma", "Every mean is a minimiser.")
    before = "\\section{First}Et voilà." + statement(
        "lemma", "Toute suite est une suite de points."
    )
    assert looks(before + section + statement("axiom", "Zero is a number."))[1:3] == looks(section)

from itertools import chain

import pytest

from tests.support.commands import cards, commit
from tests.support.history import TEXTS, build_ids_by_path, built_ids, theorem
from tests.support.notes import write_files

ROLLE, CAUCHY, LAGRANGE = theorem("Rolle"), theorem("Cauchy"), theorem("Lagrange")
EDITED_ROLLE = theorem("Rolle", TEXTS["rolle"].replace("smooth", "differentiable"))


def ids_after(folder, files, *paths):
    """The ids in source order, once the project holds just these files."""
    return list(chain.from_iterable(build_ids_by_path(folder, files, *paths).values()))


def flashcard(text, label=""):
    return f"\\begin{{flashcard}}{label}\n{text}\n\\end{{flashcard}}\n"


@pytest.mark.parametrize(
    "after",
    [
        {"a.md": EDITED_ROLLE + CAUCHY},
        {"a.md": theorem("Rolle", "Between two zeros lies a stationary point.") + CAUCHY},
        {"a.md": theorem("Stationary points", TEXTS["rolle"]) + CAUCHY},
        {"a.md": theorem("Stationary points", TEXTS["rolle"].replace("them", "both")) + CAUCHY},
        {"a.md": theorem("", TEXTS["rolle"]) + CAUCHY},
        {"a.md": theorem("Rolle", label="rolle") + CAUCHY},
        {"a.md": ROLLE, "b.md": CAUCHY},
        {"0.md": EDITED_ROLLE, "a.md": CAUCHY},
        {"deep/er/b.md": EDITED_ROLLE + CAUCHY},
        {"a.md": "# A new heading\n\nSome prose.\n\n" + ROLLE + CAUCHY},
    ],
)
def test_a_card_keeps_its_id(tmp_path, after):
    before = ids_after(tmp_path, {"a.md": ROLLE + CAUCHY})
    assert ids_after(tmp_path, after) == before


def test_reordering_and_inserting_keep_ids(tmp_path):
    rolle, cauchy = ids_after(tmp_path, {"a.md": ROLLE + CAUCHY})
    after = ids_after(tmp_path, {"a.md": LAGRANGE + CAUCHY + ROLLE})
    assert after[1:] == [cauchy, rolle]
    assert after[0] not in (cauchy, rolle)


def test_a_card_that_takes_the_place_of_another_is_new(tmp_path):
    rolle, _ = ids_after(tmp_path, {"a.md": ROLLE + CAUCHY})
    assert rolle not in ids_after(tmp_path, {"a.md": LAGRANGE + CAUCHY})


def test_the_next_card_of_a_series_is_not_an_edit_of_a_removed_one(tmp_path):
    def series(*numbers):
        text = "In a regular polygon with {} corners each inner angle is \\cloze{{{} degrees}}."
        return {"a.tex": "".join(flashcard(text.format(n, 180 - 360 // n)) for n in numbers)}

    before = ids_after(tmp_path, series(3, 4, 5))
    after = ids_after(tmp_path, series(3, 4, 6))
    assert after[:2] == before[:2]
    assert after[2] != before[2]


def test_near_twins_that_are_both_edited_and_swapped_keep_their_own_ids(tmp_path):
    text = "A non-empty set of reals that is bounded {} has \\cloze{{a {} bound}}, {}."
    above, below = ("above", "least upper"), ("below", "greatest lower")

    def note(*sides, ending):
        return {"a.tex": "".join(flashcard(text.format(*side, ending)) for side in sides)}

    before = ids_after(tmp_path, note(above, below, ending="by completness"))
    assert ids_after(tmp_path, note(below, above, ending="by completeness")) == before[::-1]


def test_a_short_answer_does_not_make_two_questions_one(tmp_path):
    (old,) = ids_after(tmp_path, {"a.md": "> [!card] Mean of Exp(2)?\n> $1/2$\n"})
    assert ids_after(tmp_path, {"a.md": "> [!card] Chance of heads?\n> $1/2$\n"}) != [old]


def test_renumbered_labels_follow_the_text(tmp_path):
    def note(*names):
        text = [flashcard(f"Recall: \\cloze{{{TEXTS[name]}}}") for name in names]
        return {"a.tex": "".join(t.replace("}\n", f"}}[n{i}]\n", 1) for i, t in enumerate(text))}

    before = ids_after(tmp_path, note("rolle", "cauchy"))
    assert ids_after(tmp_path, note("lagrange", "rolle", "cauchy"))[1:] == before


def test_a_labelled_card_can_be_rewritten(tmp_path):
    before = ids_after(tmp_path, {"a.tex": flashcard("Mean: \\cloze{$np$}", "[mean]")})
    rewritten = flashcard("A binomial count has expectation \\cloze{$n \\cdot q$}.", "[mean]")
    assert ids_after(tmp_path, {"a.tex": rewritten}) == before


def test_numbered_blanks_follow_their_hidden_text(tmp_path):
    def note(text):
        return {"a.tex": flashcard(text, "[moments]")}

    mean, spread, skew = ids_after(
        tmp_path,
        note(r"First the \cloze[1]{mean}, next the \cloze[2]{spread}, last \cloze[3]{skew}."),
    )
    without = note(r"First the \cloze[1]{mean}, next the spread, last \cloze[2]{skew}.")
    assert ids_after(tmp_path, without) == [mean, skew]
    reworded = note(r"First the \cloze[1]{average}, next the spread, last \cloze[2]{skew}.")
    assert ids_after(tmp_path, reworded) == [mean, skew]
    other = note(r"First the \cloze[1]{average}, \cloze[2]{next} the spread, last skew.")
    assert ids_after(tmp_path, other)[1] not in (spread, skew)


def test_a_removed_card_gets_its_id_back(tmp_path):
    before = ids_after(tmp_path, {"a.md": ROLLE + CAUCHY})
    ids_after(tmp_path, {"a.md": CAUCHY})
    assert ids_after(tmp_path, {"0.md": EDITED_ROLLE, "a.md": CAUCHY}) == before


def test_equal_cards_keep_their_order(tmp_path):
    before = ids_after(tmp_path, {"a.md": ROLLE * 3})
    assert len(set(before)) == 3
    assert ids_after(tmp_path, {"a.md": ROLLE * 3}) == before
    assert ids_after(tmp_path, {"b.md": ROLLE * 3}) == before


def test_building_one_file_tells_a_copy_from_a_move(tmp_path):
    rolle, cauchy = ids_after(tmp_path, {"a.md": ROLLE + CAUCHY})
    copy, moved = ids_after(tmp_path, {"a.md": ROLLE, "b.md": ROLLE + CAUCHY}, "b.md")
    assert moved == cauchy
    assert [card["id"] for card in cards(tmp_path, "--no-check")] == [rolle, copy, cauchy]


def test_ids_differ_between_projects_and_between_courses(tmp_path):
    note = theorem("Rolle", label="main")
    first = ids_after(tmp_path / "one", {"x/a.md": note, "y/a.md": note})
    second = ids_after(tmp_path / "two", {"x/a.md": note, "y/a.md": note})
    assert len({*first, *second}) == 4


def test_a_renamed_project_keeps_its_ids_and_its_ledger(tmp_path):
    old = write_files(tmp_path / "old", {"a.md": ROLLE})
    before, ledger = built_ids(old), (old / "notes2cards.lock").read_bytes()
    new = old.rename(tmp_path / "new")
    assert built_ids(new) == before
    assert (new / "notes2cards.lock").read_bytes() == ledger


def test_roots_above_and_below_agree_on_ids(tmp_path):
    inner = write_files(tmp_path / "algebra", {"a.md": ROLLE})
    first = built_ids(inner)
    write_files(inner, {"a.md": ROLLE + CAUCHY})
    above = built_ids(tmp_path)
    assert above["Rolle"] == first["Rolle"]
    assert built_ids(inner) == above


def test_ids_are_the_same_before_the_first_build_and_without_a_ledger(tmp_path):
    write_files(tmp_path, {"a.md": ROLLE + CAUCHY})
    listed = {card["title"]: card["id"] for card in cards(tmp_path, "--no-check")}
    assert built_ids(tmp_path) == listed
    (tmp_path / "notes2cards.lock").unlink()
    write_files(tmp_path, {"a.md": CAUCHY + EDITED_ROLLE})
    assert built_ids(tmp_path) == listed


def card(question, answer, kind="card"):
    return f"> [!{kind}] {question}\n> {answer}\n\n"


def law(mean, variance):
    return card("What is the mean of this distribution?", mean) + card("Variance?", variance)


POISSON, GEOMETRIC = law("$\\lambda$", "$\\lambda$"), law("$1/p$", "$q/p^2$")
RECALL_ROLLE, RECALL_CAUCHY, RECALL_LAGRANGE = (
    f"Recall: \\cloze{{{TEXTS[name]}}}" for name in ("rolle", "cauchy", "lagrange")
)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param({"Poisson.md": POISSON}, {"Geometric.md": GEOMETRIC}, id="another note"),
        pytest.param(
            {"a.md": "# Poisson\n" + POISSON},
            {"a.md": "# Geometric\n" + GEOMETRIC},
            id="another section",
        ),
        pytest.param(
            {"analysis/week1.tex": flashcard(RECALL_ROLLE, "[main]")},
            {"algebra/week1.tex": flashcard(RECALL_LAGRANGE, "[main]")},
            id="another course",
        ),
        pytest.param(
            {"a.md": card("Poisson", "The mean is ==equal to the rate==.")},
            {"a.md": card("Poisson", "Sums of independent counts are ==again of that kind==.")},
            id="another blank under one title",
        ),
        pytest.param(
            {"a.md": card("Compactness", "Each open cover has a finite subcover.", "definition")},
            {"a.md": theorem("Compactness", "A finitely satisfiable theory has a model.")},
            id="a theorem for a definition",
        ),
    ],
)
def test_a_different_card_with_the_same_name_is_new(tmp_path, before, after):
    assert set(ids_after(tmp_path, before)).isdisjoint(ids_after(tmp_path, after))


def test_a_label_that_others_share_vouches_for_nothing(tmp_path):
    def note(*texts):
        return {"a.tex": "".join(flashcard(f"{t[:3]}\\cloze{{{t[3:]}}}", "[todo]") for t in texts)}

    rolle, cauchy = ids_after(tmp_path, note(TEXTS["rolle"], TEXTS["cauchy"]))
    lagrange, kept = ids_after(tmp_path, note(TEXTS["lagrange"], TEXTS["cauchy"]))
    assert (kept, lagrange != rolle) == (cauchy, True)


def test_one_card_that_outlives_its_file_does_not_make_a_rename(tmp_path):
    old = flashcard(RECALL_ROLLE, "[one]") + flashcard("So \\cloze{$0 < 1$}.", "[two]")
    before = ids_after(tmp_path, {"a.tex": flashcard(RECALL_CAUCHY) + old})
    after = {"b.tex": flashcard(RECALL_CAUCHY) + flashcard(RECALL_LAGRANGE, "[one]")}
    assert [i in before for i in ids_after(tmp_path, after)] == [True, False]


def test_a_renamed_file_is_followed_though_every_card_is_edited(tmp_path):
    before = ids_after(tmp_path, {"a.md": ROLLE + card("Variance?", "$n$")})
    assert ids_after(tmp_path, {"b.md": EDITED_ROLLE + card("Variance?", "$npq$")}) == before


def test_a_label_does_not_hand_an_edited_cards_history_to_a_newcomer(tmp_path):
    (rolle,) = ids_after(tmp_path, {"a.tex": flashcard(RECALL_ROLLE, "[q1]")})
    edited = flashcard(RECALL_ROLLE.replace("smooth", "really quite regular"), "[q2]")
    newcomer = flashcard(RECALL_LAGRANGE.replace("Recall", "Know"), "[q1]")
    assert ids_after(tmp_path, {"a.tex": newcomer + edited})[0] != rolle


def test_a_corrected_blank_in_a_series_keeps_its_id(tmp_path):
    def note(answer):
        text = "For every real $x$ the derivative of ${}$ is \\cloze{{${}$}}."
        rows = [("\\sin x", answer), ("\\cos x", "-\\sin x"), ("-\\sin x", "-\\cos x")]
        return {"a.tex": "".join(flashcard(text.format(*row)) for row in rows)}

    before = ids_after(tmp_path, note("\\tan x + 1"))
    assert ids_after(tmp_path, note("\\cos x")) == before


def test_history_follows_the_direction_when_the_sides_of_a_reversed_card_swap(tmp_path):
    def note(*sides):
        return {"a.md": "#flashcards\n\n{}:::{}\n".format(*sides)}

    sides = (
        "A matrix that equals its own transpose",
        "One with an orthonormal basis of eigenvectors",
    )
    forth, back = ids_after(tmp_path, note(*sides))
    assert ids_after(tmp_path, note(*sides[::-1])) == [back, forth]


def test_a_file_that_still_answers_to_its_old_name_has_moved(tmp_path):
    """A link here, as a name in another case is on macOS and Windows."""
    before = built_ids(write_files(tmp_path, {"a.md": ROLLE + CAUCHY}))
    (tmp_path / "a.md").rename(tmp_path / "b.md")
    (tmp_path / "a.md").symlink_to("b.md")
    assert built_ids(tmp_path) == before


def test_a_similar_card_does_not_take_the_history_of_one_that_is_excluded(tmp_path):
    before = built_ids(write_files(tmp_path, {"old/a.md": ROLLE}))
    write_files(tmp_path, {"new/b.md": EDITED_ROLLE, "notes2cards.toml": "exclude = ['old/']"})
    assert built_ids(tmp_path) != before


def test_namesakes_in_one_repository_have_ids_of_their_own(tmp_path):
    roots = [tmp_path / course / "notes" for course in ("algebra", "analysis")]
    for root in roots:
        write_files(root, {"notes2cards.toml": "", "a.md": ROLLE})
    commit(tmp_path)
    assert built_ids(roots[0]) != built_ids(roots[1])


def test_a_definition_keeps_its_id_through_a_respelling_but_not_for_another_term(tmp_path):
    def note(term, sign):
        text = f"A sequence is *{term}* if $a_n {sign} a_m$ whenever $n < m$."
        return {"a.md": card("", text, "definition")}

    before = ids_after(tmp_path, note("incresing", "<"))
    assert ids_after(tmp_path, note("increasing", "<")) == before
    assert ids_after(tmp_path, note("decreasing", ">")) != before


def test_two_cards_that_hide_different_parts_of_one_sentence_keep_their_ids(tmp_path):
    def note(word):
        texts = "The \\cloze{mean} of %s count is $np$.", "The mean of %s count is \\cloze{$np$}."
        return {"a.tex": "".join(flashcard(text % word) for text in texts)}

    assert ids_after(tmp_path, note("a binomial")) == ids_after(tmp_path, note("any binomial"))


def test_a_short_card_about_a_number_can_move_as_its_answer_is_corrected(tmp_path):
    before = ids_after(tmp_path, {"a.md": card("What is the order of $S_4$?", "$12$")})
    assert ids_after(tmp_path, {"b.md": card("What is the order of $S_4$?", "$24$")}) == before

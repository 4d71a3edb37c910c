"""A related statement does not inherit the id of the card that it replaces; an edit does."""

import pytest

from tests.support.history import TEXTS, build_ids_by_path, theorem


def format_callout(title, text, kind="card"):
    return f"> [!{kind}] {title}\n> {text}\n\n"


def list_ids(root, text, path="a.md"):
    return build_ids_by_path(root, {path: text})[path]


CONVERGENCE = (
    "Let $f_n$ be measurable functions that converge to $f$ at every point, and suppose that {}. "
    "Then $\\int f_n \\, d\\mu \\to \\int f \\, d\\mu$."
)
MONOTONE = theorem("Monotone convergence theorem", CONVERGENCE.format("$0 \\le f_n \\le f_{n+1}$"))
DOMINATED = theorem("Dominated convergence theorem", CONVERGENCE.format("$|f_n| \\le g \\in L^1$"))
LAW = "The mean of independent copies of an integrable variable tends to its expectation {}."
COSET = "For a subgroup $H$ of a group $G$ and some $g$ in $G$, the *{} coset* is the set ${}$."
BOUND = "The {} upper bound of a set of real numbers, where the set has one."
INVERSE = "A {} inverse of $f$ exists when $f$ is =={}==."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(MONOTONE, DOMINATED, id="other title and formula"),
        pytest.param(
            theorem("Monotone convergence theorem", CONVERGENCE.format("they are increasing")),
            theorem("Dominated convergence theorem", CONVERGENCE.format("they are dominated")),
            id="other title and word",
        ),
        pytest.param(
            theorem("Weak law of large numbers", LAW.format("in probability")),
            theorem("Strong law of large numbers", LAW.format("almost surely")),
            id="other title and phrase",
        ),
        pytest.param(
            theorem("Primes of the form $4k+1$", "There is no last prime of the form $4k+1$."),
            theorem("Primes of the form $4k+3$", "There is no last prime of the form $4k+3$."),
            id="one change in title and body",
        ),
        pytest.param(
            format_callout("", COSET.format("left", "gH"), "definition"),
            format_callout("", COSET.format("right", "Hg"), "definition"),
            id="other term",
        ),
        pytest.param(
            format_callout("Supremum", BOUND.format("least"), "definition"),
            format_callout("Ceiling", BOUND.format("integer"), "definition"),
            id="other defined title",
        ),
        pytest.param(
            format_callout("What is the derivative of $x^3 + x$ in $x$?", "It is $3x^2 + 1$."),
            format_callout("What is the derivative of $x^4 + x$ in $x$?", "It is $4x^3 + 1$."),
            id="other exercise with a title",
        ),
        pytest.param(
            "#flashcards\n\nWhat is the derivative of $x^3 + x$?::It is $3x^2 + 1$.\n",
            "#flashcards\n\nWhat is the derivative of $x^4 + x$?::It is $4x^3 + 1$.\n",
            id="other exercise",
        ),
        pytest.param(
            format_callout("", INVERSE.format("left", "injective")),
            format_callout("", INVERSE.format("right", "surjective")),
            id="dual statement",
        ),
        pytest.param(
            format_callout("", "The derivative of $\\sin x$ is ==$\\cos x$==."),
            format_callout("", "The derivative of $\\cos x$ is ==$-\\sin x$==."),
            id="same symbols in another order",
        ),
    ],
)
def test_replacement_gets_a_new_id(tmp_path, before, after):
    assert set(list_ids(tmp_path, before)).isdisjoint(list_ids(tmp_path, after))


MEAN_TEMPLATES = [
    "> [!card] What is the mean of this distribution?\n> $MEAN$\n",
    "> [!card] What is the expected value of a variable that follows this law with a given rate?\n"
    "> The expected value of such a variable is $MEAN$.\n",
    "> [!card]\n> With rate $\\lambda$, the mean of this distribution is ==$MEAN$==.\n",
    "> [!theorem] Mean\n> If $X$ has this law with rate $\\lambda$, then $E[X] = MEAN$.\n",
    "> [!theorem]\n> If $X$ has this law with rate $\\lambda$, then $E[X] = MEAN$.\n",
    "> [!card] Mean\n> The mean of this distribution is $MEAN$.\n\n^mean\n",
]


@pytest.mark.parametrize("template", MEAN_TEMPLATES)
@pytest.mark.parametrize(
    "means", [("\\lambda", "1/\\lambda"), ("\\frac{1}{\\lambda}", "\\lambda")], ids=str
)
def test_same_question_in_another_note_gets_a_new_id(tmp_path, template, means):
    common = format_callout("Parameter?", "$\\lambda$")
    before, after = (template.replace("MEAN", mean) + "\n" + common for mean in means)
    old = list_ids(tmp_path, before, "poisson.md")
    assert list_ids(tmp_path, after, "exponential.md")[0] not in old


@pytest.mark.parametrize("template", MEAN_TEMPLATES)
def test_answer_corrected_in_its_note_keeps_the_id(tmp_path, template):
    before, after = (template.replace("MEAN", mean) for mean in ("\\lambda", "1/\\lambda"))
    assert list_ids(tmp_path, before) == list_ids(tmp_path, after)


def test_answer_corrected_under_a_renamed_heading_keeps_the_id(tmp_path):
    note = "# {}\n\n" + theorem("Rolle") + "> [!card] Mean?\n> ${}$\n"
    before = list_ids(tmp_path, note.format("Waiting", "\\lambda"))
    assert list_ids(tmp_path, note.format("Waiting times", "1/\\lambda")) == before


def format_latex_theorem(label, text):
    return f"\\begin{{theorem}}\\label{{{label}}}\n{text}\n\\end{{theorem}}\n"


ATTAINED = "If $f$ is a continuous function on a closed and bounded interval, then $f$ {}."


@pytest.mark.parametrize("edit", ["maximum", "maximum value"])
@pytest.mark.parametrize("path", ["a.tex", "b.tex"])
@pytest.mark.parametrize("newcomer", [ATTAINED.format("is integrable"), TEXTS["rolle"]])
def test_renumbered_label_does_not_pass_the_id(tmp_path, edit, path, newcomer):
    old_text = ATTAINED.format("attains its maximum")
    (old_id,) = list_ids(tmp_path, format_latex_theorem("thm:1", old_text), "a.tex")
    files = {"a.tex": format_latex_theorem("thm:1", newcomer), "b.tex": ""}
    files[path] += format_latex_theorem("thm:2", old_text.replace("maximum", edit))
    ids = build_ids_by_path(tmp_path, files)
    assert ids["a.tex"][0] != old_id
    assert ids[path][-1] == old_id


SPECTRAL = format_callout("", "Recall: ==" + TEXTS["spectral"] + "==")
LONG = format_callout("", CONVERGENCE.format("==they increase==").replace("\\,", ""))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(MONOTONE, MONOTONE.replace("Monotone", "Beppo Levi's"), id="new title"),
        pytest.param(
            MONOTONE.replace("Monotone", "Monotnoe").replace("\\le f_n", "< f_n"),
            MONOTONE,
            id="typo in the title and in a formula",
        ),
        pytest.param(
            MONOTONE,
            MONOTONE.replace("theorem\n", "\n").replace("suppose", "assume"),
            id="shorter title and another word",
        ),
        pytest.param(
            SPECTRAL,
            SPECTRAL.replace(".==", ".== Its eigenvalues are real, and it can be diagonalised."),
            id="added sentence",
        ),
        pytest.param(
            LONG,
            LONG.replace("Let", "Take")
            .replace("that converge", "which tend")
            .replace("suppose", "assume")
            .replace("Then", "It follows that"),
            id="reworded around the formulas",
        ),
        pytest.param(
            f"#flashcards\n\nWhat does the spectral theorem say?::{TEXTS['spectral']}\n",
            f"#flashcards\n\nState the main result on symmetric matrices.::{TEXTS['spectral']}\n",
            id="reworded question",
        ),
        pytest.param(
            theorem("", "If $x > 0$ then $\\log x \\le x - 1$, with equality only at $x = 1$."),
            theorem("", "If $t > 0$ then $\\log t \\le t - 1$, with equality only at $t = 1$."),
            id="renamed variable",
        ),
        pytest.param(
            format_callout("What is the derivitive of $x^2$?", "$2x + 1$"),
            format_callout("What is the derivative of $x^2$?", "$2x$"),
            id="typo in the question and in the answer",
        ),
        pytest.param(
            theorem("Rolle", "If $f(a) = f(b)$, then $f'(c) = 0$ for some $c$."),
            theorem("Rolle's theorem", "If $f(a) = f(b)$, then $f'(c) = 0$ for some $c < b$."),
            id="longer title and formula",
        ),
    ],
)
def test_edit_keeps_the_id(tmp_path, before, after):
    assert list_ids(tmp_path, before) == list_ids(tmp_path, after)

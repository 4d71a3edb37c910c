"""The sentence templates: their coverage, their messages and the functions that they lower to."""

import pytest
import sympy

from notes2cards.check.claims.sentences.matcher import Matcher
from notes2cards.check.claims.sentences.registry import MAX_MATCH_COUNT
from notes2cards.check.claims.sentences.templates import TEMPLATES
from tests.support.checking import check_text, list_rules, list_verdicts, load_cases


def test_every_template_matches_a_case(monkeypatch):
    matched = set()
    iter_sentences = Matcher.iter_sentences

    def record_matches(matcher, pattern):
        for sentence in iter_sentences(matcher, pattern):
            matched.add(pattern)
            yield sentence

    monkeypatch.setattr(Matcher, "iter_sentences", record_matches)
    for case in load_cases():
        if case.rule or case.id.startswith("correct-sentences"):
            check_text(case.render(wrong=False), case.file_name)
    assert {pattern for each in TEMPLATES.values() for _, pattern, _ in each} == matched


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("So 35 is prime.", "`35` is not prime: its smallest prime factor is 5, not `35`"),
        ("So 24 is not divisible by 8.", "`24` is divisible by `8`: the remainder is 0"),
        (
            "The gcd of 12 and 18 is 3.",
            "the greatest common divisor of `12` and `18` is 6, not `3`",
        ),
    ],
)
def test_discrete_function_shows_its_value_and_offers_no_fix(text, message):
    (finding,) = check_text(text).findings
    assert (finding.message, finding.fix) == (message, None)


@pytest.mark.parametrize("name", ["note.tex", "note.md"])
def test_finding_locates_a_number_in_plain_text(name):
    text = "The divisors of 15 are 1, 3,\n7 and 15."
    (finding,) = check_text(text, name).findings
    assert text[finding.span.start : finding.span.end] == "7"


def test_sentence_continues_inside_a_formula():
    assert list_rules(r"\[ 23 \div 5 = 4 \text{ with a remainder of } 2 \]") == ["wrong-remainder"]


@pytest.mark.parametrize(
    "template",
    [
        r"Let $f(x, y) = x^2 y$. Its gradient is $(%sxy, x^2)$.",
        r"Let $F(u, v) = (u^2, uv)$. The Jacobian of $F$ is $\begin{pmatrix} %su & 0 \\ v & u"
        r" \end{pmatrix}$.",
    ],
)
def test_named_matrix_of_derivatives(template):
    assert "verified" in list_verdicts(template % 2)
    assert list_rules(template % 3) == ["wrong-derivative"]


def test_unasserted_sentence_is_verified_but_not_refuted():
    assert list_verdicts("Suppose that 7 is prime.") == ["verified"]
    assert list_verdicts("Suppose that 9 is prime.") == ["unchecked"]


def test_match_count_is_limited():
    assert len(list_verdicts("So 7 is prime. " * (MAX_MATCH_COUNT + 5))) == MAX_MATCH_COUNT


@pytest.mark.parametrize(
    "term",
    ["1/n", "1/n**2", "n/(n**3 + 1)", "1/sqrt(n + 4)", "n**5/2**n", "3**n/n**4", "n/(2*n + 1)"],
)
def test_convergence_agrees_with_sympy(term):
    series = sympy.Sum(sympy.sympify(term), (sympy.Symbol("n"), 1, sympy.oo))
    true, false = ("converges", "diverges")[:: 1 if series.is_convergent() else -1]
    assert list_verdicts(f"${sympy.latex(series)}$ {true}.") == ["verified"]
    assert list_rules(f"${sympy.latex(series)}$ {false}.") == ["wrong-convergence"]


@pytest.mark.parametrize(
    "rows", [[[1, 1], [1, 0]], [[0, -2], [1, 0]], [[2, 1, 0], [0, 2, 1], [0, 0, 2]]]
)
def test_eigenvalues_agree_with_sympy(rows):
    matrix = sympy.Matrix(rows)
    for value in matrix.eigenvals():
        right, wrong = (
            f"${sympy.latex(matrix, mat_delim='(')}$ has eigenvalue ${sympy.latex(each)}$."
            for each in (value, value + 7)
        )
        assert list_verdicts(right) == ["verified"]
        assert list_rules(wrong) == ["wrong-eigenvalue"]

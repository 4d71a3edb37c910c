"""The severity, location, message and fix of a finding, and the soundness of "verified"."""

import pytest

from tests.support.checking import apply_fix, check_text, list_verdicts


def get_finding(text):
    (finding,) = check_text(text).findings
    return finding


@pytest.mark.parametrize(
    ("text", "blamed", "message"),
    [
        (
            r"$y = x^3 + (2x + 1)^2 = x^3 + 4x^2 + 4x + 7$",
            "7",
            "at `x = 2`, `(2x + 1)^2` is 25, but `4x^2 + 4x + 7` is 31",
        ),
        (
            r"$y = \frac{(t + 1)(t + 2)}{\sqrt{t}} = \frac{t^2 + 5t + 2}{\sqrt{t}}$",
            "5",
            "at `t = 2`, `(t + 1)(t + 2)` is 12, but `t^2 + 5t + 2` is 16",
        ),
        (r"$\sqrt{2 + 3^2} = \sqrt{2 + 6}$", "6", "`3^2` is 9, not `6`"),
        (r"$\frac{30}{7} = 4.58$", "4.58", r"`\frac{30}{7}` is 4.286, not `4.58`"),
    ],
)
def test_the_smallest_differing_subexpression_is_shown_with_its_values(text, blamed, message):
    finding = get_finding(text)
    assert (text[finding.span.start : finding.span.end], finding.message) == (blamed, message)


def test_a_long_formula_is_quoted_whole():
    terms = " + ".join(rf"\frac{{{n}}}{{{n + 1}}}" for n in range(1, 12))
    assert f"`{terms}`" in get_finding(f"${terms} = 3$").message


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (r"$6 \times 9 = 56$", r"$6 \times 9 = 54$"),
        (r"$(x + 3)(x - 5) = x^2 + 2x - 15$", r"$(x + 3)(x - 5) = x^2 - 2x - 15$"),
        (r"$4(2 + 5) = 4 \cdot 9 = 28$", r"$4(2 + 5) = 4 \cdot 7 = 28$"),
        (r"$3^2 + 4^2 = 9 + 16 = 52$", r"$3^2 + 4^2 = 9 + 16 = 25$"),
        (r"$\sqrt{2^2 + 1^2 + 2^3} = \sqrt{4 + 1 + 4} = 3$", None),
        (r"$\sqrt{2^2 + (-1)^2 + 1^2} = 3$", None),
        (r"$3 + 4 = 8$", None),
        (r"$5 \cdot 3 = 16 = 2^4$", None),
        (r"$3(3) = 2 = 11$", None),
        (r"So $6 \times 9 = 56$, and $56 / 2 = 28$.", None),
        (r"Let $f(x) = x^2 + 1$. Then $f(6) = 38$.", None),
    ],
)
def test_a_fix_is_offered_only_for_the_one_repair_that_fits_its_context(wrong, right):
    if right:
        assert apply_fix(wrong) == right
    else:
        assert {finding.fix for finding in check_text(wrong).findings} == {None}


def test_several_repairs_are_listed():
    assert get_finding("$3 + 4 = 8$").suggestion == (
        "possible repairs: replace `8` with `7`; or replace `3` with `4`; or replace `4` with `5`"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$7 \cdot 8 = 54$", ["error"]),
        (r"The microscope has $(x+3)(x-5)=x^2+2x-15$.", ["error"]),
        (r"The telescope has $(x+3)(x-5)=x^2+2x-15$.", ["error"]),
        (r"$\frac{d}{dx} x^2 \sin x = 3 \cos x - x^5$", ["warning"]),
        (r"$x^2 + 2 = 3x$", []),
    ],
)
def test_severity_follows_from_evidence(text, expected):
    assert [finding.severity for finding in check_text(text).findings] == expected


@pytest.mark.parametrize(
    "text",
    [
        r"A hyperbola has $e > 1$.",
        r"A hyperbola has $e > 1$, and its area grows like $e^t$.",
        r"Let $y = x^2 + 1$. Then $y = x^2 + 1$.",
        r"Let $f(x) = 3x$. Then $f(x) = 3x$.",
        r"Let $P(A) = 0.3$. Then $P(A) = 0.3$.",
        r"$x^2 + 1 = 3x$, so $x^2 + 1 = 3x$.",
        r"Let $y = 2x$. Then $2x = y$.",
    ],
)
def test_nothing_is_verified_from_itself_or_from_a_guessed_constant(text):
    assert "verified" not in list_verdicts(text)


@pytest.mark.parametrize(("result", "expected"), [("2", "verified"), ("1", "refuted")])
def test_a_declared_modulus_is_an_interpretation(result, expected):
    assert list_verdicts(rf"Work modulo 5. Then $3 \cdot 4 = {result}$.") == [expected]


def test_a_syntax_error_in_the_scope_makes_its_definitions_uncertain():
    text = "Let $f(x) = x^2$ and $a = 3$. %s Then $f(a) = 16$."
    assert list_verdicts(text % "")[-1] == "refuted"
    assert list_verdicts(text % "Put $a = {4$.")[-1] == "unchecked"

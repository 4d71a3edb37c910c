"""What the case files cannot express about the probability rules."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.checking import ERROR_MARK, check_text, list_verdicts, load_cases

RULES = ("density", "moment", "probability", "probability-law", "posterior", "statistic")
CASES = [case for case in load_cases() if case.rule and case.rule.partition("-")[2] in RULES]
MALFORMED_VALUES = ["0", "-1", "10^{400}", r"\infty", "i", "(1, 2)", "1,5", ""]
PRIOR = r"""
\begin{example}
  For the share $q$ of defective parts, $\pi(q)$ is $\Beta(u, v)$. We pick $u = 2$, $v = 38$, so
  that the mean of $\pi(q)$ is $0.05$ and \[ \pi(0.01 < q < 0.12) = 0.9 \]
\end{example}
"""


@pytest.mark.parametrize("index", range(len(MALFORMED_VALUES)))
def test_a_malformed_value_causes_no_internal_error(index):
    for case in CASES[index :: len(MALFORMED_VALUES)]:
        text = ERROR_MARK.sub(lambda _: MALFORMED_VALUES[index], case.body)
        assert not check_text(text, case.file_name).diagnostics


def test_a_prior_is_verified_in_words_and_in_symbols():
    assert list_verdicts(PRIOR) == ["verified", "verified"]


@pytest.mark.parametrize(
    ("text", "module"),
    [
        (PRIOR, "mpmath"),
        ("We have $2 + 2 = 4$.", "notes2cards.check.evaluation.probability.families"),
        ("We have $f(x) = x^2$.", "notes2cards.check.claims.probability.context"),
    ],
)
def test_an_unused_module_is_not_imported(text, module):
    script = (
        "import sys; from tests.support.checking import check_text; check_text(sys.argv[1]);"
        "print(sys.argv[2] in sys.modules)"
    )
    root = Path(__file__).parents[2]
    result = subprocess.run(
        [sys.executable, "-c", script, text, module], capture_output=True, cwd=root
    )
    assert result.stdout.strip() == b"False"


def test_a_finding_shows_the_value_and_points_at_the_distribution():
    text = r"Let $T \sim \Exp(2)$, with rate 2. Then $P(T > 1) \approx 0.865$."
    (finding,) = check_text(text).findings
    assert finding.message == r"with `T \sim Exp(2)`, `P(T > 1)` is 0.1353, not `0.865`"
    related = [text[each.span.start : each.span.end] for each in finding.related]
    assert related == [r"T \sim \Exp(2)"]


@pytest.mark.parametrize(("mean", "variance"), [("8", "32"), ("1/2", "1/8")])
def test_each_parametrization_is_verified(mean, variance):
    text = rf"Let $X \sim \mathrm{{Gamma}}(2, 4)$. Then $E[X] = {mean}$ and $\Var(X) = {variance}$."
    assert list_verdicts(text) == ["verified", "verified"]


def test_a_law_that_needs_independence_is_verified_only_with_it():
    law = r"$\Var(X + Y) = \Var(X) + \Var(Y)$."
    assert list_verdicts(law) == ["unchecked"]
    assert list_verdicts("If $X$ and $Y$ are independent, then " + law) == ["verified"]


def test_a_stated_probability_does_not_verify_itself():
    assert "verified" not in list_verdicts(r"Let $P(A \cup B) = 0.3$. So $P(A \cup B) = 0.3$.")


def test_an_interval_with_two_wrong_endpoints_gets_no_fix():
    (finding,) = check_text(r"The interval is $12.9 \pm 2 \times 2.07 = (8.1, 17.9)$.").findings
    assert (finding.rule, finding.fix) == ("wrong-statistic", None)

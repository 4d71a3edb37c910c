"""No formula may give a traceback, a fault or work without end."""

import random
import subprocess
import sys

import pytest

from notes2cards.check import driver
from notes2cards.check.driver import check_document
from notes2cards.model import nodes
from notes2cards.model.document import Document
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Source
from tests.support.notes import read_text

PIECES = r"""
0 1 2 7 10 0.5 1,000 3{,}5 x y n i e f a_1 \pi \theta + - \cdot \times / \div ^ _ ! ' \% = = = = <
\le \approx \equiv \propto \pm \dots , ; : & \\ ( ) ( ) [ ] { } { } | \frac \sqrt \binom \sin \log
\ln \gcd \sum \int \lim \to \infty dx \left( \right) \text{so} \text{m} \pmod{7} \mid \bar \implies
\lfloor \rfloor ^2 ^{-1} ^\circ (x+1) f(x) \frac{1}{2} \quad \begin{cases} \end{cases}
\begin{pmatrix} \end{pmatrix}
"""
WORDS = ("so", "Simplifying,", "Substituting gives", "and", "is", "= 4", "2 +", "has roots", ".")


def check_parts(*parts):
    """Prose and formulas in turn, as they are, with no reader to refuse them first."""
    source, children, start = Source("note.tex", "".join(parts)), [], 0
    for index, part in enumerate(parts):
        span = source.span(start, start := start + len(part))
        tex = MappedText.of(source, span.start, span.end)
        children.append(nodes.Math(span, tex) if index % 2 else nodes.Text(span, part))
    result = check_document(Document("note.tex", (nodes.Paragraph(span, tuple(children)),)))
    assert [diagnostic.message for diagnostic in result.diagnostics] == [], parts
    assert all(0 <= claim.span.start <= claim.span.end <= start for claim in result.claims), parts
    return result


def generate_parts(rng):
    pieces = PIECES.split()
    for _ in range(rng.randint(1, 3)):
        yield f" {rng.choice(WORDS)} "
        sides = (rng.choices(pieces, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 3)))
        yield " = ".join(map(" ".join, sides))


@pytest.mark.parametrize("seed", range(3))
def test_random_formulas(seed):
    rng = random.Random(seed)
    assert sum(len(check_parts(*generate_parts(rng)).claims) for _ in range(700)) > 700


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        ("9^{9^{9^9}} = 2", "too large"),
        ("(10^{9})! = 2", "too large"),
        ("2.5^{10^{9}} = 2", "too large"),
        ("1" * 9000 + " + 1 = 2", "too large"),
        (r"\binom{10^{9}}{10^{8}} = 2", "step limit"),
        (r"1 + 2 + 3 + \dots + 10^{12} = 2", "step limit"),
        ("(" * 5000 + "1" + ")" * 5000 + " + 1 = 3", "nested"),
        (r"\sin" * 900 + " 1 = 3", "nested"),
        ("2" + "!" * 900 + " = 3", "nested"),
        ("1" + "/2" * 900 + " = 3", "too many divisions"),
        ("1/2(" * 25 + "x" + ")" * 25 + " = 3", "too many interpretations"),
        ("1+" * 20_000 + "1 = 3", "longer than"),
    ],
    ids=lambda value: value[:12],
)
def test_past_a_limit_a_claim_is_unchecked_and_says_why(tex, reason):
    (claim,) = check_parts("", tex).claims
    assert claim.verdict == "unchecked"
    assert reason in claim.reason


def test_values_that_refer_to_each_other():
    assert not check_parts(
        "", "a = b + 1, b = a + 1, f(x) = f(x + 1) + x, a + b + f(1) = 2"
    ).findings


def test_an_internal_error_is_reported_and_the_other_claims_are_checked(monkeypatch):
    def extract_or_fail(relation, environment):
        return {}["key"] if relation.lhs.get_tex() == "1 + 1" else ()

    monkeypatch.delenv("NOTES2CARDS_DEBUG", raising=False)
    monkeypatch.setattr(
        driver, "RELATION_EXTRACTORS", (extract_or_fail, *driver.RELATION_EXTRACTORS)
    )
    result = check_document(read_text("$1 + 1 = 3$ and $2 + 2 = 5$"))
    assert [claim.verdict for claim in result.claims] == ["unchecked", "refuted"]
    assert [diagnostic.code for diagnostic in result.diagnostics] == ["checker-fault"]


def test_a_rule_that_is_turned_off_leaves_its_claim_unchecked():
    result = check_document(read_text("$2 + 2 = 5$"), disabled=frozenset({"false-arithmetic"}))
    assert not result.findings
    assert [claim.verdict for claim in result.claims] == ["unchecked"]


def test_plain_arithmetic_does_not_import_mpmath():
    code = (
        "import sys; from tests.support.checking import list_rules;"
        r"assert list_rules(r'$\sqrt2 \sin 1 = 2$') and 'mpmath' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_long_document_is_checked_in_batches_with_the_same_result(monkeypatch):
    cards = [rf"\begin{{example}}${n} + 2 = {n + 2 + n % 2}$\end{{example}}" for n in range(10, 20)]
    document = read_text("\n\n".join(cards))
    whole = check_document(document)
    monkeypatch.setattr(driver, "MAX_BATCH_FORMULA_COUNT", 3)
    assert (check_document(document), len(whole.findings)) == (whole, 5)

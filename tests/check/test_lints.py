"""What the case files of the warning rules do not assert."""

import random
import re

import pytest

from notes2cards.check.lints.registry import LINTS
from notes2cards.check.rules import RULES
from tests.support.checking import check_text, load_cases

CASES = [case for case in load_cases() if case.rule in LINTS]
DAMAGE = ["", "_", "^", "(", ")", "|", ",", "=", r"\dots ", "{}"]


def test_every_warning_rule_has_a_lint_and_cases():
    rules = {name for name, rule in RULES.items() if rule.severity == "warning"}
    assert rules == LINTS.keys() == {case.rule for case in CASES}


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case.id) for case in CASES if "fix" not in case.flags]
)
def test_a_typo_with_several_repairs_has_no_fix(case):
    findings = check_text(case.render(wrong=True), case.file_name).findings
    assert {finding.fix for finding in findings if finding.rule == case.rule} == {None}


def test_a_damaged_formula_causes_no_internal_error():
    rng = random.Random(5)
    for case in CASES * 3:
        parts = re.findall(r"\\[a-zA-Z]+ ?|.", case.render(wrong=True), re.DOTALL)
        parts[rng.randrange(len(parts))] = rng.choice(DAMAGE)
        assert not check_text("".join(parts), case.file_name).diagnostics

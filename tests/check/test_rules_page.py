import re
import textwrap

import pytest

from notes2cards.check.rules import RULES
from tests.check.rules_page import PAGE, page
from tests.support.checking import check_text


def example(rule, heading):
    block = re.search(
        rf"^{heading}:\n\n((?:(?:    .*)?\n)+)", rule.explanation + "\n", re.MULTILINE
    )
    return textwrap.dedent(block[1])


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python -m tests.check.rules_page"


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_rule_finds_its_own_example_and_accepts_the_correction(rule):
    findings = check_text(example(rule, "Wrong")).findings
    assert {(each.rule, each.severity) for each in findings} == {(rule.name, rule.severity)}
    assert not check_text(example(rule, "Right")).findings

import pytest

from tests.support.checking import apply_fix, check_text, list_rules, load_cases

CASES = load_cases()


def select_cases(predicate):
    return [pytest.param(case, id=case.id) for case in CASES if predicate(case)]


@pytest.mark.parametrize("case", select_cases(lambda case: case.rule))
def test_the_error_is_reported(case):
    assert case.rule in list_rules(case.render(wrong=True), case.file_name)


@pytest.mark.parametrize("case", select_cases(lambda case: True))
def test_the_correct_text_has_no_finding(case):
    findings = check_text(case.render(wrong=False), case.file_name).findings
    assert [finding.message for finding in findings] == []


@pytest.mark.parametrize("case", select_cases(lambda case: "fix" in case.flags))
def test_the_fix_gives_the_correct_text(case):
    assert apply_fix(case.render(wrong=True), case.file_name) == case.render(wrong=False)

"""A finding's span is a small part of its claim, which may extend over several formulas."""

from pathlib import Path

import pytest

from tests.support.commands import checked, run
from tests.support.notes import write_files

STORED = Path(__file__).with_name("baseline_0_1_0")
"""A note, and the baseline that 0.1.0 wrote for it. Never regenerate the baseline."""
COMMON_RULES = {
    "does-not-follow", "false-arithmetic", "false-identity", "mistyped-tex", "unbalanced-bracket",
    "wrong-derivative", "wrong-differential", "wrong-index", "wrong-integral", "wrong-limit",
    "wrong-matrix", "wrong-moment", "wrong-root", "wrong-sum", "wrong-unit", "wrong-value",
}  # fmt: skip


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path, {"errors.md": (STORED / "errors.txt").read_text()})


def restore_baseline(root):
    write_files(root, {"notes2cards.baseline": (STORED / "baseline.txt").read_text()})


def test_a_baseline_from_0_1_0_hides_every_finding_that_it_recorded(root):
    findings = checked(root)["findings"]
    assert {finding["rule"] for finding in findings} == COMMON_RULES
    restore_baseline(root)
    report = checked(root)
    assert (report["findings"], report["baselined"]) == ([], len(findings))
    run(root, "check", "--strict")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("9 = 56", "9 = 57", "false-arithmetic"),
        ("5t + 4", "6t + 4", "false-identity"),
        ("4 & 8", "4 & 9", "wrong-matrix"),
    ],
)
def test_a_baseline_from_0_1_0_does_not_hide_another_wrong_result(root, old, new, rule):
    restore_baseline(root)
    write_files(root, {"errors.md": (root / "errors.md").read_text().replace(old, new)})
    assert [finding["rule"] for finding in checked(root)["findings"]] == [rule]


def test_a_comment_on_the_last_side_silences_a_finding_in_an_earlier_formula(tmp_path):
    note = "We have\n\\[ x^5 \\cdot x^5 \\]\n\n\\[ = x^9 \\]"
    [finding] = checked(write_files(tmp_path, {"a.tex": note}))["findings"]
    assert finding["end_line"] == 2
    report = checked(write_files(tmp_path, {"a.tex": note + " % notes2cards: ignore"}))
    assert report["findings"] == report["diagnostics"] == []
    assert report["claims"]["refuted"] == 0

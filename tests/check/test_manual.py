import re

from notes2cards.check.discourse import collector
from notes2cards.check.evaluation import comparison, evaluator, values
from notes2cards.check.syntax import chains
from notes2cards.model.errors import MAX_NESTING
from tests.check.rules_page import PAGE
from tests.support.commands import run

MANUAL = PAGE.with_name("checker.md").read_text(encoding="utf-8")


def test_the_example_gives_what_the_page_shows(tmp_path):
    note, shown = re.findall(r"```(?:latex|text)\n(.*?)```", MANUAL, re.DOTALL)[:2]
    (tmp_path / "note.tex").write_text(note)
    assert run(tmp_path, "check", "--format", "concise", status=1).stdout == shown


def test_the_limits_are_those_of_the_code():
    limits = [
        f"{chains.MAX_FORMULA_LENGTH:,} characters, nested {MAX_NESTING} deep",
        f"{values.MAX_BITS:,} bits",
        f"{evaluator.MAX_STEPS:,} steps, {comparison.MAX_INTERPRETATION_COUNT} interpretations",
        f"| {collector.MAX_SCOPE_FORMULA_COUNT} |",
    ]
    assert [limit for limit in limits if limit not in MANUAL] == []

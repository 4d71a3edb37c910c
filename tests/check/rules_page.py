"""Writes docs/rules.md from the rules themselves: python -m tests.check.rules_page"""

from pathlib import Path

from notes2cards.check.rules import RULES

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
INTRODUCTION = """\
# Rules

A rule of severity "error" refutes a claim by computation, and gives a warning where the evidence is
weaker. A rule of severity "warning" finds typos in notation. `notes2cards explain RULE` prints the
section of one rule, and [the checker's page](checker.md) says what they have in common.

<!-- Written from check/explanations by `python -m tests.check.rules_page`. -->
"""


def page():
    rules = sorted(RULES.values(), key=lambda rule: (rule.severity, rule.name))
    rows = [f"| [{rule.name}](#{rule.name}) | {rule.severity} | {rule.summary} |" for rule in rules]
    table = "\n".join(["| Rule | Severity | What it finds |", "| --- | --- | --- |", *rows])
    sections = [f"## {rule.name}\n\n{rule.explanation}\n" for rule in rules]
    return "\n".join([INTRODUCTION, table + "\n", *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

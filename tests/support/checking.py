"""Running the checker on a few lines of notes, and loading its test cases.

A file in `tests/check/cases` holds cases, each after a line `=== tex` or `=== md`. With the flag
`example`, the text is the body of an example. In a file named after a rule, `⟦wrong¦right⟧` marks
the error: the wrong text must get that rule's finding and the right text none. With the flag
`fix`, the fix must give the right text. Files named `correct*` hold texts that get no finding.
"""

import re
from pathlib import Path
from typing import NamedTuple

from notes2cards.check.binding.environment import Environment
from notes2cards.check.discourse.collector import collect_scopes
from notes2cards.check.driver import check_document
from notes2cards.check.syntax.parser import parse_expression
from notes2cards.check.syntax.tokens import tokenize
from tests.support.notes import read_text

CASES_DIRECTORY = Path(__file__).parents[1] / "check" / "cases"
ERROR_MARK = re.compile("⟦(.*?)¦(.*?)⟧", re.DOTALL)


class Case(NamedTuple):
    id: str
    rule: str | None
    suffix: str
    body: str
    flags: tuple[str, ...]

    @property
    def file_name(self):
        return f"note.{self.suffix}"

    def render(self, *, wrong):
        text = ERROR_MARK.sub(r"\1" if wrong else r"\2", self.body)
        if "example" not in self.flags:
            return text
        if self.suffix == "tex":
            return f"\\begin{{example}}\n{text}\n\\end{{example}}\n"
        return "> [!example]\n" + "".join(f"> {line}\n" for line in text.split("\n"))


def load_cases():
    cases = []
    for path in sorted(CASES_DIRECTORY.glob("*.txt")):
        _, *parts = re.split(r"^=== (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        rule = None if path.stem.startswith("correct") else path.stem
        for number, (header, body) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
            suffix, *flags = header.split()
            cases.append(
                Case(f"{path.stem}-{number}", rule, suffix, body.strip("\n"), tuple(flags))
            )
    return cases


def check_text(text, name="note.tex"):
    """Return the `CheckResult` of a note, on which the checker must not have failed."""
    result = check_document(read_text(text, name))
    assert not result.diagnostics
    return result


def list_rules(text, name="note.tex"):
    return [finding.rule for finding in check_text(text, name).findings]


def list_verdicts(text, name="note.tex"):
    return [claim.verdict for claim in check_text(text, name).claims]


def apply_fix(text, name="note.tex"):
    """Return `text` with the fix of its only finding applied."""
    (finding,) = check_text(text, name).findings
    fix = finding.fix
    assert text[fix.span.start : fix.span.end] == fix.old
    return text[: fix.span.start] + fix.new + text[fix.span.end :]


def parse_tex(tex):
    return parse_expression(tokenize(tex))


def create_empty_environment():
    return Environment(collect_scopes(read_text("$e^x$"))[0])

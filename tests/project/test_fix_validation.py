"""A stand-in checker proposes the fixes, so these tests hold whichever the real one offers."""

import contextlib
import json
import re

import pytest

from notes2cards.check import driver as checker
from notes2cards.model.errors import UserError
from notes2cards.model.findings import CheckResult, Claim, Finding, Fix
from notes2cards.model.nodes import Math
from notes2cards.model.report import Edit
from notes2cards.model.source import Location
from notes2cards.model.tree import walk
from notes2cards.project.fixing import apply_edits
from notes2cards.project.project import Request
from tests.support.commands import checked, run
from tests.support.notes import write_files
from tests.support.terminal import on_terminal

RULE = "false-arithmetic"


@pytest.fixture
def propose(monkeypatch):
    """Install a checker that refutes each `old` in a formula, and proposes `replacements[old]`."""

    def install(replacements, severity="error"):
        pattern = re.compile("|".join(map(re.escape, replacements)))
        calls = []

        def check_document(document, **options):
            calls.append(document)
            findings, claims = [], []
            for node in walk(document.children):
                if isinstance(node, Math):
                    for match in pattern.finditer(node.tex.text):
                        span, new = node.tex.span(*match.span()), replacements[match[0]]
                        fix = Fix(span, match[0], new)
                        findings.append(
                            Finding(
                                RULE, severity, span, "false", f"`{new}`", fix, (), (node.span,)
                            )
                        )
                    verdict = "unchecked" if "?" in node.tex.text else "verified"
                    is_refuted = pattern.search(node.tex.text)
                    claims.append(Claim(node.span, "refuted" if is_refuted else verdict, ""))
            return CheckResult(tuple(findings), tuple(claims))

        monkeypatch.setattr(checker, "check_document", check_document)
        return calls

    return install


def create_flashcard(formula):
    body = f"We get \\cloze{{this}}: ${formula}$."
    return f"\\begin{{flashcard}}[a]{{Sum}}\n{body}\n\\end{{flashcard}}\n"


def list_offered_fixes(root):
    return [f["fix"] and f["fix"]["new"] for f in checked(root, "--no-cache")["findings"]]


@pytest.mark.parametrize(
    ("formula", "old", "new"),
    [
        (r"x = -\cloze{6}", r"-\cloze{6", "-5"),
        (r"x = \boxed{7} \cdot 10^5", r"7} \cdot 10^5", r"6 \cdot 10^{5}"),
        (r"x = \frac{\cloze{2}}{\cloze[2]{6}}", r"\frac{\cloze{2}}{\cloze[2]{6}}", r"\frac{1}{2}"),
        (r"x = \cloze[2]{6}", r"\cloze[2]{6}", r"\cloze{5}"),
        (r"x = \boxed{7}", r"\boxed{7}", "6"),
        (r"x = \textcolor{red}{7}", r"\textcolor{red}{7}", "6"),
        (r"x \le7", "7", "q"),
        (r"\begin{matrix} 1 & 7 \end{matrix}", "1 & 7", "6"),
        (r"x = \left( 1 + 7 \right)", r"7 \right)", "6"),
        (r"x = 7", "7", "6%"),
        (r"x = 7", "7", "$6$"),
        (r"x = a \cdot7", "7", "b"),
        (r"x = 7", "7", "6\n\n5"),
        (r"x = 7", "7", "77"),
        (r"x = 7", "7", "?"),
    ],
)
def test_a_harmful_fix_is_offered_nowhere(tmp_path, propose, formula, old, new):
    propose({old: new})
    write_files(tmp_path, {"a.tex": create_flashcard(formula)})
    assert list_offered_fixes(tmp_path) == [None]
    sarif = json.loads(run(tmp_path, "check", "--format", "sarif", "--no-cache", status=1).stdout)
    assert "fixes" not in sarif["runs"][0]["results"][0]
    assert "--fix" not in run(tmp_path, "check", "--no-cache", status=1).stderr


@pytest.mark.parametrize(
    ("formula", "old", "new"),
    [
        (r"x = -\cloze{6}", "6", "5"),
        (r"x = -\cloze{6}", r"-\cloze{6}", r"\cloze{5}"),
        (r"x = \boxed{y^7}", "7", "{10}"),
        (r"x = \frac{2}{7}", r"\frac{2}{7}", r"\sqrt{3}"),
    ],
)
def test_a_harmless_fix_is_offered(tmp_path, propose, formula, old, new):
    propose({old: new})
    assert list_offered_fixes(write_files(tmp_path, {"a.tex": create_flashcard(formula)})) == [new]


@pytest.mark.parametrize(("new", "expected"), [("?", None), ("6", "6")])
def test_a_warnings_fix_is_offered_only_if_its_claim_stays_checked(
    tmp_path, propose, new, expected
):
    propose({"7": new}, "warning")
    assert list_offered_fixes(write_files(tmp_path, {"a.md": "$x = 7$"})) == [expected]


def test_a_deletion_that_leaves_its_claim_unchecked_is_not_offered(tmp_path, propose):
    propose({"7": ""})
    assert list_offered_fixes(write_files(tmp_path, {"a.md": "$x = ? + 7$"})) == [None]


def test_a_fix_that_costs_a_card_is_not_offered(tmp_path, propose):
    propose({"7": "6\n\n"})
    write_files(tmp_path, {"a.md": "> [!card] Sum?\n> $x = 7$\n"})
    assert list_offered_fixes(tmp_path) == [None]


def test_a_suggestion_does_not_quote_a_fix_that_breaks_markup(tmp_path, propose):
    propose({r"-\cloze{6": "-5"})
    write_files(tmp_path, {"a.tex": create_flashcard(r"x = -\cloze{6}")})
    assert checked(tmp_path, "--no-cache")["findings"][0]["suggestion"] == ""


def test_fixes_that_are_harmful_only_together_are_not_both_offered_or_made(tmp_path, propose):
    # Both fixes together give "x + y", which is refuted in turn.
    propose({"7": "x", "8": "y", "x + y": "z"})
    write_files(tmp_path, {"a.md": "$7 + 8$"})
    assert list_offered_fixes(tmp_path).count(None) == 1
    edits = [
        Edit(Location("a.md", 1, 2, 1, 3), "7", "x"),
        Edit(Location("a.md", 1, 6, 1, 7), "8", "y"),
    ]
    with pytest.raises(UserError, match="together"), contextlib.chdir(tmp_path):
        apply_edits(Request(), "a.md", edits)
    assert (tmp_path / "a.md").read_text() == "$7 + 8$"


def test_many_fixes_in_a_long_note_take_few_passes(tmp_path, propose):
    calls = propose({"7": "6", "8": "88", "9": "6%"})
    write_files(tmp_path, {"a.md": "$x = 7$\n\n$x = 8$\n\n$x = 9$\n\n" * 500})
    assert list_offered_fixes(tmp_path) == ["6", None, None] * 500
    assert len(calls) <= 3


def test_a_build_does_not_pay_for_validation(tmp_path, propose):
    calls = propose({"7": "6"})
    run(write_files(tmp_path, {"a.tex": create_flashcard("x = 7")}), "build", "--no-cache")
    assert len(calls) == 1


@pytest.mark.parametrize(
    "formula",
    [
        r"3 - 8 = -\cloze{6}",
        r"2 \cdot 3 \cdot 10^5 = \boxed{7} \cdot 10^5",
        r"\frac14 + \frac14 = \frac{\cloze{2}}{\cloze[2]{6}}",
    ],
)
def test_no_fix_of_the_real_checker_breaks_the_markup(tmp_path, formula):
    note = create_flashcard(formula)
    shown = on_terminal(write_files(tmp_path, {"a.tex": note}), "check", "--fix", keys="y")
    fixed = (tmp_path / "a.tex").read_text()
    assert "error" in shown
    assert fixed.count("{") == fixed.count("}")
    assert re.findall(r"\\cloze|\\boxed", fixed) == re.findall(r"\\cloze|\\boxed", note)
    assert fixed == note or checked(tmp_path)["findings"] == []


def test_a_fix_is_written_in_the_encoding_of_its_own_file(tmp_path, propose):
    propose({"7": "\\text{é}"})
    text = "Déjà vu: $x = 7$\r\n"
    encodings = {"a.tex": "mac-roman", "b.md": "latin-1", "c.md": "utf-8"}
    main = "\\documentclass{book}\\usepackage[applemac]{inputenc}\\begin{document}\\input{a}"
    write_files(tmp_path, {"main.tex": main, "notes2cards.toml": "encoding = 'latin-1'"})
    for name, encoding in encodings.items():
        write_files(tmp_path, {name: text.encode(encoding)})
        with contextlib.chdir(tmp_path):
            apply_edits(Request(), name, [Edit(Location(name, 1, 15, 1, 16), "7", "\\text{é}")])
        assert (tmp_path / name).read_bytes() == text.replace("7", "\\text{é}").encode(encoding)

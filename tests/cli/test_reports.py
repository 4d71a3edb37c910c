import json
import os
import subprocess

import click
import pytest

from notes2cards.check.rules import RULES
from notes2cards.cli import cli
from notes2cards.model.report import Excerpt, Notice, Report
from notes2cards.model.source import Location
from notes2cards.writers.reports import render_report
from notes2cards.writers.reports.terminal import grouped
from tests.support.commands import PROGRAM, cards, checked, run
from tests.support.notes import write_files
from tests.support.terminal import on_terminal

NOTE = "> [!card] Six nines?\n> $6 \\times 9 = 56$, while $2 + 2 = 4$.\n"


def notice(line="so 2 + 2 = 5 here", path="a.tex", message="it is 4", column=12, **more):
    excerpt = Excerpt(Location(path, 9, column, 9, column + 1), (line,))
    return Notice("false-sum", "error", message, excerpt, **more)


def plain(form, *findings):
    return click.unstyle(render_report(Report(findings=list(findings)), form))


def test_the_full_report_underlines_the_span():
    related = Excerpt(Location("a.tex", 10, 3, 11, 2), ("a b c", "d e"), "stated here")
    assert plain("full", notice(suggestion="write 4", related=(related,))) == (
        "error[false-sum]: it is 4\n"
        "  --> a.tex:9:12\n"
        "   |\n"
        " 9 | so 2 + 2 = 5 here\n"
        "   |            ^\n"
        "   |\n"
        "10 | a b c\n"
        "   |   ---\n"
        "11 | d e\n"
        "   | - stated here\n"
        "   = help: write 4\n\n"
    )


def test_a_long_line_is_cut_around_the_span():
    source, marks = plain("full", notice("a\t" * 300 + "5" + " b" * 300, column=601)).split("\n")[
        3:5
    ]
    assert len(source) < 110
    assert source[marks.index("^")] == "5"


def test_the_text_of_a_note_cannot_steer_a_terminal_or_a_workflow():
    hostile = notice("\x1b[2J", path="a,b:c.md", message="100%\n::error::\x1b]0;x\x07")
    assert "\x1b]" not in render_report(Report(findings=[hostile]), "full")
    assert plain("concise", hostile).count("\n") == 1
    (line,) = plain("github", hostile).splitlines()
    assert line.startswith("::error file=a%2Cb%3Ac.md,line=9,endLine=9,col=12,")
    assert "::100%25%0A::error::" in line


def test_repeated_diagnostics_are_grouped():
    many = [notice(message=f"missing {number % 50}") for number in range(500)]
    assert len(grouped(many, everything=False)) == 4
    assert len(grouped(many, everything=True)) == 500


def test_json_has_the_fixed_keys_and_names_the_flagged_card(tmp_path):
    result = checked(write_files(tmp_path, {"a.md": NOTE}))
    (finding,) = result["findings"]
    assert finding["cards"] == [card["id"] for card in cards(tmp_path) if card["flagged"]] != []
    assert finding.keys() >= {"rule", "severity", "path", "line", "end_line", "column", "message"}
    assert result["claims"] == {"verified": 1, "refuted": 1, "unchecked": 0}


def test_paths_work_from_the_current_folder(tmp_path):
    write_files(tmp_path, {"notes2cards.toml": "", "one/a.md": NOTE, "two/b.md": ""})
    output = run(tmp_path / "two", "check", "../one", "--format", "concise", status=1).stdout
    assert output.startswith("../one/a.md:2:")


def test_sarif(tmp_path):
    write_files(tmp_path, {"my notes.md": NOTE})
    (log,) = json.loads(run(tmp_path, "check", "--format", "sarif", status=1).stdout)["runs"]
    (result,) = log["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("my%20notes.md", 2)
    assert result["ruleId"] in [rule["id"] for rule in log["tool"]["driver"]["rules"]]


def test_verbose_shows_each_claim(tmp_path):
    output = run(write_files(tmp_path, {"a.md": NOTE}), "check", "--verbose", status=1).stdout
    assert ": verified: 2 + 2 = 4" in output
    assert ": refuted: 6 \\times 9 = 56" in output


def test_a_warning_fails_only_with_strict(tmp_path):
    write_files(tmp_path, {"a.md": "The mean is $\\int \\theta \\, \\pi(\\theta \\mid y) \\, dy$."})
    assert "warning[" in run(tmp_path, "check").stdout
    run(tmp_path, "check", "--strict", status=1)


def test_colour_is_for_terminals_that_want_it(tmp_path):
    write_files(tmp_path, {"a.md": NOTE})
    assert "\x1b[" in on_terminal(tmp_path, "check")
    assert "\x1b[" not in on_terminal(tmp_path, "check", NO_COLOR="1")
    assert "\x1b[" not in run(tmp_path, "check", status=1).output


@pytest.mark.parametrize("rule", RULES)
def test_explain(tmp_path, rule):
    output = run(tmp_path, "explain", rule).stdout
    assert RULES[rule].explanation.strip() in output
    assert f"ignore[{rule}]" in output


def test_every_command_and_option_has_help():
    context = click.Context(cli)
    for name in cli.list_commands(context):
        command = cli.get_command(context, name)
        options = [option for option in command.params if isinstance(option, click.Option)]
        assert all([command.help, command.short_help, *(option.help for option in options)])


@pytest.mark.parametrize(
    ("words", "offered"),
    [("bu", "build"), ("check --format sa", "sarif"), (f"explain {min(RULES)[:3]}", min(RULES))],
)
def test_shell_completion(words, offered):
    asking = {"COMP_WORDS": f"notes2cards {words}", "COMP_CWORD": str(len(words.split()))}
    environment = os.environ | asking | {"_NOTES2CARDS_COMPLETE": "bash_complete"}
    answer = subprocess.run(PROGRAM, env=environment, capture_output=True, text=True, check=True)
    assert f"plain,{offered}" in answer.stdout.split()

"""`check --hook`, with the arguments that pre-commit passes."""

import re

import pytest

from tests.support.commands import run
from tests.support.notes import write_files

WRONG_SUM = "So $6 + 7 = 14$.\n"


@pytest.mark.parametrize(
    "name", ["- Index.md", "-v.md", "--help.TEX", "--deck=a.md", "-inbox/a.md", "--.md"]
)
def test_a_file_name_is_not_an_option(tmp_path, name):
    write_files(tmp_path, {name: WRONG_SUM, "--format": "", "clean.md": "Text."})
    result = run(tmp_path, "check", "--hook", "--format", "concise", name, "clean.md", status=1)
    assert result.stdout.startswith(f"{name}:1:")


def test_a_separator_in_the_users_arguments_is_accepted(tmp_path):
    write_files(tmp_path, {"- Index.md": WRONG_SUM})
    assert "- Index.md:1" in run(tmp_path, "check", "--hook", "--", "- Index.md", status=1).stdout


def test_a_misspelt_option_is_still_refused(tmp_path):
    write_files(tmp_path, {"a.md": WRONG_SUM})
    assert "--strict" in run(tmp_path, "check", "--hook", "--strcit", "a.md", status=2).stderr


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.tex", "So $6 + 7 = 14$. {}\n"),
        ("a.tex", "\\[\n6 + 7 = 14 {}\n\\]\n"),
        ("a.md", "> [!card] Sum?\n> $6 + 7 = 14$ {}\n"),
        ("a.md", "$$\n6 + 7 = 14 {}\n$$\n"),
    ],
)
def test_the_comment_that_a_blocked_commit_suggests_unblocks_it(tmp_path, name, template):
    write_files(tmp_path, {name: template.format("")})
    output = run(tmp_path, "check", "--hook", name, status=1).stderr
    [comment] = re.findall(r"^To silence a finding, .*?`(.+?)`", output, re.MULTILINE)
    write_files(tmp_path, {name: template.format(comment)})
    assert run(tmp_path, "check", "--hook", name).output == ""

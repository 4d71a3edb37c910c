"""The command line, run in this process or as a program."""

import contextlib
import json
import subprocess
import sys

from click.testing import CliRunner

from notes2cards.cli import cli

PROGRAM = [sys.executable, "-m", "notes2cards"]


def run(folder, *arguments, status=0):
    with contextlib.chdir(folder):
        result = CliRunner().invoke(cli, [*map(str, arguments)], catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result


def listed(folder, *arguments):
    return json.loads(run(folder, "list", "--format", "json", *arguments).stdout)


def cards(folder, *arguments):
    return listed(folder, *arguments)["cards"]


def checked(folder, *arguments):
    return json.loads(run(folder, "check", "--format", "json", *arguments, status=None).stdout)


def git(folder, *arguments, check=True):
    return subprocess.run(
        ["git", *map(str, arguments)], cwd=folder, check=check, capture_output=True, text=True
    )


def commit(folder, message="Save"):
    if not (folder / ".git").exists():
        git(folder, "init", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", message)

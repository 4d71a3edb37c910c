"""The package as users get it: through pre-commit from a git URL, and as a wheel."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import commit, git, run
from tests.support.notes import FIXTURES, copy_fixtures, fix_the_slip, write_files

CHECKOUT = FIXTURES.parent
WARNING = "The mean is $\\int \\theta \\, \\pi(\\theta \\mid y) \\, dy$.\n"


@pytest.fixture
def repository(tmp_path):
    """What an install needs of this checkout, as a repository of its own."""
    copy = tmp_path / "notes2cards"
    shutil.copytree(CHECKOUT / "notes2cards", copy / "notes2cards")
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    commit(copy)
    return copy


def documented_hooks():
    return re.findall(
        r"```yaml\n(repos:.*?)```", (CHECKOUT / "docs/hook.md").read_text(), re.DOTALL
    )


def try_to_commit(notes):
    git(notes, "add", "--all")
    done = git(notes, "commit", "--message", "Save", check=False)
    return done.returncode == 0, done.stderr


@pytest.mark.parametrize("hook", documented_hooks(), ids=["installed", "from git"])
def test_the_hook_blocks_the_slip_and_lets_the_fix_through(hook, repository, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    notes = copy_fixtures(tmp_path / "notes")
    slip = (notes / "course/chapters/priors.tex").read_text()
    fix_the_slip(notes)
    hook = hook.replace("NOTES2CARDS_REPOSITORY", repository.as_uri())
    hook = hook.replace("NOTES2CARDS_COMMIT", git(repository, "rev-parse", "HEAD").stdout.strip())
    commit(write_files(notes, {".pre-commit-config.yaml": hook}))
    subprocess.run(["pre-commit", "install"], cwd=notes, check=True, capture_output=True)

    passed, said = try_to_commit(write_files(notes, {"course/chapters/priors.tex": slip + "\n"}))
    assert not passed
    assert "course/chapters/priors.tex:19" in said
    assert "`% notes2cards: ignore[restated-value]`" in said
    fix_the_slip(notes)
    passed, said = try_to_commit(write_files(notes, {".trash/old.md": "$1 + 1 = 3$"}))
    assert passed
    assert "Found" not in said
    passed, said = try_to_commit(write_files(notes, {"- Index.md": WARNING}))
    assert passed
    assert "warning[" in said
    assert "To silence" not in said

    files = {".pre-commit-config.yaml": hook + "        args: [--strict]\n", "--fix.md": WARNING}
    passed, said = try_to_commit(write_files(notes, files))
    assert not passed
    assert "--fix.md:1" in said


def test_init_prints_the_documented_hook(tmp_path):
    assert documented_hooks()[0] in run(tmp_path, "init").stdout


def test_a_wheel_builds_the_deck_outside_the_checkout(repository, tmp_path):
    def succeed(*command):
        subprocess.run([*map(str, command)], cwd=tmp_path, check=True, capture_output=True)

    succeed(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", repository)
    succeed(sys.executable, "-m", "venv", "venv")
    succeed(tmp_path / "venv/bin/pip", "install", "--no-compile", *tmp_path.glob("dist/*.whl"))
    notes, program = copy_fixtures(tmp_path / "notes"), tmp_path / "venv/bin/notes2cards"
    for output in ("deck.apkg", "cards.html"):
        succeed(program, "build", notes, "-o", output)
    succeed(program, "sty")
    succeed(program, "init")
    run(notes, "build")
    assert (tmp_path / "deck.apkg").read_bytes() == (notes / "notes.apkg").read_bytes()

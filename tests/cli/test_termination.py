import contextlib
import os
import select
import signal
import subprocess
import sys

import pytest

from notes2cards.project.atomic import replacing
from notes2cards.temporary import create_temporary_directory
from tests.support.commands import PROGRAM
from tests.support.history import theorem
from tests.support.notes import write_files

TIMEOUT_SECONDS = 30
BLOCK_IN_WORKERS = """
import multiprocessing, os, subprocess, sys
from notes2cards.cli import main
from notes2cards.project import batch

def analyse_or_block(*arguments):
    if multiprocessing.parent_process():
        subprocess.run([sys.executable, "-c", "import time; print(flush=True); time.sleep(600)"])
    return analyse(*arguments)

analyse, batch.analyse = batch.analyse, analyse_or_block
multiprocessing.set_start_method("fork")
batch._cores, batch._CHARACTERS_PER_PROCESS = lambda: 3, 1
main()
"""
BLOCK_IN_WRITER = """
import time
from notes2cards.cli import main
from notes2cards.writers import anki

anki.write = lambda export, file: print(flush=True) or time.sleep(600)
main()
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    notes = {f"{index}.md": theorem("Rolle") for index in range(3)}
    return write_files(tmp_path / "notes", notes)


def signal_blocked_build(root, script, signal_number):
    """Signal the main process alone, and return whether all of its descendants exited too."""
    command = [sys.executable, "-c", script, "build", "--no-cache", "--no-check"]
    with subprocess.Popen(
        command, cwd=root, stdout=subprocess.PIPE, start_new_session=True
    ) as build:
        try:
            assert build.stdout.readline() == b"\n"
            build.send_signal(signal_number)
            assert build.wait(TIMEOUT_SECONDS) == -signal_number
            # The pipe reaches its end once every process that inherited it has exited.
            return bool(select.select([build.stdout], [], [], TIMEOUT_SECONDS)[0])
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(build.pid, signal.SIGKILL)


def list_temporary_paths(root):
    return [*root.glob(".*"), *(root.parent / "temporary").iterdir()]


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_workers_and_their_programs_exit_with_the_main_process(root, signal_number):
    assert signal_blocked_build(root, BLOCK_IN_WORKERS, signal_number)


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGHUP])
def test_a_terminated_build_leaves_no_temporary_path(root, signal_number):
    signal_blocked_build(root, BLOCK_IN_WRITER, signal_number)
    assert list_temporary_paths(root) == []


def test_the_next_build_removes_what_a_killed_one_left(root):
    signal_blocked_build(root, BLOCK_IN_WRITER, signal.SIGKILL)
    assert len(list_temporary_paths(root)) == 2
    subprocess.run([*PROGRAM, "build", "--no-check", "-o", "../deck.apkg"], cwd=root, check=True)
    assert list_temporary_paths(root) == []


def test_temporary_paths_in_use_and_other_files_are_kept(root, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(root.parent / "temporary"))
    other = write_files(root.parent / "temporary/notes2cards-checkout", {"a.md": ""})
    with create_temporary_directory() as directory, replacing(root / "slow.apkg") as file:
        subprocess.run([*PROGRAM, "build", "--no-check"], cwd=root, check=True)
        file.write(b"content")
        assert directory.exists() and other.exists()
    assert (root / "slow.apkg").read_bytes() == b"content"

import errno
import json
import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from notes2cards.project import analysis, files
from notes2cards.project.atomic import replacing
from notes2cards.writers import anki
from tests.support.commands import PROGRAM, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files


@pytest.fixture
def built(tmp_path):
    root = write_files(tmp_path / "notes", {"a.md": theorem("Rolle"), "mine.json": "{}"})
    run(root, "build")
    return write_files(root, {"b.md": theorem("Cauchy")})


def snapshot(root):
    return {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "absent.md"], "cannot read absent.md"),
        (["build", "mine.json"], "not a note"),
        (["build", "--preamble", "absent.tex"], "absent.tex"),
        (["build", "--colour"], "No such option"),
        (["build", "-o", "deck.pdf"], "must end in"),
        (["build", "-o", "absent/deck.apkg"], "no folder"),
        (["build", "-o", "a.md"], "not written by notes2cards"),
        (["build", "a.md", "-o", "a.md"], "being read"),
        (["build", "-o", "mine.json"], "not written by notes2cards"),
        (["check", "--format", "xml"], "xml"),
        (["explain", "everything"], "unknown rule"),
        (["frobnicate"], "No such command"),
    ],
)
def test_a_bad_argument_gives_one_message_and_changes_nothing(built, arguments, message):
    before = snapshot(built)
    assert message in run(built, *arguments, status=2).stderr
    assert snapshot(built) == before


def test_a_deck_name_that_links_to_a_note_is_refused(built):
    (built / "link.apkg").symlink_to("a.md")
    before = snapshot(built)
    run(built, "build", "-o", "link.apkg", status=2)
    assert snapshot(built) == before


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_write_that_is_cut_short_leaves_all_as_it_was(built, monkeypatch, trouble):
    def half_write(export, file):
        file.write(b"PK")
        raise trouble

    monkeypatch.setattr(anki, "write", half_write)
    before = snapshot(built)
    run(built, "build", status=2)
    assert snapshot(built) == before


def test_a_file_size_limit_of_the_system_leaves_all_as_it_was(built):
    before = snapshot(built)
    done = subprocess.run(
        [*PROGRAM, "build"],
        cwd=built,
        capture_output=True,
        text=True,
        # Python would save compiled modules cut short, and fail on them ever after.
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert snapshot(built) == before


def test_ctrl_c_among_workers_gives_no_traceback(built, tmp_path):
    note = "".join(theorem(f"Number {n}", f"We have ${n} + 1 = {n + 1}$.") for n in range(800))
    before = snapshot(write_files(built, {f"big{n}.md": note for n in range(30)}))
    cache = tmp_path / "cache"
    build = subprocess.Popen(
        [*PROGRAM, "build"],
        cwd=built,
        env=os.environ | {"XDG_CACHE_HOME": str(cache)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    while len(list(cache.glob("*/*/*"))) < 3 and build.poll() is None:
        time.sleep(0.01)
    os.killpg(build.pid, signal.SIGINT)
    assert (build.communicate(timeout=120)[1], build.returncode) == ("Error: interrupted\n", 2)
    assert snapshot(built) == before


_INTERRUPTED_IN_MID_SEND = """
import multiprocessing, os, signal
from multiprocessing.connection import Connection
from notes2cards.cli import main
from notes2cards.project import batch

def send_in_halves(self, data):
    send(self, data[: len(data) // 2])
    if multiprocessing.parent_process() and first.acquire(block=False):
        os.killpg(0, signal.SIGINT)
    send(self, data[len(data) // 2 :])

send, Connection._send = Connection._send, send_in_halves
multiprocessing.set_start_method("fork")
first = multiprocessing.Lock()
batch._cores, batch._CHARACTERS_PER_PROCESS = lambda: 2, 1
main()
"""


def test_ctrl_c_while_a_worker_sends_its_result_does_not_hang(built):
    write_files(built, {f"new{n}.md": theorem(f"Number {n}", "It holds.") for n in range(3)})
    command = [sys.executable, "-c", _INTERRUPTED_IN_MID_SEND, "build"]
    done = subprocess.run(
        command, cwd=built, capture_output=True, text=True, start_new_session=True, timeout=30
    )
    assert (done.stderr, done.returncode) == ("Error: interrupted\n", 2)


def test_a_fault_of_ours_costs_one_note_and_removes_no_card(built, monkeypatch):
    def fail_on_a(source, *rest):
        return 1 / 0 if source.path == "a.md" else read_note(source, *rest)

    read_note = analysis.read_note
    monkeypatch.setattr(analysis, "read_note", fail_on_a)
    monkeypatch.delenv("NOTES2CARDS_DEBUG")
    result = json.loads(run(built, "list", "--format", "json", status=2).stdout)
    assert [card["title"] for card in result["cards"]] == ["Cauchy"]
    assert ([d["code"] for d in result["diagnostics"]], result["removed"]) == (
        ["internal-error"],
        [],
    )


def test_a_folder_without_cards_leaves_an_earlier_deck_alone(tmp_path):
    root = write_files(tmp_path / "notes", {"a.md": "Only prose.", "notes.apkg": "earlier"})
    before = snapshot(root)
    assert "No cards" in run(root, "build").stdout
    assert snapshot(root) == before


@pytest.mark.parametrize("command", ["check", "list"])
def test_looking_writes_nothing_into_the_notes(built, command):
    before = snapshot(built)
    run(built, command)
    assert snapshot(built) == before


def test_a_named_pipe_is_not_waited_for(built):
    os.mkfifo(built / "pipe.md")
    assert files.Files(built).read("pipe.md") is None
    assert len(listed(built)["cards"]) == 2


def test_a_failed_write_names_the_file_that_was_meant(tmp_path):
    target = tmp_path / "absent" / "deck.apkg"
    with pytest.raises(FileNotFoundError) as failure, replacing(target):
        pass
    assert failure.value.filename == str(target)

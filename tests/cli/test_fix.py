import contextlib
import unicodedata

import pytest

from notes2cards.model.errors import UserError
from notes2cards.model.report import Edit
from notes2cards.model.source import Location
from notes2cards.project.fixing import apply_edits
from notes2cards.project.project import Request
from tests.support.commands import run
from tests.support.notes import write_files
from tests.support.terminal import on_terminal

NOTE = "Déjà vu: $6 \\times 9 = 56$.\n\nAnd $7 \\times 8 = 54$."
FIRST = Edit(Location("a.md", 1, 24, 1, 26), "56", "54")


def test_only_the_edits_agreed_to_are_made(tmp_path):
    write_files(tmp_path, {"a.md": NOTE})
    shown = on_terminal(tmp_path, "check", "--fix", keys="ny", NO_COLOR="1")
    assert "-And $7 \\times 8 = 54$.\r\n+And $7 \\times 8 = 56$." in shown
    assert (tmp_path / "a.md").read_text() == NOTE.replace("54", "56")
    assert "Found 1 error" in shown


def test_without_a_terminal_nothing_changes(tmp_path):
    write_files(tmp_path, {"a.md": NOTE})
    assert "changes nothing" in run(tmp_path, "check", "--fix", status=1).stderr
    assert (tmp_path / "a.md").read_text() == NOTE


@pytest.mark.parametrize(
    ("encoding", "save"),
    [
        ("UTF-8", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        ("UTF-8", lambda text: text.replace("\n", "\r").encode()),
        ("UTF-8", lambda text: unicodedata.normalize("NFD", text).encode()),
        ("utf-8-sig", lambda text: text.encode()),
        ("latin-1", lambda text: text.encode("latin-1")),
        ("utf-16", lambda text: ("\ufeff" + text).encode("utf-16-be")),
    ],
)
def test_no_other_byte_changes(tmp_path, encoding, save):
    write_files(tmp_path, {"a.md": save(NOTE), "notes2cards.toml": f"encoding = '{encoding}'"})
    (tmp_path / "a.md").chmod(0o640)
    with contextlib.chdir(tmp_path):
        apply_edits(Request(), "a.md", [FIRST, Edit(Location("a.md", 3, 19, 3, 21), "54", "{56}")])
    assert (tmp_path / "a.md").read_bytes() == save(
        NOTE.replace("54", "{56}").replace(" 56", " 54")
    )
    assert (tmp_path / "a.md").stat().st_mode & 0o777 == 0o640


def test_a_note_that_changed_meanwhile_is_left_alone(tmp_path):
    write_files(tmp_path, {"a.md": "Now " + NOTE})
    with pytest.raises(UserError, match="changed while"), contextlib.chdir(tmp_path):
        apply_edits(Request(), "a.md", [FIRST])
    assert (tmp_path / "a.md").read_text() == "Now " + NOTE

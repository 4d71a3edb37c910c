"""`notes2cards preview`, without a browser."""

import os
import re
import socket
from pathlib import Path

from notes2cards.preview import server
from notes2cards.preview.watching import _matters
from tests.preview.support import edit, write, write_course
from tests.support.commands import run


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def test_it_serves_only_its_own_and_writes_nothing(preview, tmp_path):
    write(write_course(tmp_path) / "private.png", "not on any card")
    before = snapshot(tmp_path)
    program = preview(tmp_path, "--no-cache")
    [picture] = program.wait_for("Limit")["contents"]["media"].values()
    assert program.get(picture).read().startswith(b"\x89PNG")
    assert program.get("/", Host=f"localhost:{program.port}").status == 200
    for path in ["/algebra/groups.tex", "/media/private.png", "/media/../private.png", "/media/"]:
        assert program.get(path).status == 404
    for path in ["/", "/cards.json", picture]:
        assert program.get(path, Host="localhost.example.invalid").status == 403
    assert re.fullmatch(r"\S+ 5 cards: 1 flagged, 1 skipped\n", program.stop())
    assert program.process.returncode == 0
    assert snapshot(tmp_path) == before


def test_it_follows_new_folders_and_files_outside_the_project(preview, tmp_path):
    notes, preamble = tmp_path / "notes", tmp_path / "macros.tex"
    write(preamble, r"\newcommand{\first}{\alpha}")
    write(tmp_path / "common/more.tex", r"\newcommand{\second}{\gamma}")
    write(notes / "a.tex", r"\begin{definition}[Pair] $\first, \second$ \end{definition}")
    program = preview(notes, "--preamble", preamble)
    program.wait_for("alpha")
    edit(preamble, "alpha", "beta")
    program.wait_for("beta")
    write(
        notes / "notes2cards.toml",
        "allow-folders = ['../common']\npreambles = ['../common/more.tex']",
    )
    program.wait_for("gamma")
    edit(tmp_path / "common/more.tex", "gamma", "delta")
    program.wait_for("delta")
    write(notes / "week 2/deep/b.md", "> [!definition] Ring\n> Two operations.")
    program.wait_for("Ring")
    (notes / "a.tex").write_bytes(b"\xff")
    [problem] = program.wait_for("UTF-8")["problems"]
    assert problem["path"] == "a.tex"
    (notes / "a.tex").unlink()
    assert len(program.wait_for("Ring")["contents"]["cards"]) == 1


def test_it_opens_a_browser_at_the_address_that_it_prints(preview, tmp_path):
    os.mkfifo(tmp_path / "opened")
    (tmp_path / "notes").mkdir()
    program = preview(tmp_path / "notes", browser="""sh -c 'echo "$0" > ../opened' %s""")
    assert (tmp_path / "opened").read_text().strip() == program.address


def test_a_busy_port_is_refused_if_asked_for_and_otherwise_avoided(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run(tmp_path, "preview", "--no-open", "--port", port, status=2)
        assert f"port {port}: another program is using it" in result.stderr
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.serving(None) as started:
            assert started.server_address[0] == "127.0.0.1"
            assert started.server_address[1] != port


def test_what_tools_write_is_not_taken_for_a_save(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    noise = ["main.aux", "main.synctex.gz", ".git/index", "a.md~", "cache/notes2cards/entry"]
    saves = ["main.tex", "figure.pdf", ".gitignore", "week 2", "notes2cards-examples/a.md"]
    assert [name for name in noise + saves if _matters(str(tmp_path / name), tmp_path)] == saves


def test_a_missing_path_is_refused_at_once(tmp_path):
    assert "cannot read nowhere" in run(tmp_path, "preview", "nowhere", status=2).stderr


def test_the_commands_in_the_manual(preview, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/preview.md").read_text(encoding="utf-8")
    commands = [line.split() for line in re.findall(r"^notes2cards (.*?)(?: +#.*)?$", manual, re.M)]
    assert {name for name, *_ in commands} == {"preview", "build"}
    write_course(tmp_path)
    for name, *arguments in commands:
        if name == "preview":
            assert preview(tmp_path, *arguments).wait_for("Group")["contents"]["cards"]
        else:
            assert "Wrote cards.html" in run(tmp_path, name, *arguments).stdout

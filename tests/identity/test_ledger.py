import errno
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from notes2cards.project import saving
from notes2cards.project.ledger import read_ledger
from tests.support.commands import PROGRAM, cards, commit, git, listed, run
from tests.support.history import TEXTS, built_ids, theorem
from tests.support.notes import write_files

ROLLE, CAUCHY, LAGRANGE = theorem("Rolle"), theorem("Cauchy"), theorem("Lagrange")
LEDGER = "notes2cards.lock"


@pytest.fixture
def vault(tmp_path):
    root = write_files(tmp_path / "vault", {"a.md": ROLLE + CAUCHY, "b.md": LAGRANGE})
    write_files(root, {".gitignore": "*.apkg\n"})
    run(root, "build")
    return root


def stamps(root):
    return {key: record.stamp for key, record in read_ledger(root / LEDGER).records.items()}


def edit(root, name, old, new):
    (root / name).write_text((root / name).read_text().replace(old, new))


def test_unchanged_notes_give_the_same_bytes(vault, monkeypatch):
    before = [(vault / name).read_bytes() for name in (LEDGER, "vault.apkg")]
    monkeypatch.setattr("time.time", lambda: 2_000_000_000)
    output = run(vault, "build", "--no-cache").stdout
    assert [(vault / name).read_bytes() for name in (LEDGER, "vault.apkg")] == before
    assert "Commit it" not in output


def test_only_an_edited_card_gets_a_later_stamp(vault):
    ids, before = built_ids(vault), stamps(vault)
    edit(vault, "a.md", "> [!theorem] Rolle", "New prose.\n\n\n> [!theorem] Rolle")
    edit(vault, "a.md", "smooth", "differentiable")
    assert "1 changed" in run(vault, "build").stdout
    later = [key for key, stamp in stamps(vault).items() if stamp > before[key]]
    assert later == [ids["Rolle"]]


def test_the_summary_says_what_happened(vault):
    ids = built_ids(vault)
    write_files(vault, {"a.md": theorem("Spectral"), "b.md": LAGRANGE + CAUCHY})
    output = run(vault, "build").stdout
    assert "1 new, 1 moved, 1 removed" in output
    assert ids["Rolle"] in output
    assert ids["Rolle"] in run(vault, "list", "--removed").stdout


def test_building_one_file_removes_nothing_else(vault):
    (vault / "b.md").unlink()
    run(vault, "build", "a.md")
    assert listed(vault, "a.md")["removed"] == []
    assert len(listed(vault)["removed"]) == 1


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("a.md", "[!theorem] Rolle", "[!theorm] Rolle"),
        ("a.md", "[!theorem] Rolle", "[theorem] Rolle"),
        ("c.tex", "\\end{flashcard}", "\\end{flashcrad}"),
        ("c.tex", "flashcard", "flashcrad"),
        ("c.tex", "\\cloze", "\\clzoe"),
        ("c.tex", "\\cloze[2]", "\\clze[2]"),
        ("c.tex", "\\emph", "\\mbox"),
    ],
)
def test_a_typo_in_the_markup_removes_nothing(vault, name, good, bad):
    card = f"\\begin{{flashcard}}\nRecall that \\cloze{{{TEXTS['spectral']}}}\n\\end{{flashcard}}\n"
    card += "\\begin{definition}\nIn a \\emph{tree}, one path joins two nodes.\n\\end{definition}\n"
    card += "\\begin{flashcard}\nFrom \\cloze[1]{zero} to \\cloze[2]{one}.\n\\end{flashcard}\n"
    before = len(cards(write_files(vault, {"c.tex": card})))
    run(vault, "build")
    edit(vault, name, good, bad)
    run(vault, "build")
    assert len(cards(vault)) <= before
    assert listed(vault)["removed"] == []


@pytest.mark.parametrize(
    "now", ["> [!remark] Rolle", "%% notes2cards: skip %%\n> [!theorem] Rolle"]
)
def test_a_card_that_the_author_declines_is_removed(vault, now):
    edit(vault, "a.md", "> [!theorem] Rolle", now)
    assert len(listed(vault)["removed"]) == 1


def test_a_card_is_removed_though_its_words_are_scattered_in_the_prose(vault):
    words = TEXTS["lagrange"].split()
    filler = "Something quite else is said here at some length. " * 4
    prose = "".join(
        f"{' '.join(words[at : at + 4])} {filler}\n\n" for at in range(0, len(words), 3)
    )
    assert len(listed(write_files(vault, {"b.md": prose}))["removed"]) == 1


def test_a_folder_that_cannot_be_opened_is_reported_and_removes_nothing(vault):
    write_files(vault, {"closed/c.md": theorem("Spectral")})
    run(vault, "build")
    (vault / "closed").chmod(0)
    # Root, which runs the tests in CI, has to give up its right to open any folder.
    humble = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    done = subprocess.run([*humble, *PROGRAM, "build"], cwd=vault, capture_output=True, text=True)
    (vault / "closed").chmod(0o700)
    assert "closed/" in done.stderr
    assert (done.returncode, "Since the last build" in done.stdout) == (0, False)


def test_projects_with_the_same_ids_do_not_share_a_deck(vault, tmp_path):
    shutil.copytree(vault, tmp_path / "copy")
    assert "would overwrite" in run(tmp_path, "build", "vault", "copy", status=2).stderr


def test_an_export_read_beside_its_notes_moves_no_card(vault):
    run(vault, "build", "-o", "out.md")
    assert "moved" not in run(vault, "build", "out.md", ".").stdout


def test_locked_fails_on_a_stale_ledger_and_writes_nothing(vault, tmp_path):
    commit(vault)
    git(tmp_path, "clone", vault, "elsewhere")
    run(tmp_path / "elsewhere", "build", "--locked")
    edit(vault, "a.md", "smooth", "differentiable")
    before = [(vault / name).read_bytes() for name in (LEDGER, "vault.apkg")]
    assert "out of date" in run(vault, "build", "--locked", status=2).stderr
    assert [(vault / name).read_bytes() for name in (LEDGER, "vault.apkg")] == before


@pytest.mark.parametrize("where", ["here", "in a fresh clone"])
def test_a_reverted_edit_gets_a_later_stamp(vault, tmp_path, where):
    rolle = built_ids(vault)["Rolle"]
    commit(vault)
    edit(vault, "a.md", "smooth", "differentiable")
    run(vault, "build")
    edited = stamps(vault)
    if where == "here":
        git(vault, "checkout", ".")
    else:
        commit(vault)
        git(vault, "revert", "--no-edit", "HEAD")
        git(tmp_path, "clone", vault, "clone")
        vault = tmp_path / "clone"
    run(vault, "build")
    assert [key for key, stamp in stamps(vault).items() if stamp > edited[key]] == [rolle]


def test_conflict_markers_are_resolved_with_the_ids_of_both_sides(vault):
    commit(vault)
    ids = {}
    for branch, name, word in (("one", "x.md", "flat"), ("two", "y.md", "regular")):
        git(vault, "checkout", "-b", branch, "main")
        write_files(
            vault,
            {name: theorem(branch, f"{word} " + TEXTS["spectral"][:: 1 if word == "flat" else -1])},
        )
        edit(vault, "a.md", *(("smooth", word) if branch == "one" else ("Rolle", "Rolle's")))
        ids |= built_ids(vault)
        commit(vault)
    git(vault, "-c", "merge.conflictStyle=diff3", "merge", "one", check=False)
    git(vault, "checkout", "--ours", "a.md", check=False)
    assert "<<<<<<<" in (vault / LEDGER).read_text()
    run(vault, "build", "--locked", status=2)
    assert built_ids(vault).items() <= ids.items()
    assert read_ledger(vault / LEDGER).tidy


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda data: b"", "Restore it"),
        (lambda data: data[: len(data) // 2], "Restore it"),
        (lambda data: b"".join(data.splitlines(keepends=True)[:3]), "Restore it"),
        (lambda data: data.replace(b'\n["', b'\n["\xff', 1), "Restore it"),
        (lambda data: data.replace(b"# end", b"stray words\n# end"), "Restore it"),
        (lambda data: data.replace(b"...", b"."), "Restore it"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "Upgrade"),
    ],
)
def test_a_damaged_or_newer_ledger_stops_the_build(vault, spoil, advice):
    spoiled = spoil((vault / LEDGER).read_bytes())
    (vault / LEDGER).write_bytes(spoiled)
    assert advice in run(vault, "build", status=2).stderr
    assert (vault / LEDGER).read_bytes() == spoiled


def test_a_ledger_with_windows_line_ends_is_current(vault):
    saved = (vault / LEDGER).read_bytes().replace(b"\n", b"\r\n")
    (vault / LEDGER).write_bytes(saved)
    run(vault, "build", "--locked")
    assert (vault / LEDGER).read_bytes() == saved


def test_a_read_only_folder_still_builds(vault, tmp_path, monkeypatch):
    def refuse(file):
        raise OSError(errno.EROFS, "Read-only file system")

    # Permissions would not stop root, which runs the tests in CI.
    monkeypatch.setattr(saving, "replacing", refuse)
    edit(vault, "a.md", "smooth", "differentiable")
    decks = [tmp_path / "first.apkg", tmp_path / "second.apkg"]
    for deck in decks:
        assert "ledger cannot be written" in run(vault, "build", "-o", deck).stderr
    assert decks[0].read_bytes() == decks[1].read_bytes()


def test_builds_at_the_same_time_lose_no_card(vault):
    names = [f"n{number}.md" for number in range(3)]
    write_files(vault, {name: theorem(name, f"Only {name} says so.") for name in names})
    builds = [
        subprocess.Popen(
            [*PROGRAM, "build", "--no-check", name], cwd=vault, stdout=subprocess.DEVNULL
        )
        for name in names
    ]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert len(stamps(vault)) == 6


def test_a_label_used_twice_is_reported_with_both_places(tmp_path):
    card = "\\begin{flashcard}[mean]\nThe mean is \\cloze{$%d$}.\n\\end{flashcard}\n"
    result = listed(write_files(tmp_path, {"a.tex": card % 1 + card % 2}))
    (diagnostic,) = result["diagnostics"]
    assert (diagnostic["line"], "a.tex:1" in diagnostic["message"]) == (4, True)
    assert len({card["id"] for card in result["cards"]}) == 2


def test_a_ledger_of_format_1_opens(tmp_path):
    """The notes there were edited and moved after the ledger was written. Never regenerate it."""
    root = shutil.copytree(Path(__file__).parent / "format1", tmp_path / "renamed")
    (root / "ledger.txt").rename(root / LEDGER)
    recorded = read_ledger(root / LEDGER).records
    assert sorted(card["id"] for card in cards(root)) == sorted(recorded)
    assert len(recorded) == 6

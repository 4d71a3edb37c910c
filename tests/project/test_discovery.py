import unicodedata

import pytest

from notes2cards.project.root import find_root
from tests.support.commands import cards, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files

ROLLE = theorem("Rolle")
EXPLICIT = "> [!card] Why?\n> Because.\n"


def paths(folder, *arguments):
    return [card["path"] for card in cards(folder, *arguments)]


@pytest.mark.parametrize(
    ("markers", "root"),
    [
        ([], "a/b"),
        ([".git/HEAD"], "."),
        ([".git/HEAD", "a/.obsidian/app.json"], "a"),
        (["notes2cards.lock", "a/notes2cards.toml"], "a"),
        (["notes2cards.lock", "a/notes2cards.lock"], "a"),
    ],
)
def test_the_root(tmp_path, markers, root):
    write_files(tmp_path, dict.fromkeys([*markers, "a/b/note.md"], ""))
    assert find_root(tmp_path / "a/b") == tmp_path / root


def test_hidden_and_ignored_files_give_no_cards(tmp_path):
    names = ["a.md", ".trash/b.md", "out/c.md", "sub/d.md", "sub/keep.md", "e.txt"]
    write_files(tmp_path, dict.fromkeys(names, ROLLE))
    write_files(tmp_path, {".gitignore": "out/\n!\n", "sub/.gitignore": "*.md\n!keep.md\n"})
    write_files(tmp_path, {"notes2cards.toml": ""})
    assert paths(tmp_path) == ["a.md", "sub/keep.md"]
    assert paths(tmp_path, "out", "sub/d.md") == ["out/c.md", "sub/d.md"]


def test_include_and_exclude_also_hold_for_named_files(tmp_path):
    write_files(tmp_path, dict.fromkeys(["a.md", "term/b.md", "term/old/c.md"], ROLLE))
    write_files(tmp_path, {"notes2cards.toml": 'include = ["term/"]\nexclude = ["old/"]\n'})
    assert paths(tmp_path) == paths(tmp_path, "a.md", "term/b.md", "term/old/c.md") == ["term/b.md"]


def test_a_linked_note_is_read_once_and_a_link_out_of_the_project_never(tmp_path):
    root = write_files(tmp_path / "root", {"b.md": ROLLE})
    write_files(tmp_path, {"private/secret.md": theorem("Cauchy")})
    (root / "a.md").symlink_to("b.md")
    (root / "out.md").symlink_to("../private/secret.md")
    (root / "folder").symlink_to("../private")
    result = listed(root)
    assert [card["path"] for card in result["cards"]] == ["b.md"]
    assert [diagnostic["path"] for diagnostic in result["diagnostics"]] == ["out.md", "folder/"]
    write_files(root, {"notes2cards.toml": 'allow-folders = ["../private"]'})
    assert paths(root) == ["b.md", "folder/secret.md"]


def test_names_as_people_save_them(tmp_path):
    name = "Théorie des groupes/Cours 1.MD"
    composed = write_files(tmp_path / "one/notes", {name: ROLLE})
    decomposed = write_files(tmp_path / "two/notes", {unicodedata.normalize("NFD", name): ROLLE})
    assert cards(decomposed) == cards(composed)
    assert cards(composed)[0]["deck"] == "notes::Théorie des groupes"


def test_folders_give_decks_and_tags(tmp_path):
    note = "# Mean values\n## Over $[a, b]$\n" + ROLLE
    root = write_files(tmp_path / "Maths", {"Real::analysis/Term 1/a.md": note, "b.md": EXPLICIT})
    explicit, derived = cards(root)
    assert (derived["deck"], explicit["deck"]) == ("Maths::Real:analysis", "Maths")
    assert derived["tags"] == [
        "notes2cards::derived",
        "notes2cards::folder::Term_1",
        "notes2cards::section::Mean_values::Over_a_b",
    ]
    assert cards(root, "--deck", "Year 1::Notes")[0]["deck"] == "Year 1::Notes"


def test_a_file_alone_gives_the_cards_that_it_gives_in_the_whole_project(tmp_path):
    files = {"mixed/a.md": ROLLE, "mixed/b.md": EXPLICIT, "plain/c.md": ROLLE}
    root = write_files(tmp_path / "Maths", {**files, "notes2cards.toml": ""})
    whole = cards(root)
    assert [card["deck"] for card in whole] == [
        "Maths::mixed::From notes",
        "Maths::mixed",
        "Maths::plain",
    ]
    assert [card for name in files for card in cards(root, name)] == whole
    assert "derived = false" in run(root, "build").stdout


def test_notes_of_two_projects_keep_a_ledger_each(tmp_path):
    write_files(tmp_path, {"one/a.md": ROLLE, "two/a.md": ROLLE})
    alone = cards(tmp_path, "one") + cards(tmp_path, "two")
    run(tmp_path, "build", "one", "two", "-o", "both.apkg")
    assert cards(tmp_path, "one", "two") == alone
    assert len(list(tmp_path.glob("*/notes2cards.lock"))) == 2


def test_our_own_export_is_read_only_when_named_and_leaves_the_ledger_alone(tmp_path):
    write_files(tmp_path, {"a.md": ROLLE})
    run(tmp_path, "build", "-o", "export.md")
    (card,) = cards(tmp_path)
    ledger = (tmp_path / "notes2cards.lock").read_bytes()
    run(tmp_path, "build", "export.md")
    assert [again["id"] for again in cards(tmp_path, "export.md")] == [card["id"]]
    assert (tmp_path / "notes2cards.lock").read_bytes() == ledger


def test_hidden_files_are_not_notes(tmp_path):
    write_files(tmp_path, {"a.md": theorem("Rolle")})
    (tmp_path / "._a.md").write_bytes(b"\x00\x05\x16\x07\xff")
    (tmp_path / ".#a.tex").symlink_to("nowhere")
    result = listed(tmp_path)
    assert (len(result["cards"]), result["diagnostics"]) == (1, [])


def test_a_name_that_is_not_unicode_is_reported(tmp_path):
    write_files(tmp_path, {"a.md": theorem("Rolle"), "caf\udce9.md": theorem("Cauchy")})
    result = listed(tmp_path)
    assert [d["path"] for d in result["diagnostics"]] == ["caf\ufffd.md"]
    for arguments in (["caf\udce9.md"], ["--deck", "caf\udce9"]):
        assert "not valid UTF-8" in run(tmp_path, "build", *arguments, status=2).stderr


def test_a_card_at_the_very_start_of_a_file_has_the_section_that_it_inherits(tmp_path):
    main = "\\documentclass{book}\\begin{document}\\chapter{Limits}\\input{a}\\end{document}"
    card = "\\begin{theorem}[Squeeze] It converges too.\\end{theorem}"
    (only,) = cards(write_files(tmp_path, {"main.tex": main, "a.tex": card}))
    assert "notes2cards::section::Limits" in only["tags"]

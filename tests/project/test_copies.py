import pytest

from tests.support.commands import cards, listed, run
from tests.support.history import theorem
from tests.support.notes import write_files

NOTE = theorem("Rolle") + theorem("Cauchy")
EDITED_NOTE = NOTE.replace("is smooth", "is differentiable")
STATEMENT = "\\begin{theorem}[Rolle] The derivative vanishes somewhere.\\end{theorem}\n"


def create_document(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"


def list_paths(root, *arguments):
    return sorted({card["path"] for card in cards(root, "--no-check", *arguments)})


@pytest.mark.parametrize(
    "copy",
    [
        "term/a (laptop's conflicted copy 2026-03-01).md",
        "term/a (laptop's conflicted copy 2026-03-01 (1)).md",
        "term/a (In Konflikt stehende Kopie von laptop 2026-03-01).md",
        "term/a (conflicted copy 2026-03-01 093612).md",
        "term/a (Conflicted copy phone 202603010936).md",
        "term/a.sync-conflict-20260301-093612-ABCDEF7.md",
        "term/a_conflict-20260301-093612.md",
        "term/a_REMOTE_4711.md",
        "term/a.md.BACKUP.4711.md",
        "term/a-DESKTOP-4F7K2QX.md",
        "term/a-Student’s MacBook Air.md",
        "term/a 2.md",
        "term/a (1).md",
        "term/a [Conflict].md",
        "term 2/a.md",
        "term (Selective Sync Conflict)/a.md",
    ],
)
def test_a_conflict_copy_gives_a_diagnostic_and_no_card(tmp_path, copy):
    write_files(tmp_path, {"term/a.md": NOTE, copy: EDITED_NOTE, "notes2cards.toml": ""})
    result = listed(tmp_path, "--no-check")
    assert [card["path"] for card in result["cards"]] == ["term/a.md"] * 2
    (diagnostic,) = result["diagnostics"]
    assert diagnostic["path"] == copy and "conflict copy of" in diagnostic["message"]
    assert list_paths(tmp_path, copy) == [copy]
    (tmp_path / "term/a.md").unlink()
    assert list_paths(tmp_path) == [copy]


def test_an_edited_copy_of_a_note_with_one_card_is_recognised(tmp_path):
    note = theorem("Rolle")
    write_files(tmp_path, {"a.md": note, "a 2.md": note.replace("smooth", "differentiable")})
    assert list_paths(tmp_path) == ["a.md"]


@pytest.mark.parametrize("name", ["Lecture 2", "Lecture (1)", "Lecture-PDES", "Lecture (conflict)"])
def test_a_different_note_from_the_same_template_is_read(tmp_path, name):
    template = "".join(f"- [ ] Review step {number} before the exam\n" for number in range(40))
    files = {
        "Lecture.md": f"{template}\n{theorem('Rolle')}",
        f"{name}.md": f"{template}\n{theorem('Cauchy')}",
    }
    assert list_paths(write_files(tmp_path, files)) == sorted(files)


def test_a_file_that_a_document_inputs_is_no_copy(tmp_path):
    main = create_document("\\input{sheet}\\input{sheet 2}")
    write_files(tmp_path, {"main.tex": main, "sheet.tex": STATEMENT, "sheet 2.tex": STATEMENT})
    assert list_paths(tmp_path) == ["sheet 2.tex", "sheet.tex"]


def test_a_copy_of_the_main_file_does_not_take_its_chapters(tmp_path):
    main = create_document("\\input{ch/a}")
    (expected,) = cards(write_files(tmp_path, {"calculus.tex": main, "ch/a.tex": STATEMENT}))
    write_files(tmp_path, {"calculus (conflicted copy 2026-03-01).tex": main})
    assert cards(tmp_path) == [expected]


def test_latexdiff_output_gives_no_card(tmp_path):
    marked = STATEMENT.replace("somewhere", "\\DIFaddbegin \\DIFadd{somewhere}\\DIFaddend ")
    files = {
        "main.tex": create_document(STATEMENT),
        "changes.tex": create_document(STATEMENT, "%DIF LATEXDIFF DIFFERENCE FILE\n"),
        "review/chapter.tex": marked,
    }
    assert list_paths(write_files(tmp_path, files)) == ["main.tex"]
    assert run(tmp_path, "check", "--verbose").stderr.count("output of latexdiff") == 2


def test_a_document_that_only_defines_the_commands_of_latexdiff_is_read(tmp_path):
    preamble = "\\providecommand{\\DIFaddbegin}{} %DIF PREAMBLE\n"
    write_files(tmp_path, {"main.tex": create_document(STATEMENT, preamble)})
    assert list_paths(tmp_path) == ["main.tex"]

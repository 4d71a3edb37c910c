"""A card that is still in its file keeps its id, whatever copies of the file exist."""

import pytest

from tests.support.history import TEXTS, build_ids_by_path, theorem

ROLLE, CAUCHY, LAGRANGE = theorem("Rolle"), theorem("Cauchy"), theorem("Lagrange")
EDITED_ROLLE = ROLLE.replace("smooth", "differentiable")
LABELLED = theorem("Rolle", label="main")
REWRITTEN = theorem("Stationary points", "Between two zeros lies a turning point.", "main")
UNTITLED = f"\\begin{{flashcard}}\nRecall: \\cloze{{{TEXTS['spectral']}}}\n\\end{{flashcard}}\n"


@pytest.mark.parametrize("backup", ["main-old.md", "a.md", "backup/main.md", "Copy of main.md"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(ROLLE, EDITED_ROLLE, id="only card edited"),
        pytest.param(ROLLE + CAUCHY, EDITED_ROLLE + CAUCHY, id="one of two edited"),
        pytest.param(LABELLED + CAUCHY, REWRITTEN + CAUCHY, id="rewritten under its label"),
        pytest.param(ROLLE, LABELLED, id="labelled"),
        pytest.param(ROLLE, theorem("Turning points", TEXTS["rolle"]), id="retitled"),
    ],
)
def test_backup_does_not_take_the_id(tmp_path, backup, before, after):
    old = build_ids_by_path(tmp_path, {"main.md": before})
    new = build_ids_by_path(tmp_path, {"main.md": after, backup: before})
    assert new["main.md"] == old["main.md"]
    assert set(new[backup]).isdisjoint(old["main.md"])


def test_several_latex_backups_do_not_take_the_id(tmp_path):
    old = build_ids_by_path(tmp_path, {"main.tex": UNTITLED})
    backups = {"main-old.tex": UNTITLED, "before-exam.tex": UNTITLED}
    edited = {"main.tex": UNTITLED.replace("made of", "consisting of")}
    assert build_ids_by_path(tmp_path, backups | edited)["main.tex"] == old["main.tex"]


def test_only_card_is_rewritten_beside_a_named_backup(tmp_path):
    old = build_ids_by_path(tmp_path, {"main.md": LABELLED})
    new = build_ids_by_path(tmp_path, {"main.md": REWRITTEN, "main-old.md": LABELLED})
    assert new["main.md"] == old["main.md"]


def test_building_only_the_backup_does_not_give_it_the_id(tmp_path):
    old = build_ids_by_path(tmp_path, {"main.md": ROLLE})
    files = {"main.md": EDITED_ROLLE, "main-old.md": ROLLE}
    assert build_ids_by_path(tmp_path, files, "main-old.md")["main-old.md"] != old["main.md"]
    assert build_ids_by_path(tmp_path, files)["main.md"] == old["main.md"]


@pytest.mark.parametrize("is_deleted_first", [False, True])
def test_restoring_from_a_backup_keeps_the_original_id(tmp_path, is_deleted_first):
    old = build_ids_by_path(tmp_path, {"main.md": ROLLE})
    build_ids_by_path(tmp_path, {"main.md": ROLLE, "main-old.md": ROLLE})
    build_ids_by_path(tmp_path, {"main.md": EDITED_ROLLE, "main-old.md": ROLLE})
    if is_deleted_first:
        build_ids_by_path(tmp_path, {"main.md": EDITED_ROLLE})
    assert build_ids_by_path(tmp_path, {"main.md": ROLLE}) == old


def test_overwriting_a_backup_keeps_the_ids_of_both_files(tmp_path):
    first = build_ids_by_path(tmp_path, {"main.md": EDITED_ROLLE, "main-old.md": ROLLE})
    files = {"main.md": EDITED_ROLLE.replace("them", "both"), "main-old.md": EDITED_ROLLE}
    assert build_ids_by_path(tmp_path, files)["main.md"] == first["main.md"]


def test_moved_card_goes_to_the_file_that_is_no_backup(tmp_path):
    _, cauchy = build_ids_by_path(tmp_path, {"main.md": ROLLE + CAUCHY})["main.md"]
    files = {"a.md": ROLLE + CAUCHY, "main.md": ROLLE, "sequences.md": CAUCHY}
    assert build_ids_by_path(tmp_path, files)["sequences.md"] == [cauchy]


def test_renamed_and_edited_file_keeps_its_ids_beside_a_backup(tmp_path):
    old = build_ids_by_path(tmp_path, {"main.md": ROLLE + CAUCHY + LAGRANGE})
    files = {"main-old.md": ROLLE + CAUCHY + LAGRANGE, "work.md": EDITED_ROLLE + CAUCHY + LAGRANGE}
    assert build_ids_by_path(tmp_path, files)["work.md"] == old["main.md"]


@pytest.mark.parametrize("archive", ["week2.md", "week1-2025.md", "archive/week1.md"])
def test_archived_file_keeps_its_ids_when_another_takes_its_name(tmp_path, archive):
    old = build_ids_by_path(tmp_path, {"week1.md": LABELLED + CAUCHY})
    files = {archive: LABELLED + CAUCHY, "week1.md": theorem("Lagrange", label="main")}
    assert build_ids_by_path(tmp_path, files)[archive] == old["week1.md"]


def test_swapped_files_keep_their_cards(tmp_path):
    first, second = (f"> [!card] Mean?\n> ${mean}$\n" for mean in ("np", "1/p"))
    old = build_ids_by_path(tmp_path, {"a.md": first, "b.md": second})
    new = build_ids_by_path(tmp_path, {"a.md": second, "b.md": first})
    assert (new["a.md"], new["b.md"]) == (old["b.md"], old["a.md"])

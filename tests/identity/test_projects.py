"""Projects that share a name, a template or a ledger do not overwrite each other's cards."""

import errno
import shutil

import pytest

from notes2cards.project import saving
from tests.support.anki_collection import open_anki
from tests.support.commands import commit, git, listed, run
from tests.support.history import build_ids_by_path, theorem
from tests.support.notes import write_files

LEDGER = "notes2cards.lock"
GROUPS = "> [!definition] Kernel\n> The elements that a homomorphism sends to the unit.\n^d1\n\n"
DENSITY = "> [!definition] Kernel\n> A density, up to a factor that is free of $x$.\n^d1\n\n"
PLACEHOLDER = "> [!definition] Kernel\n> Write your first definition here.\n^d1\n\n"
OTHERS = theorem("Rolle") + theorem("Cauchy")


@pytest.fixture
def use_machine(tmp_path, monkeypatch):
    return lambda name: monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / f"state-{name}"))


def build_ids(root, text):
    return build_ids_by_path(root, {"week1.md": text})["week1.md"]


def clone_repository(source, target):
    git(source, "clone", source, target)
    return target


@pytest.mark.parametrize("label", ["^d1", ""])
@pytest.mark.parametrize("machine", ["laptop", "desktop"])
def test_namesakes_have_different_ids(tmp_path, use_machine, machine, label):
    use_machine("laptop")
    algebra = build_ids(tmp_path / "algebra/notes", GROUPS.replace("^d1", label))
    use_machine(machine)
    assert build_ids(tmp_path / "statistics/notes", DENSITY.replace("^d1", label)) != algebra


@pytest.mark.parametrize("common", ["", OTHERS])
def test_new_project_at_an_archived_path_leaves_the_archive_alone(tmp_path, common):
    root = tmp_path / "notes"
    kernel = build_ids(root, GROUPS + common)[0]
    archive = root.rename(tmp_path / "notes-2025")
    assert kernel not in build_ids(root, DENSITY + common)
    assert listed(root)["removed"] == []
    with open_anki(archive / "notes.apkg") as anki:
        anki.review(kernel)
        anki.import_package(root / "notes.apkg")
        assert "homomorphism" in anki.note(kernel).back


def test_new_course_under_an_old_ledger_inherits_no_id(tmp_path):
    old = build_ids(tmp_path, GROUPS + OTHERS)
    assert set(old).isdisjoint(build_ids(tmp_path, DENSITY + theorem("Lagrange")))


@pytest.mark.parametrize("has_ledger", [False, True])
@pytest.mark.parametrize("machine", ["laptop", "desktop"])
def test_clones_of_a_template_have_different_ids(tmp_path, use_machine, machine, has_ledger):
    template = write_files(tmp_path / "template", {"week1.md": PLACEHOLDER})
    if has_ledger:
        build_ids(template, PLACEHOLDER)
    commit(template)
    use_machine("laptop")
    algebra = build_ids(clone_repository(template, tmp_path / "algebra/notes"), GROUPS)
    use_machine(machine)
    assert build_ids(clone_repository(template, tmp_path / "statistics/notes"), DENSITY) != algebra


@pytest.mark.parametrize("has_ledger", [False, True])
def test_second_clone_does_not_restore_the_placeholder_of_a_template(tmp_path, has_ledger):
    template = write_files(tmp_path / "template", {"week1.md": PLACEHOLDER + OTHERS})
    if has_ledger:
        build_ids(template, PLACEHOLDER + OTHERS)
    commit(template)
    algebra, statistics = (clone_repository(template, tmp_path / f"{n}/notes") for n in "ab")
    kernel = build_ids(algebra, PLACEHOLDER + OTHERS)[0]
    assert build_ids(algebra, GROUPS + OTHERS)[0] == kernel
    assert kernel not in build_ids(statistics, PLACEHOLDER + OTHERS)
    assert kernel not in build_ids(statistics, DENSITY + OTHERS)


@pytest.mark.parametrize("is_in_git", [False, True])
@pytest.mark.parametrize("is_built_first", [False, True])
@pytest.mark.parametrize("target", ["2025/statistics", "2026/notes"])
def test_copy_with_a_ledger_leaves_the_original_alone(tmp_path, target, is_built_first, is_in_git):
    original = tmp_path / "2025/notes"
    kernel, rolle, _ = build_ids(original, GROUPS + OTHERS)
    if is_in_git:
        commit(original)
    copy = shutil.copytree(original, tmp_path / target)
    if is_built_first:
        assert str(original) in run(copy, "build").stderr
        assert str(original) not in run(copy, "build").stderr
    assert kernel not in build_ids(copy, DENSITY + OTHERS)
    assert build_ids(copy, DENSITY + theorem("Rolle"))[1] == rolle
    assert listed(copy)["removed"] == []
    assert build_ids(original, PLACEHOLDER + OTHERS)[0] == kernel


def test_copy_that_changes_a_formula_answer_gets_a_new_id(tmp_path):
    note = "> [!card] What is the mean of this distribution?\n> $%s$\n\n" + OTHERS
    mean = build_ids(tmp_path / "poisson", note % "\\lambda")[0]
    copy = shutil.copytree(tmp_path / "poisson", tmp_path / "exponential")
    assert mean not in build_ids(copy, note % "1/\\lambda")


@pytest.mark.parametrize("paths", [(), ("week1.md",)])
def test_rewritten_copy_on_another_machine_inherits_nothing(tmp_path, use_machine, paths):
    old = build_ids_by_path(tmp_path / "a/notes", {"week1.md": GROUPS, "week2.md": OTHERS})
    copy = shutil.copytree(tmp_path / "a/notes", tmp_path / "b/notes")
    use_machine("desktop")
    files = {"week1.md": DENSITY, "week2.md": theorem("Lagrange")}
    assert build_ids_by_path(copy, files, *paths)["week1.md"] != old["week1.md"]
    assert listed(copy)["removed"] == []


def test_original_keeps_a_rewritten_card_after_its_copy_was_built(tmp_path):
    old = build_ids(tmp_path / "notes", GROUPS)
    copy = shutil.copytree(tmp_path / "notes", tmp_path / "backup")
    run(copy, "build")
    assert build_ids(tmp_path / "notes", DENSITY) == old
    assert build_ids(copy, GROUPS) != old


def test_copy_replaces_an_original_whose_ledger_is_deleted(tmp_path):
    old = build_ids(tmp_path / "old", GROUPS + OTHERS + theorem("Lagrange"))
    copy = shutil.copytree(tmp_path / "old", tmp_path / "new")
    (tmp_path / "old" / LEDGER).unlink()
    assert build_ids(copy, DENSITY + OTHERS) == old[:3]
    assert listed(copy)["removed"] == old[3:]


def test_copy_whose_ledger_is_deleted_shares_no_card(tmp_path):
    old = build_ids(tmp_path / "algebra", OTHERS)
    copy = shutil.copytree(tmp_path / "algebra", tmp_path / "analysis")
    run(copy, "build")
    (copy / LEDGER).unlink()
    assert set(old).isdisjoint(build_ids(copy, OTHERS))


def test_renamed_project_keeps_a_rewritten_card(tmp_path):
    old = build_ids(tmp_path / "old", GROUPS)
    renamed = (tmp_path / "old").rename(tmp_path / "new")
    assert build_ids(renamed, DENSITY) == old
    assert build_ids(renamed, PLACEHOLDER) == old


@pytest.mark.parametrize("machine", ["laptop", "desktop"])
@pytest.mark.parametrize("command", [("clone", ".", "../second"), ("worktree", "add", "../second")])
def test_second_checkout_is_the_same_project(tmp_path, use_machine, machine, command):
    use_machine("laptop")
    old = build_ids(tmp_path / "notes", GROUPS + OTHERS + theorem("Lagrange"))
    commit(tmp_path / "notes")
    git(tmp_path / "notes", *command)
    use_machine(machine)
    assert build_ids(tmp_path / "second", DENSITY + OTHERS) == old[:3]
    assert listed(tmp_path / "second")["removed"] == old[3:]


def test_first_ids_do_not_depend_on_the_machine(tmp_path, use_machine):
    build_ids(tmp_path / "algebra/notes", GROUPS)
    beside_namesake = build_ids(tmp_path / "statistics/notes", DENSITY + OTHERS)
    use_machine("desktop")
    assert build_ids(tmp_path / "desktop/notes", DENSITY + OTHERS) == beside_namesake


def test_damaged_ledger_of_a_namesake_stops_nothing(tmp_path):
    algebra = build_ids(tmp_path / "algebra/notes", GROUPS)
    (tmp_path / "algebra/notes" / LEDGER).write_text("[")
    assert build_ids(tmp_path / "statistics/notes", DENSITY) != algebra


def test_lost_ledger_is_restored_with_edited_and_moved_cards(tmp_path):
    old = build_ids(tmp_path, GROUPS + OTHERS + theorem("Lagrange"))
    edited = OTHERS.replace("smooth", "differentiable")
    build_ids_by_path(tmp_path, {"week2.md": GROUPS + edited + theorem("Lagrange")})
    (tmp_path / LEDGER).unlink()
    assert build_ids_by_path(tmp_path, {"week2.md": DENSITY + edited}) == {"week2.md": old[:3]}
    assert listed(tmp_path)["removed"] == []


def test_unedited_cards_keep_their_ids_without_ledger_and_state(tmp_path, use_machine):
    old = build_ids(tmp_path, GROUPS + OTHERS)
    (tmp_path / LEDGER).unlink()
    use_machine("desktop")
    assert build_ids(tmp_path, GROUPS + OTHERS) == old


@pytest.mark.parametrize("has_ledger", [False, True])
def test_read_only_project_follows_edits(tmp_path, monkeypatch, has_ledger):
    def refuse_write(file):
        raise OSError(errno.EROFS, "Read-only file system")

    if has_ledger:
        build_ids(tmp_path, OTHERS)
    monkeypatch.setattr(saving, "replacing", refuse_write)
    old = build_ids(tmp_path, GROUPS + OTHERS)
    assert build_ids(tmp_path, DENSITY + OTHERS.replace("smooth", "regular")) == old

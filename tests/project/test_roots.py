import pytest

from notes2cards.project.root import find_root
from tests.support.commands import cards, checked, run
from tests.support.history import built_ids, theorem
from tests.support.notes import write_files

LEDGER, SETTINGS, GIT, VAULT = "notes2cards.lock", "notes2cards.toml", ".git/HEAD", ".obsidian/x"


@pytest.mark.parametrize(
    ("outer_markers", "inner_marker", "expected"),
    [
        ([LEDGER], GIT, "course"),
        ([LEDGER], SETTINGS, "course"),
        ([LEDGER], VAULT, "course"),
        ([LEDGER, GIT], SETTINGS, "course"),
        ([LEDGER, GIT], VAULT, "."),
        ([LEDGER, SETTINGS], VAULT, "."),
        ([LEDGER], "other", "."),
    ],
)
def test_a_ledger_above_does_not_override_a_project(
    tmp_path, outer_markers, inner_marker, expected
):
    write_files(tmp_path, dict.fromkeys([*outer_markers, f"course/{inner_marker}"], ""))
    assert find_root(tmp_path / "course/chapter") == tmp_path / expected


def test_a_course_built_under_a_parent_keeps_its_ids_and_obeys_its_own_settings(tmp_path):
    notes = {"course/a.md": theorem("Rolle"), "course/private/b.md": theorem("Cauchy")}
    ids = built_ids(write_files(tmp_path, notes))
    course = write_files(tmp_path / "course", {SETTINGS: "deck = 'Own'\nexclude = ['private/']"})
    assert built_ids(course) == {"Rolle": ids["Rolle"]}
    assert cards(course)[0]["deck"] == "Own"
    (tmp_path / LEDGER).unlink()
    assert built_ids(course) == {"Rolle": ids["Rolle"]}


def test_a_course_keeps_its_share_of_the_baseline_above_it(tmp_path):
    write_files(tmp_path, {"course/a.md": "$6 \\times 9 = 56$", "a.md": "$7 \\times 8 = 54$"})
    run(tmp_path, "check", "--write-baseline")
    course = write_files(tmp_path / "course", {SETTINGS: ""})
    write_files(course, {"a.md": "$6 \\times 9 = 56$\n\n$7 \\times 8 = 54$"})
    assert [finding["line"] for finding in checked(course)["findings"]] == [3]

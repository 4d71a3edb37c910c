"""The first build after 0.1.0. `stored_0_1_0` holds notes, and what 0.1.0 wrote for them."""

import shutil
from pathlib import Path

import pytest

from notes2cards.project.shipped import _state_file
from tests.support.anki_delivery import format_question

STORED = Path(__file__).with_name("stored_0_1_0")
PATH = "analysis/limits.md"


@pytest.fixture(params=["with state", "without state"])
def stored(request, delivery):
    shutil.copytree(STORED / "notes", delivery.root, dirs_exist_ok=True)
    shutil.copy(STORED / "ledger.txt", delivery.root / "notes2cards.lock")
    if request.param == "with state":
        _state_file(delivery.root).parent.mkdir(parents=True)
        shutil.copy(STORED / "state.bin", _state_file(delivery.root))
    delivery.anki.import_package(shutil.copy(STORED / "package.bin", delivery.package))
    delivery.mark_all_notes()
    return delivery


@pytest.mark.parametrize("differences", [(), ("messages",), ("html", "messages")])
@pytest.mark.parametrize("renames", [False, True])
def test_an_upgrade_keeps_the_users_tags(stored, upgrade, differences, renames):
    upgrade(*differences)
    if renames:
        stored.replace_text(PATH, "# Sequences", "# Convergence")
        (stored.root / "analysis/lecture1.md").rename(stored.root / "analysis/lecture01.md")
    stored.replace_text("analysis/lecture2.md", "Topic", "Subject")
    stored.build_and_import("--no-cache")
    stored.build_and_import("--no-cache")
    assert stored.get_overwritten_ids() == {stored.get_note("lecture 2").guid}
    assert len(stored.anki.notes()) == 7


@pytest.mark.parametrize(
    ("front", "old", "new"),
    [
        ("Squeeze", "any tolerance", "each tolerance"),
        ("Squeeze", "*so does*", "so does"),
        ("Powers", "x^{2}y", "x^{2y}"),
        ("seven", "54$", "54$ %% notes2cards: ignore %%"),
    ],
)
def test_an_edit_that_the_fingerprint_omits_arrives_with_the_upgrade(stored, front, old, new):
    stored.replace_text(PATH, old, new)
    stored.build_and_import()
    assert stored.get_overwritten_ids() == {stored.get_note(front).guid}


def test_a_new_flag_arrives_with_the_upgrade(stored, monkeypatch):
    from notes2cards.check import driver
    from notes2cards.model.findings import CheckResult, Finding

    def flag_first_block(document, **options):
        finding = Finding("false-arithmetic", "error", document.children[0].span, "it is wrong")
        return CheckResult((finding,))

    monkeypatch.setattr(driver, "check_document", flag_first_block)
    stored.build_and_import("--no-cache", "analysis/lecture2.md")
    assert "It is wrong" in stored.get_note("lecture 2").fields["Warning"]


def test_an_edit_that_cannot_be_told_from_a_rename_is_reported_and_can_be_resent(stored):
    stored.replace_text(PATH, "# Sequences", "# Convergence")
    stored.replace_text(PATH, "any tolerance", "each tolerance")
    assert f"{PATH}:3 Squeeze" in stored.build_and_import()
    stored.build_and_import("--resend")
    assert "each tolerance" in stored.get_note("Squeeze").back


def test_locked_accepts_the_ledger_and_leaves_it(stored, upgrade):
    upgrade("messages")
    stored.build_and_import("--locked", "--no-cache")
    assert (stored.root / "notes2cards.lock").read_bytes() == (STORED / "ledger.txt").read_bytes()
    assert stored.get_overwritten_ids() == set()


def test_checking_out_the_unmigrated_ledger_keeps_the_users_tags(stored):
    stored.build()
    shutil.copy(STORED / "ledger.txt", stored.root / "notes2cards.lock")
    stored.build_and_import()
    assert stored.get_overwritten_ids() == set()


def test_a_later_card_does_not_precede_the_imported_ones(stored):
    stored.write({"analysis/series.md": format_question("What is a series?")})
    stored.build_and_import("analysis/series.md")
    assert stored.anki.notes()[-1] == stored.get_note("series")


def test_sync_reorders_the_imported_cards_except_one_that_the_user_repositioned(stored):
    moved = stored.get_note("Powers")
    stored.col.sched.reposition_new_cards([moved.card_id], 1, 1, False, False)
    stored.clock_offset = 0
    stored.sync()
    expected = [moved.guid, *(key for key in stored.list_ids() if key != moved.guid)]
    assert [note.guid for note in stored.anki.notes()] == expected
    assert expected.index(stored.get_note("lecture 2").guid) == 2

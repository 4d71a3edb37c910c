"""An import skips a correction that was built before the user tagged its card."""

import pytest

from tests.support.anki_delivery import format_question
from tests.support.commands import commit, git, run

NOTE = format_question("First?", "The old answer.") + format_question("Second?", "Another one.")


@pytest.fixture
def skipped(delivery):
    """The first card was corrected and built, then every card was tagged."""
    delivery.write({"a.md": NOTE})
    assert "pending" not in delivery.build_and_import()
    delivery.replace_text("a.md", "old answer", "new answer")
    delivery.build()
    delivery.mark_all_notes()
    return delivery


def find_listed_ids(delivery, output):
    searches = [line for line in output.splitlines() if "Key:re:" in line]
    return [delivery.col.get_note(i).guid for s in searches for i in delivery.col.find_notes(s)]


def test_the_build_of_a_correction_says_to_import_it_first(delivery):
    delivery.write({"a.md": NOTE})
    assert "Import before" not in delivery.build()
    delivery.replace_text("a.md", "old answer", "new answer")
    assert "Import before you edit or tag" in delivery.build()


def test_each_later_build_names_the_correction_and_how_to_deliver_it(skipped):
    for _ in range(2):
        output = skipped.build_and_import()
        assert "1 earlier correction may be pending" in output
        assert "a.md:1 First?" in output
        assert "`notes2cards sync`" in output and "`notes2cards build --resend`" in output
        assert find_listed_ids(skipped, output) == [skipped.get_note("First").guid]


def test_resend_delivers_it_and_leaves_the_other_cards(skipped):
    skipped.build_and_import("--resend")
    note = skipped.get_note("First")
    assert "new answer" in note.back
    assert skipped.get_overwritten_ids() == {note.guid}


def test_sync_delivers_it_with_the_tags_and_ends_the_notice(skipped):
    skipped.sync()
    assert "new answer" in skipped.get_note("First").back
    assert "pending" not in skipped.build_and_import("--resend")
    assert skipped.get_overwritten_ids() == set()


def test_a_dry_run_or_a_sync_of_another_file_keeps_the_notice(skipped):
    skipped.write({"b.md": format_question("Third?")})
    skipped.sync("--dry-run")
    skipped.sync("b.md")
    assert "1 earlier correction" in skipped.build()


def test_a_later_correction_does_not_hide_it(skipped):
    skipped.replace_text("a.md", "Another one.", "Yet another one.")
    assert find_listed_ids(skipped, skipped.build()) == [skipped.get_note("First").guid]


def test_the_notice_expires_a_week_after_a_package_first_showed_it(skipped):
    assert "pending" not in run(skipped.root, "build", "-o", "../cards.json").output
    for day_count, is_listed in [(60, True), (6, True), (2, False)]:
        skipped.clock_offset += day_count * 86_400
        assert ("pending" in skipped.build()) == is_listed


@pytest.mark.parametrize("uses_git", [True, False])
def test_a_correction_from_another_machine_is_pending_at_once(delivery, tmp_path, uses_git):
    delivery.write({"a.md": NOTE})
    delivery.build_and_import()
    other = tmp_path / "other"
    other.mkdir()
    if uses_git:
        commit(delivery.root)
        git(other, "clone", delivery.root, ".")
    ledger = (delivery.root / "notes2cards.lock").read_bytes()
    (other / "notes2cards.lock").write_bytes(ledger)
    (other / "a.md").write_text(NOTE.replace("old answer", "new answer"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path / "other-state"))
        run(other, "build", "-o", "../other.apkg")
    if uses_git:
        commit(other)
        git(delivery.root, "pull", other, "main")
    else:
        delivery.write({name: (other / name).read_bytes() for name in ("a.md", "notes2cards.lock")})
    assert find_listed_ids(delivery, delivery.build()) == [delivery.get_note("First").guid]

import itertools
import shutil
import socket

import pytest

from notes2cards.writers import note_type
from tests.support.anki_collection import open_anki
from tests.support.anki_connect import DESIGNS, serving
from tests.support.commands import cards, commit, git, run
from tests.support.history import TEXTS, theorem
from tests.support.notes import FIXTURES, write_files

ROLLE, CAUCHY, LAGRANGE = theorem("Rolle"), theorem("Cauchy"), theorem("Lagrange")
EDITED_ROLLE = theorem("Rolle", TEXTS["rolle"].replace("smooth", "differentiable"))


class Student:
    """A vault that has been synced once, with every card reviewed."""

    def __init__(self, root, connect):
        self.root, self.connect, self.anki, self.col = root, connect, connect.anki, connect.col
        settings = f"[sync]\naddress = '{connect.address}'\n"
        self.write(
            {"notes2cards.toml": settings, "real/a.md": ROLLE + CAUCHY, "real/b.md": LAGRANGE}
        )
        self.sync()
        self.ids = {card["title"]: card["id"] for card in cards(root)}
        for card_id in self.ids.values():
            self.anki.review(card_id)

    def write(self, files):
        write_files(self.root, files)

    def sync(self, *options, **expected):
        return run(self.root, "sync", *options, **expected).output

    def build_and_import(self):
        run(self.root, "build", "-o", "../deck.apkg")
        self.anki.import_package(self.root.parent / "deck.apkg")

    def note(self, title):
        return self.anki.note(self.ids[title])

    def tag(self, title, tags):
        self.col.tags.bulk_add([self.col.get_card(self.note(title).card_id).nid], tags)

    def suspended(self):
        return [note.guid for note in self.anki.notes() if note.suspended]


@pytest.fixture(params=DESIGNS)
def student(request, tmp_path):
    with open_anki() as anki, serving(anki, request.param) as connect:
        yield Student(tmp_path / "Maths", connect)


def test_new_cards_get_their_guid_and_deck_and_a_second_sync_changes_nothing(student):
    before = student.anki.notes()
    assert {(n.guid, n.deck) for n in before} == {(i, "Maths::real") for i in student.ids.values()}
    assert "Synced: 3 unchanged." in student.sync()
    assert student.anki.notes() == before


def test_an_update_keeps_reviews_and_the_users_tags_also_through_a_later_import(student):
    student.write({"real/a.md": "---\ntags: [exam]\n---\n# Old\n" + ROLLE + CAUCHY})
    student.sync()
    student.tag("Rolle", "leech exam::hard")
    student.write({"real/a.md": "# New\n" + EDITED_ROLLE + CAUCHY})
    student.sync()
    student.build_and_import()
    note = student.note("Rolle")
    assert ("differentiable" in note.back, note.reviews, len(student.anki.notes())) == (True, 1, 3)
    assert note.tags == ["exam::hard", "leech", "notes2cards::derived", "notes2cards::section::New"]


def test_an_import_right_after_a_sync_still_updates(student):
    student.write({"real/a.md": "# Tagged\n" + ROLLE + CAUCHY})
    student.sync()
    student.write({"real/a.md": EDITED_ROLLE + CAUCHY + theorem("Spectral")})
    student.build_and_import()
    assert "differentiable" in student.note("Rolle").back
    # The package leaves the card that only lost its heading.
    assert "Synced: 1 updated, 3 unchanged." in student.sync()


def test_a_moved_card_changes_deck_unless_the_user_refiled_it(student):
    student.col.set_deck([student.note("Cauchy").card_id], student.col.decks.id("Maths::Hard"))
    (student.root / "real").rename(student.root / "analysis")
    student.build_and_import()
    student.sync()
    assert (student.note("Rolle").deck, student.note("Cauchy").deck) == (
        "Maths::analysis",
        "Maths::Hard",
    )
    student.root = student.root.rename(student.root.with_name("Degree"))
    student.sync()
    assert (student.note("Rolle").deck, student.note("Rolle").reviews) == ("Degree::analysis", 1)


def test_a_removed_card_is_suspended_until_it_comes_back(student):
    student.col.sched.suspend_cards([student.note("Cauchy").card_id])
    student.write({"real/a.md": ""})
    run(student.root, "build", "-o", "../deck.apkg")
    student.sync()
    assert student.note("Rolle").suspended
    assert "notes2cards::removed" in student.note("Rolle").tags
    student.write({"real/a.md": ROLLE + CAUCHY})
    student.sync()
    assert student.suspended() == [student.ids["Cauchy"]]
    assert (student.note("Rolle").tags, student.note("Rolle").reviews) == (
        ["notes2cards::derived"],
        1,
    )


def test_a_card_that_an_import_brought_back_is_unsuspended_too(student):
    student.write({"real/a.md": CAUCHY})
    student.sync()
    student.write({"real/a.md": EDITED_ROLLE + CAUCHY})
    student.build_and_import()
    assert "notes2cards::suspended" not in student.note("Rolle").tags
    student.sync()
    assert student.suspended() == []


def test_a_removed_card_that_the_user_unsuspends_stays_so(student):
    student.write({"real/a.md": CAUCHY})
    student.sync()
    student.col.sched.unsuspend_cards([student.note("Rolle").card_id])
    student.sync()
    assert student.suspended() == []


def test_a_typo_a_stale_checkout_or_one_file_suspends_nothing(student):
    commit(student.root)
    student.write({"real/c.md": theorem("Spectral")})
    student.sync()
    commit(student.root)
    git(student.root, "checkout", "HEAD~1")
    student.sync()
    student.write({"real/a.md": ROLLE.replace("theorem", "thoerem") + CAUCHY})
    student.sync()
    (student.root / "real/b.md").unlink()
    student.sync("real/a.md")
    assert (student.suspended(), len(student.anki.notes())) == ([], 4)


def test_above_twenty_it_asks_first(student):
    student.write({"many.md": "".join(theorem(f"Sum {n}", f"It is ${n}$.") for n in range(21))})
    student.sync()
    (student.root / "many.md").unlink()
    output = student.sync()
    assert "Suspend 21 cards?" in output
    assert student.suspended() == []
    search = next(line for line in output.splitlines() if "Key:" in line)
    assert len(student.col.find_notes(search)) == 21
    student.sync("--yes")
    assert len(student.suspended()) == 21


def test_other_projects_and_the_users_copies_are_left_alone(student, tmp_path):
    other = write_files(tmp_path / "Other", {"real/a.md": ROLLE})
    run(other, "build")
    student.anki.import_package(other / "Other.apkg")
    original = student.col.get_card(student.note("Rolle").card_id).note()
    copy = student.col.new_note(original.note_type())
    copy.fields = original.fields
    student.col.add_note(copy, 1)
    foreign = [note for note in student.anki.notes() if note.guid not in student.ids.values()]
    student.write({"real/a.md": ""})
    student.sync()
    assert [student.anki.note(note.guid) for note in foreign] == foreign


def test_a_dry_run_shows_the_plan_and_changes_nothing(student):
    before = student.anki.notes(), (student.root / "notes2cards.lock").read_bytes()
    student.write({"real/a.md": EDITED_ROLLE + theorem("Spectral")})
    output = student.sync("--dry-run")
    assert "1 added, 1 updated, 1 suspended, 1 unchanged" in output
    assert "update     real/a.md:1 Rolle" in output
    assert (student.anki.notes(), (student.root / "notes2cards.lock").read_bytes()) == before


@pytest.mark.parametrize("sees_files", [True, False])
def test_pictures_reach_anki_with_new_and_with_updated_cards(student, sees_files):
    student.connect.sees_files = sees_files
    shutil.copy(FIXTURES / "course/figures/posterior.png", student.root)
    shutil.copy(FIXTURES / "vault/attachments/tangent.svg", student.root)
    updated = theorem("Rolle", TEXTS["rolle"] + " ![[tangent.svg]]")
    student.write({"real/a.md": updated + theorem("Shape", "See ![[posterior.png]]")})
    student.sync()
    report = student.col.media.check()
    assert (report.missing, report.unused, len(list(student.anki.media.iterdir()))) == ([], [], 2)


def test_a_sync_that_is_cut_off_anywhere_is_finished_by_the_next(student):
    student.write({"real/b.md": ""})
    student.sync()
    student.write({"real/a.md": LAGRANGE + theorem("Spectral"), "new/c.md": "# S\n" + EDITED_ROLLE})
    for allowed in itertools.count():
        budget = iter(range(allowed))

        def cut_off(action, budget=budget):
            if next(budget, None) is None:
                raise ConnectionError

        student.connect.before = cut_off
        if run(student.root, "sync", status=None).exit_code == 0:
            break
    student.connect.before = lambda action: None
    assert "Synced: 3 unchanged." in student.sync()
    assert (student.suspended(), len(student.anki.notes())) == ([student.ids["Cauchy"]], 4)
    student.write({"real/b.md": CAUCHY})
    student.sync()
    assert (student.suspended(), student.note("Rolle").deck) == ([], "Maths::new")


def test_an_update_that_anki_passes_over_is_noticed(student):
    student.connect.open_in_editor = {student.ids["Rolle"]}
    student.write({"real/a.md": EDITED_ROLLE + CAUCHY})
    assert "Close Anki's Browse" in student.sync(status=2)


def test_the_users_styling_stands_until_an_upgrade_brings_a_new_look(student, monkeypatch):
    student.connect.restyle({"name": note_type.NOTE_TYPE_NAME, "css": ".mine {}"})
    student.write({"real/c.md": theorem("Spectral")})
    student.sync()
    assert student.note("Rolle").css == ".mine {}"
    monkeypatch.setattr(note_type, "STYLE_STAMP", note_type.STYLE_STAMP + 1)
    student.sync()
    assert student.note("Rolle").css == note_type.style_sheet()


def test_the_api_key(student, monkeypatch):
    student.connect.key = "secret"
    student.write({"real/a.md": EDITED_ROLLE + CAUCHY})
    assert "api-key" in student.sync(status=2)
    monkeypatch.setenv("NOTES2CARDS_API_KEY", "secret")
    assert "1 updated" in student.sync()


def test_without_anki_the_message_says_how_to_set_it_up(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        settings = f"[sync]\naddress = '127.0.0.1:{silent.getsockname()[1]}'"
        write_files(tmp_path, {"a.md": ROLLE, "notes2cards.toml": settings})
        assert "2055492159" in run(tmp_path, "sync", status=2).stderr
    assert not (tmp_path / "notes2cards.lock").exists()


def test_a_deck_or_tag_that_the_user_takes_back_is_the_users(student):
    student.write({"real/a.md": "---\ntags: [exam]\n---\n" + ROLLE + CAUCHY})
    student.sync()
    student.write({"real/a.md": CAUCHY, "new/c.md": ROLLE})
    student.sync()
    assert (student.note("Rolle").deck, "exam" in student.note("Rolle").tags) == (
        "Maths::new",
        False,
    )
    student.tag("Rolle", "exam")
    student.col.set_deck([student.note("Rolle").card_id], student.col.decks.id("Maths::real"))
    student.write({"new/c.md": EDITED_ROLLE})
    student.sync()
    assert (student.note("Rolle").deck, "exam" in student.note("Rolle").tags) == (
        "Maths::real",
        True,
    )


def test_a_card_that_left_for_the_project_above_is_not_removed(student):
    outer = student.root.parent
    shutil.copy(student.root / "notes2cards.toml", outer)
    student.write({"real/a.md": CAUCHY, "../other/c.md": ROLLE})
    assert "ledger-below" in run(outer, "sync").stderr
    assert student.note("Rolle").deck == f"{outer.name}::other"
    student.sync()
    assert (student.suspended(), len(student.anki.notes())) == ([], 3)


def test_syncing_the_file_that_a_card_has_left_suspends_only_what_is_nowhere(student):
    student.write({"real/a.md": "", "real/new.md": EDITED_ROLLE})
    (student.root / "latin.md").write_bytes(b"caf\xe9")
    student.sync("real/a.md")
    assert student.suspended() == [student.ids["Cauchy"]]

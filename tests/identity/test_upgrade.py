"""A project as release 0.1.0 stored it, opened by today's code.

0.1.0 wrote the files in release_0_1_0/: it recorded the baseline, built the package, and after the
card "Inverses" was deleted from the notes, synced. Never regenerate them.
"""

import json
import shutil
from hashlib import blake2b
from pathlib import Path

import msgspec
import pytest
from platformdirs import user_state_path

from tests.support.anki_collection import open_anki
from tests.support.anki_connect import serving
from tests.support.commands import cards, checked, listed, run
from tests.support.notes import write_files

STORED = Path(__file__).parent / "release_0_1_0"
LEDGER, BASELINE, SETTINGS = "notes2cards.lock", "notes2cards.baseline", "notes2cards.toml"
PROJECT_FILES = {
    LEDGER: "ledger.txt",
    BASELINE: "baseline.txt",
    SETTINGS: "settings.toml",
    "Maths.apkg": "package.zip",
}
STORED_IDS = {
    json.loads(line)[0] for line in (STORED / "ledger.txt").read_text().splitlines()[2:-1]
}
COSETS, GRID, INVERSES = "ab64829f9d6153bf", "4e0ebfeaac32d7e5", "b5c5e1f7d8b251b6"
INTERMEDIATE_VALUES = "e2a9822b63164356"
PRESENT_IDS = STORED_IDS - {INVERSES}
USER_TAGS = {"marked", "leech", "hard::proofs"}
TAGGED_AT = 1_740_000_000


@pytest.fixture
def root(tmp_path):
    root = shutil.copytree(STORED / "notes", tmp_path / "Maths").resolve()
    for name, stored_name in PROJECT_FILES.items():
        shutil.copyfile(STORED / stored_name, root / name)
    # The state files are named by a hash of the root, and one of them holds it.
    name = blake2b(msgspec.msgpack.encode(bytes(root)), digest_size=12).hexdigest()
    state_files = {
        name: (STORED / "state.msgpack").read_bytes(),
        f"keys/{name}": bytes(root) + b"\0Maths",
    }
    write_files(user_state_path("notes2cards"), state_files)
    return root


@pytest.fixture
def anki(root):
    with open_anki(root / "Maths.apkg") as anki:
        for card_id in STORED_IDS:
            anki.review(card_id)
        anki.col.tags.bulk_add(anki.col.find_notes(""), " ".join(USER_TAGS))
        # An import skips a note that was saved as late as the build, which would hide a fault.
        anki.col.db.execute("update notes set mod = ?", TAGGED_AT)
        yield anki


def build_and_import(root, anki, *options):
    run(root, "build", *options)
    anki.import_package(root / "Maths.apkg")


def edit_file(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def get_reviews(anki):
    return {note.guid: note.reviews for note in anki.notes()}


def list_tagged_ids(anki):
    return {note.guid for note in anki.notes() if USER_TAGS.issubset(note.tags)}


@pytest.mark.parametrize("missing", ["nothing", "state", "ledger"])
def test_ids_reviews_tags_and_baseline_survive(root, anki, missing):
    if missing == "state":
        shutil.rmtree(user_state_path("notes2cards"))
    if missing == "ledger":
        (root / LEDGER).unlink()
    for _ in range(2):
        build_and_import(root, anki)
        assert {card["id"] for card in cards(root)} == PRESENT_IDS
        assert get_reviews(anki) == dict.fromkeys(STORED_IDS, 1)
        assert list_tagged_ids(anki) == STORED_IDS
    assert checked(root)["findings"] == []
    assert (root / BASELINE).read_bytes() == (STORED / "baseline.txt").read_bytes()
    write_files(root, {"new.md": "$8 \\times 8 = 46$"})
    assert [finding["path"] for finding in checked(root)["findings"]] == ["new.md"]


def test_locked_build_accepts_the_ledger_unchanged(root):
    run(root, "build", "--locked")
    assert (root / LEDGER).read_bytes() == (STORED / "ledger.txt").read_bytes()
    assert listed(root)["removed"] == [INVERSES]


def test_changes_made_with_the_upgrade_reach_only_their_cards(root, anki):
    latex, markdown = root / "analysis/week1.tex", root / "algebra/Groups.md"
    shutil.copyfile(markdown, root / "algebra/Groups-old.md")
    edit_file(markdown, "same size", "same number of elements")
    edit_file(latex, "{56}", "{54}")
    edit_file(latex, "{Continuity}", "{Continuous functions}")
    latex.rename(root / "analysis/continuity.tex")
    build_and_import(root, anki)
    ids = {card["id"] for card in cards(root) if "-old" not in card["path"]}
    assert ids == PRESENT_IDS
    assert {key for key, count in get_reviews(anki).items() if count} == STORED_IDS
    assert "number of elements" in anki.note(COSETS).back
    assert "56" not in anki.note(GRID).fields["Back"]
    assert list_tagged_ids(anki) == STORED_IDS - {COSETS, GRID}


def test_labelled_card_can_be_rewritten_with_the_upgrade(root, anki):
    statement = "$f \\colon [a, b] \\to \\R$ takes each value between $f(a)$ and $f(b)$"
    edit_file(root / "analysis/week1.tex", statement, "image of an interval is an interval")
    build_and_import(root, anki)
    assert "image of an interval" in anki.note(INTERMEDIATE_VALUES).back
    assert get_reviews(anki) == dict.fromkeys(STORED_IDS, 1)


def test_sync_lifts_the_suspension_that_the_release_recorded(root, anki):
    anki.col.sched.suspend_cards([anki.note(INVERSES).card_id])
    with (root / "algebra/Groups.md").open("a") as file:
        file.write("\n> [!lemma] Inverses\n> In a group, no element has two inverses.\n")
    with serving(anki) as connect:
        with (root / SETTINGS).open("a") as file:
            file.write(f"[sync]\naddress = '{connect.address}'\n")
        run(root, "sync")
    assert not any(note.suspended for note in anki.notes())
    assert get_reviews(anki) == dict.fromkeys(STORED_IDS, 1)
    assert list_tagged_ids(anki) == STORED_IDS


@pytest.mark.parametrize("has_ledger", [False, True])
def test_other_project_does_not_take_an_id_of_the_release(root, tmp_path, has_ledger):
    if has_ledger:
        other = shutil.copytree(root, tmp_path / "copy/Maths")
    else:
        root.rename(tmp_path / "archive")
        other = root
    note = "> [!theorem] Cosets\n> A linear code splits its space into translates of itself.\n"
    write_files(other, {"algebra/Groups.md": note})
    run(other, "build")
    assert COSETS not in {card["id"] for card in cards(other)}

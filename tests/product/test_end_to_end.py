"""The fixtures, from notes to Anki."""

import shutil

import pytest

from tests.support.anki_collection import open_anki
from tests.support.browser import open_reviewer
from tests.support.commands import cards, checked, run
from tests.support.notes import copy_fixtures, fix_the_slip


@pytest.fixture
def notes(tmp_path):
    return copy_fixtures(tmp_path / "notes")


def test_the_slip_is_found_and_nothing_else(notes):
    result = checked(notes)
    (finding,) = result["findings"]
    assert (finding["path"], finding["line"]) == ("course/chapters/priors.tex", 19)
    assert "r = 2" in finding["message"]
    assert result["diagnostics"] == []
    fix_the_slip(notes)
    run(notes, "check", "--strict")


def test_the_flag_comes_and_goes_on_the_same_card(notes):
    run(notes, "build")
    with open_anki(notes / "notes.apkg") as anki:
        (flagged,) = [note for note in anki.notes() if "notes2cards::flagged" in note.tags]
        assert "r = 2" in flagged.fields["Warning"]
        assert "banner" in flagged.back
        anki.review(flagged.guid)
        fix_the_slip(notes)
        run(notes, "build")
        log = anki.import_package(notes / "notes.apkg")
        fixed = anki.note(flagged.guid)
        assert (len(log.new), len(log.updated)) == (0, 1)
        assert (fixed.card_id, fixed.reviews, fixed.fields["Warning"]) == (flagged.card_id, 1, "")
        assert "notes2cards::flagged" not in fixed.tags


def test_the_search_that_build_prints_finds_the_removed_cards(notes):
    run(notes, "build")
    with open_anki(notes / "notes.apkg") as anki:
        doomed = {card["id"] for card in cards(notes, "vault")}
        shutil.rmtree(notes / "vault")
        (search,) = [line for line in run(notes, "build").stdout.split("\n") if "Key:" in line]
        assert {anki.col.get_note(note).guid for note in anki.col.find_notes(search)} == doomed


def test_every_card_renders(notes):
    run(notes, "build")
    with open_reviewer() as reviewer:
        shown = reviewer.show_package(notes / "notes.apkg")
    assert len(shown) == 15
    assert [fault for sides in shown.values() for side in sides for fault in side.faults] == []
    assert all(front.text.strip() and front.text != back.text for front, back in shown.values())
    assert sum(len(back.images) for _, back in shown.values()) == 2


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n  ", b"\n\t").replace(b"\n> ", b"\n>\t"),
        lambda data: data.replace(b"] ", "]\xa0".encode()).replace(b" is ", "\xa0is ".encode()),
    ],
    ids=["byte-order mark", "CRLF", "no final newline", "tabs", "no-break spaces"],
)
def test_files_as_people_save_them_give_the_same_cards_and_findings(notes, save):
    def result():
        return cards(notes), [(f["rule"], f["line"]) for f in checked(notes)["findings"]]

    clean = result()
    for file in [*notes.rglob("*.tex"), *notes.rglob("*.md"), notes / "notes2cards.toml"]:
        file.write_bytes(
            save(file.read_bytes())
            if file.suffix != ".toml"
            else b"\xef\xbb\xbf" + file.read_bytes()
        )
    assert result() == clean

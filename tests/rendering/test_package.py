"""Packages, imported by the real Anki."""

import hashlib
import io
import json
import tempfile
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from notes2cards.model.entry import Entry, Export, Fields, MediaFile
from notes2cards.model.source import Location
from notes2cards.writers import anki as anki_writer
from notes2cards.writers import json as json_writer
from notes2cards.writers import note_type
from notes2cards.writers.fields import render_fields
from tests.support.anki_collection import open_anki
from tests.support.rendering import card, maths, paragraph

STAMP = 1_700_000_000


def entry(id_, front="Q", **changes):
    fields = Fields(front, front + " A", "Course", "a.tex")
    plain = Entry(
        id_, "flashcard", None, "", "Root::Course", (), Location("a.tex", 3, 1, 4, 1), False
    )
    return replace(plain, **{"stamp": STAMP, "fields": fields, **changes})


def written(*entries, writer=anki_writer):
    file = io.BytesIO()
    writer.write(Export("Root", list(entries), Path(), Path()), file)
    return file.getvalue()


@pytest.fixture
def package(tmp_path):
    def save(*entries):
        (tmp_path / "deck.apkg").write_bytes(written(*entries))
        return tmp_path / "deck.apkg"

    return save


def test_the_note_type_is_frozen(package):
    """If this fails, undo the change: Anki would stop updating everybody's cards."""
    with open_anki(package(entry("a"))) as anki:
        model = anki.col.models.get(1726354809117)
    assert [field["name"] for field in model["flds"]] == [
        "Key", "Front", "Back", "Context", "Source", "Warning", "Spare1", "Spare2", "Spare3",
    ]  # fmt: skip
    assert [template["name"] for template in model["tmpls"]] == ["Card"]
    assert model["type"] == 0


def test_a_new_look_comes_with_a_new_stamp():
    """After changing the look, set STYLE_STAMP to the present time and update both values here."""
    look = note_type.FRONT_TEMPLATE + note_type.BACK_TEMPLATE + note_type.style_sheet()
    digest = hashlib.sha256(look.encode()).hexdigest()[:12]
    assert (note_type.STYLE_STAMP, digest) == (1_799_400_000, "9a186569cdfb")


def test_entries_arrive_with_their_id_stamp_deck_tags_and_order(package):
    first = entry("z", "First", tags=("x::y", "é"), deck="Root::Other", stamp=STAMP + 5)
    with open_anki(package(first, entry("a", "Second"))) as anki:
        one, two = anki.notes()
        assert anki.col.find_notes("Key:z") and anki.col.fix_integrity()[1]
        assert anki.col.db.list("select trim(sfld) from notes order by id") == ["First", "Second"]
    assert (one.guid, one.fields["Key"], one.mod) == ("z", "z", STAMP + 5)
    assert (one.deck, one.tags) == ("Root::Other", ["x::y", "é"])
    assert (two.guid, two.deck, two.mod) == ("a", "Root::Course", STAMP)
    assert "Second" in two.front and "Second A" in two.back and "a.tex" not in two.front


def test_a_later_stamp_updates_a_card_and_an_equal_one_leaves_it(package):
    with open_anki(package(entry("a"), entry("b"))) as anki:
        anki.review("a")
        anki.col.tags.bulk_add(anki.col.find_notes("Key:b"), "mine")
        anki.import_package(package(entry("c"), entry("a", "New", stamp=STAMP + 1), entry("b")))
        assert (anki.note("a").fields["Front"], anki.note("a").reviews) == ("New", 1)
        assert (anki.note("b").tags, len(anki.notes())) == (["mine"], 3)


def test_the_style_of_a_later_version_reaches_anki(package, monkeypatch):
    with open_anki(package(entry("a"))) as anki:
        monkeypatch.setattr(note_type, "style_sheet", lambda: ".card { color: teal }")
        monkeypatch.setattr(note_type, "STYLE_STAMP", note_type.STYLE_STAMP + 1)
        anki.import_package(package(entry("a")))
        anki.col.models._clear_cache()
        assert "teal" in anki.note("a").css


def test_the_users_own_style_outlives_an_edit(package, monkeypatch):
    monkeypatch.setattr(note_type, "STYLE_STAMP", STAMP)
    with open_anki(package(entry("a"))) as anki:
        model = anki.col.models.get(note_type.NOTE_TYPE_ID)
        anki.col.models.update_dict({**model, "css": ".card { color: teal }"})
        anki.import_package(package(entry("a", "New", stamp=int(time.time()) + 5)))
        assert "New" in anki.note("a").front and "teal" in anki.note("a").css


def test_equal_entries_give_equal_bytes_and_leave_no_files(tmp_path, monkeypatch):
    (tmp_path / "p.svg").write_text("<svg/>")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    pictured = entry("a", media=(MediaFile("p.svg", str(tmp_path / "p.svg")),))
    before = written(pictured, entry("b"))
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000.0)
    assert written(pictured, entry("b")) == before
    assert list(scratch.iterdir()) == []


def test_pictures_arrive_once(package, tmp_path):
    (tmp_path / "p.png").write_bytes(b"pixels")
    media = (MediaFile("n2c-1.png", str(tmp_path / "p.png")),)
    entries = [entry(id_, '<img src="n2c-1.png">', media=media) for id_ in "ab"]
    with open_anki(package(*entries)) as anki:
        assert {f.name: f.read_bytes() for f in anki.media.iterdir()} == {"n2c-1.png": b"pixels"}


def test_ankis_own_markup_in_a_note_does_nothing(package, store):
    text = "[sound:a.mp3] [anki:tts lang=en]b[/anki:tts] [latex]c[/latex] [$]d[/$] [[type:Back]]"
    prompt = (paragraph(text + "\x1f\x00", maths("[sound:e]")),)
    fields, _ = render_fields(card(prompt=prompt), store)
    with open_anki(package(entry("a", fields=fields))) as anki:
        note = anki.note("a")
    assert text + r"\[[sound:e]\]" in note.front.replace("&#91;", "[")
    assert "[[type:" not in note.front


def test_an_empty_package_imports(package):
    with open_anki(package()) as anki:
        assert anki.notes() == []


def test_json_holds_each_card_and_is_recognised():
    content = written(entry("a", "é"), writer=json_writer)
    (only,) = json.loads(content)["cards"]
    assert (only["id"], only["front"], only["path"], only["line"]) == ("a", "é", "a.tex", 3)
    assert json_writer.is_ours(content[:4096])
    assert not json_writer.is_ours(b'{"about": {"generator": "notes2cards"}}')

import genanki
import pytest
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)

from tests.support.commands import run
from tests.support.history import theorem
from tests.support.notes import write_files


@pytest.fixture
def root(tmp_path):
    notes = {"a.md": theorem("Rolle"), "term/b.md": theorem("Cauchy"), "c.md": theorem("Lagrange")}
    root = write_files(tmp_path / "notes", notes)
    run(root, "build", "--no-check")
    return root


def export_from_anki(package, *, legacy, with_scheduling):
    collection = Collection(str(package.parent.parent / "collection.anki2"))
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(package)))
    options = ExportAnkiPackageOptions(with_scheduling=with_scheduling, legacy=legacy)
    collection.export_anki_package(out_path=str(package), options=options, limit=None)
    collection.close()


def export_from_genanki(package):
    deck = genanki.Deck(7, "Vocabulary")
    deck.add_note(genanki.Note(genanki.BASIC_MODEL, ["front", "back"]))
    deck.write_to_file(package)


@pytest.mark.parametrize(
    "write_package",
    [
        lambda package: export_from_anki(package, legacy=False, with_scheduling=True),
        lambda package: export_from_anki(package, legacy=True, with_scheduling=False),
        export_from_genanki,
        lambda package: package.write_text("Not an archive"),
    ],
)
def test_a_package_that_we_did_not_write_is_refused(root, write_package):
    write_package(root / "notes.apkg")
    (root / "link.apkg").symlink_to("notes.apkg")
    files = [root / "notes.apkg", root / "notes2cards.lock"]
    expected = [file.read_bytes() for file in files]
    write_files(root, {"d.md": theorem("Spectral")})
    for arguments in ([], ["a.md"], ["-o", "notes.apkg"], ["-o", "link.apkg"]):
        assert "not written by notes2cards" in run(root, "build", *arguments, status=2).stderr
    assert [file.read_bytes() for file in files] == expected


def test_our_own_package_and_an_empty_file_are_replaced(root):
    write_files(root, {"empty.apkg": "", "d.md": theorem("Spectral")})
    before = (root / "notes.apkg").read_bytes()
    run(root, "build", "--no-check")
    run(root, "build", "--no-check", "-o", "empty.apkg")
    assert before != (root / "notes.apkg").read_bytes()
    assert (root / "empty.apkg").read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("paths", "expected_name"),
    [
        (["a.md"], "notes-a.apkg"),
        (["term"], "notes-term.apkg"),
        (["term/b.md"], "notes-term-b.apkg"),
        (["a.md", "term"], "notes-partial.apkg"),
    ],
)
def test_a_partial_build_leaves_the_whole_deck_alone(root, paths, expected_name):
    whole = (root / "notes.apkg").read_bytes()
    assert f"Wrote {expected_name}." in run(root, "build", "--no-check", *paths).stdout
    assert (root / "notes.apkg").read_bytes() == whole


def test_paths_that_cover_the_existing_deck_keep_the_default_name(root):
    write_files(root, {"c.md": "The theorem was deleted.", "README.md": "Prose."})
    assert "Wrote notes.apkg." in run(root, "build", "--no-check", "a.md", "c.md", "term").stdout

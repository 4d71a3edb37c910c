"""What `sync` owes to Anki and to both designs of AnkiConnect."""

import random

import pytest
from PIL import Image

from notes2cards.cli import sync as sync_command
from notes2cards.writers.note_type import NOTE_TYPE_ID
from tests.support.anki_connect import DESIGNS
from tests.support.anki_delivery import format_question, open_delivery

FIRST, SECOND = format_question("First?", "The old answer."), format_question("Second?", "Two.")
EDITED_FIRST = FIRST.replace("old", "new")


@pytest.fixture(params=DESIGNS)
def delivery(request, tmp_path, monkeypatch):
    """One card has been imported from a package."""
    with open_delivery(tmp_path / "notes", monkeypatch, request.param) as opened:
        opened.write({"a.md": FIRST})
        opened.build_and_import()
        yield opened


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(sync_command, "on_terminal", lambda: True, raising=False)


def change_note_type(col, change):
    model = col.models.get(NOTE_TYPE_ID)
    change(col.models, model)
    col.models.update_dict(model)


def read_schema(col):
    """Return the time of the last change that forces a full sync, and each note type's layout."""
    col.models._clear_cache()
    layouts = [
        (model["name"], model["css"], [part["name"] for part in model["flds"] + model["tmpls"]])
        for model in col.models.all()
    ]
    return col.db.scalar("select scm from col"), layouts


def write_noise_picture(file, seed, size):
    Image.frombytes("RGB", (size, size), random.Random(seed).randbytes(3 * size * size)).save(file)


@pytest.mark.parametrize("normalizes", [True, False])
def test_text_that_is_not_in_nfc_settles(delivery, normalizes):
    delivery.col.set_config("normalize_note_text", normalizes)
    latex = "\\section{In \\textohm}\\begin{theorem}[Load]It is 5 \\textohm.\\end{theorem}"
    entities = format_question("Unit &#x212B;?", "e&#x301; and &#x37E;")
    delivery.write({"b.tex": latex, "c.md": "# Size &#x1F71;&#xF900;\n" + entities})
    assert "2 added" in delivery.sync()
    assert "Synced: 3 unchanged." in delivery.sync()
    delivery.replace_text("b.tex", "5", "6")
    assert "1 updated" in delivery.sync()
    assert "Synced: 3 unchanged." in delivery.sync()


@pytest.mark.parametrize("sees_files", [True, False])
def test_in_a_terminal_the_import_dialog_keeps_its_options(delivery, terminal, sees_files):
    delivery.connect.sees_files = sees_files
    delivery.anki.import_package(delivery.package, with_deck_configs=True, update_notes=2)
    options = delivery.anki.get_import_options()
    delivery.write({"a.md": EDITED_FIRST + SECOND})
    assert "Click Import in Anki" in delivery.sync()
    assert delivery.anki.get_import_options() == options
    assert [note.guid for note in delivery.anki.notes()] == delivery.list_ids()
    assert "new answer" in delivery.get_note("First").back
    assert list(delivery.anki.media.iterdir()) == []


def test_a_cancelled_dialog_fails_after_the_updates(delivery, terminal, monkeypatch):
    monkeypatch.setattr("notes2cards.sync.importing.DIALOG_TIMEOUT_SECONDS", 0)
    delivery.connect.dialog_action = "cancel"
    delivery.write({"a.md": EDITED_FIRST + SECOND})
    assert "sync again" in delivery.sync(status=2)
    assert ["new answer" in note.back for note in delivery.anki.notes()] == [True]


@pytest.mark.parametrize("option", ["--no-dialog", "--yes"])
def test_a_direct_import_is_reported_and_an_update_needs_none(delivery, terminal, option):
    options = delivery.anki.get_import_options()
    delivery.write({"a.md": EDITED_FIRST})
    assert "File > Import" not in delivery.sync(option)
    assert delivery.anki.get_import_options() == options
    delivery.write({"a.md": EDITED_FIRST + SECOND})
    assert "three options under File > Import" in delivery.sync(option)
    assert "guiImportFile" not in delivery.connect.actions


@pytest.mark.parametrize("delivery", ["rewritten"], indirect=True)
def test_an_open_browser_is_named_and_stops_only_the_new_cards(delivery):
    delivery.connect.is_browser_open = True
    delivery.write({"a.md": EDITED_FIRST + SECOND})
    assert "Close Anki's Browse" in delivery.sync(status=2)
    assert "storeMediaFile" not in delivery.connect.actions
    assert "new answer" in delivery.get_note("First").back
    delivery.connect.is_browser_open = False
    assert "Synced: 1 added, 1 unchanged." in delivery.sync()


def test_another_import_error_is_not_taken_for_a_sandbox(delivery):
    def fail_import(action):
        if action == "importPackage":
            raise ValueError("A collection operation is active.")

    delivery.connect.before = fail_import
    delivery.write({"a.md": FIRST + SECOND})
    assert "A collection operation is active" in delivery.sync(status=2)
    assert "storeMediaFile" not in delivery.connect.actions


def add_template(models, model):
    template = models.new_template("Reverse") | {"qfmt": "{{Spare1}}", "afmt": "{{Front}}"}
    models.add_template(model, template)
    models.reposition_template(model, template, 0)


NOTE_TYPE_CHANGES = {
    "renamed field": lambda models, m: models.rename_field(m, m["flds"][6], "Mnemonic"),
    "added field": lambda models, m: models.add_field(m, models.new_field("Audio")),
    "removed field": lambda models, m: models.remove_field(m, m["flds"][8]),
    "moved field": lambda models, m: models.reposition_field(m, m["flds"][7], 1),
    "renamed template": lambda models, m: m["tmpls"][0].update(name="Recall"),
    "added template": add_template,
    "renamed type": lambda models, m: m.update(name="Maths"),
}


@pytest.mark.parametrize("change", NOTE_TYPE_CHANGES)
def test_a_note_type_that_the_user_changed_keeps_its_schema(delivery, change):
    change_note_type(delivery.col, NOTE_TYPE_CHANGES[change])
    schema = read_schema(delivery.col)
    delivery.write({"a.md": EDITED_FIRST + SECOND})
    assert "1 added, 1 updated" in delivery.sync()
    assert read_schema(delivery.col) == schema
    assert "new answer" in delivery.get_note("First").back
    assert "Second?" in delivery.get_note("Second").front
    assert "Synced: 2 unchanged." in delivery.sync()


def test_the_copy_that_an_import_made_of_the_note_type_is_not_merged(delivery):
    change_note_type(delivery.col, NOTE_TYPE_CHANGES["renamed field"])
    delivery.write({"a.md": FIRST + SECOND})
    delivery.build_and_import()
    schema = read_schema(delivery.col)
    assert sum(name.startswith("notes2cards") for name, _, _ in schema[1]) == 2
    delivery.write({"a.md": EDITED_FIRST + SECOND + format_question("Third?")})
    assert "1 added, 1 updated" in delivery.sync()
    assert read_schema(delivery.col) == schema


@pytest.mark.parametrize("index", [0, 5])
def test_a_renamed_required_field_is_named_and_nothing_changes(delivery, index):
    name = delivery.col.models.get(NOTE_TYPE_ID)["flds"][index]["name"]
    change_note_type(delivery.col, lambda models, m: models.rename_field(m, m["flds"][index], "X"))
    before = read_schema(delivery.col), delivery.anki.notes()
    delivery.write({"a.md": EDITED_FIRST + SECOND})
    assert f"no field named {name}" in delivery.sync(status=2)
    assert (read_schema(delivery.col), delivery.anki.notes()) == before


def test_a_note_that_the_user_converted_is_skipped_and_a_deleted_one_is_added(delivery):
    delivery.write({"a.md": FIRST + SECOND})
    delivery.sync()
    col = delivery.col
    converted_id, deleted_id = (col.get_card(note.card_id).nid for note in delivery.anki.notes())
    basic_id = col.models.id_for_name("Basic")
    info = col.models.change_notetype_info(old_notetype_id=NOTE_TYPE_ID, new_notetype_id=basic_id)
    info.input.note_ids.append(converted_id)
    col.models.change_notetype_of_notes(info.input)
    col.remove_notes([deleted_id])
    schema = read_schema(col)
    output = delivery.sync()
    assert "Skipped a.md:1" in output and "1 added" in output
    assert (read_schema(col), col.get_note(converted_id).mid) == (schema, basic_id)


@pytest.mark.parametrize("delivery", ["rewritten"], indirect=True)
def test_a_sandboxed_anki_gets_more_pictures_than_fit_in_one_upload(delivery):
    delivery.connect.sees_files = False
    delivery.connect.max_upload_bytes = 50_000
    for seed in range(3):
        write_noise_picture(delivery.root / f"{seed}.png", seed, 100)
        delivery.write({f"{seed}.md": format_question(f"Figure {seed}?", f"![[{seed}.png]]")})
    assert "3 added" in delivery.sync()
    report = delivery.col.media.check()
    assert (report.missing, report.unused, len(list(delivery.anki.media.iterdir()))) == ([], [], 3)


def test_text_above_the_upload_limit_is_split_in_order(delivery, monkeypatch):
    delivery.connect.sees_files = False
    delivery.connect.max_upload_bytes = 12_000
    monkeypatch.setattr("notes2cards.sync.importing.MAX_UPLOAD_BYTES", 12_000)
    texts = [random.Random(seed).randbytes(2000).hex() for seed in range(10)]
    delivery.write({"b.md": "".join(format_question(f"{text[:8]}?", text) for text in texts)})
    assert "10 added" in delivery.sync("--no-check")
    assert [note.guid for note in delivery.anki.notes()] == delivery.list_ids()

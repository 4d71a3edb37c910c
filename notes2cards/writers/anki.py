"""The Anki package. Equal entries give equal bytes, whatever the clock says."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import genanki

from notes2cards.model.entry import Entry, Export
from notes2cards.writers import note_type

_UNIX = 3


def write(export: Export, file: BinaryIO) -> None:
    write_package(export.entries, file)


def write_package(
    entries: list[Entry], file: BinaryIO, model: note_type.Model | None = None
) -> None:
    """Write `entries` as notes of `model`, a note type in Anki's JSON form. The default is ours."""
    media = {item.name: item.file for entry in entries for item in entry.media}
    names = sorted(media)
    with ZipFile(file, "w") as package:
        _add(package, "collection.anki2", _collection(entries, model), compress=True)
        _add(package, "media", json.dumps(dict(enumerate(names))).encode(), compress=True)
        for index, name in enumerate(names):
            content = Path(media[name]).read_bytes()
            _add(package, str(index), content, compress=name.endswith(".svg"))


def _add(package: ZipFile, name: str, content: bytes, *, compress: bool) -> None:
    member = ZipInfo(name)
    member.create_system = _UNIX
    package.writestr(member, content, ZIP_DEFLATED if compress else ZIP_STORED, compresslevel=1)


def _collection(entries: list[Entry], model: note_type.Model | None) -> bytes:
    deck_ids = {name: _deck_id(name) for name in dict.fromkeys(entry.deck for entry in entries)}
    with closing(sqlite3.connect(":memory:")) as database:
        _lay_out(database, [genanki.Deck(id_, name) for name, id_ in deck_ids.items()])
        if model:
            database.execute("UPDATE col SET models = ?", (json.dumps({model["id"]: model}),))
        else:
            (models,) = database.execute("SELECT models FROM col").fetchone()
            model = json.loads(models)[str(note_type.NOTE_TYPE_ID)]
        with _indexed_afterwards(database):
            _insert(database, entries, deck_ids, model)
        database.commit()
        return database.serialize()


def _deck_id(name: str) -> int:
    return 2 + int.from_bytes(blake2b(name.encode(), digest_size=5).digest())


def _lay_out(database: sqlite3.Connection, decks: Iterable[genanki.Deck]) -> None:
    """Have genanki write an empty collection with our note type, then add the decks at once."""
    default = genanki.Deck(1, "Default")
    default.add_model(_model())
    genanki.Package(default).write_to_db(database.cursor(), note_type.STYLE_STAMP, count())
    listing = {deck.deck_id: deck.to_json() for deck in (default, *decks)}
    database.execute("UPDATE col SET decks = ?", (json.dumps(listing),))


def _model() -> genanki.Model:
    template = {
        "name": note_type.TEMPLATE_NAME,
        "qfmt": note_type.FRONT_TEMPLATE,
        "afmt": note_type.BACK_TEMPLATE,
    }
    return genanki.Model(
        note_type.NOTE_TYPE_ID,
        note_type.NOTE_TYPE_NAME,
        fields=[{"name": name} for name in note_type.FIELD_NAMES],
        templates=[template],
        css=note_type.style_sheet(),
        sort_field_index=note_type.FIELD_NAMES.index("Front"),
    )


@contextmanager
def _indexed_afterwards(database: sqlite3.Connection) -> Iterator[None]:
    """An index is built faster in one go than row by row."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'index'"
    indexes = database.execute(query).fetchall()
    for name, _ in indexes:
        database.execute(f"DROP INDEX {name}")
    yield
    for _, definition in indexes:
        database.execute(definition)


def _insert(
    database: sqlite3.Connection,
    entries: list[Entry],
    deck_ids: dict[str, int],
    model: note_type.Model,
) -> None:
    """The rows that `genanki.Note` would write one by one, but each with its own `mod`."""
    # Anki shows an id as the time, in milliseconds, at which the note was added.
    first_id = max((entry.stamp for entry in entries), default=0) * 1000 + 1
    model_id, template_index = int(model["id"]), note_type.get_template_index(model)
    # Any field but ours takes the last value, which is empty.
    indexes = {name: index for index, name in enumerate(note_type.REQUIRED_FIELD_NAMES)}
    arrange_values = itemgetter(*(indexes.get(field["name"], -1) for field in model["flds"]))

    def join_fields(entry: Entry) -> str:
        return "\x1f".join(arrange_values((*note_type.get_field_values(entry), "")))

    # Anki works out the sort field and the checksum as it imports.
    database.executemany(
        "INSERT INTO notes VALUES (?, ?, ?, ?, -1, ?, ?, '', 0, 0, '')",
        (
            (id_, entry.id, model_id, entry.stamp, f" {' '.join(entry.tags)} ", join_fields(entry))
            for id_, entry in enumerate(entries, first_id)
        ),
    )
    database.executemany(
        "INSERT INTO cards VALUES (?1, ?1, ?2, ?3, ?4, -1, 0, 0, ?5, 0, 0, 0, 0, 0, 0, 0, 0, '')",
        (
            (id_, deck_ids[entry.deck], template_index, entry.stamp, entry.position)
            for id_, entry in enumerate(entries, first_id)
        ),
    )

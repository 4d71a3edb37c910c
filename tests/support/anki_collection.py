"""A real Anki collection: import packages into it, review, and read back."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest

GOOD = 3


class Note(NamedTuple):
    """A note and its one card. `front` and `back` are the filled templates."""

    guid: str
    card_id: int
    fields: dict
    tags: list
    deck: str
    front: str
    back: str
    css: str
    mod: int
    reviews: int
    suspended: bool


class Anki:
    """`col` is the `anki` library's own collection."""

    def __init__(self, folder):
        self.col = Collection(str(Path(folder, "collection.anki2")))
        self.media = Path(self.col.media.dir())

    def import_package(self, file, **options):
        """With no options this is the import dialog as it comes. Returns Anki's log."""
        request = ImportAnkiPackageRequest(
            package_path=str(Path(file).resolve()), options=ImportAnkiPackageOptions(**options)
        )
        return self.col.import_anki_package(request).log

    def get_import_options(self):
        """Return the options with which the import dialog opens."""
        return self.col._backend.get_import_anki_package_presets()

    def add_tags(self, guid, tags):
        self.col.tags.bulk_add([self._card(guid).nid], tags)

    def notes(self):
        """In the order in which new cards are shown."""
        return list(map(self._read, self.col.db.list("select id from cards order by due, id")))

    def note(self, guid):
        return self._read(self._card(guid).id)

    def review(self, guid):
        card = self._card(guid)
        card.start_timer()
        self.col.sched.answerCard(card, GOOD)

    def _card(self, guid):
        query = "select c.id from cards c join notes n on c.nid = n.id where n.guid = ?"
        (card_id,) = self.col.db.list(query, guid)
        return self.col.get_card(card_id)

    def _read(self, card_id):
        card = self.col.get_card(card_id)
        note, output = card.note(), card.render_output()
        return Note(
            guid=note.guid,
            card_id=card_id,
            fields=dict(note.items()),
            tags=note.tags,
            deck=self.col.decks.name(card.did),
            front=self.col.media.escape_media_filenames(output.question_text),
            back=self.col.media.escape_media_filenames(output.answer_text),
            css=output.css,
            mod=note.mod,
            reviews=self.col.db.scalar("select count() from revlog where cid = ?", card_id),
            suspended=card.queue == -1,
        )


@contextmanager
def open_anki(*packages):
    """A fresh collection, with these packages imported."""
    with TemporaryDirectory() as folder:
        anki = Anki(folder)
        try:
            for package in packages:
                anki.import_package(package)
            yield anki
        finally:
            anki.col.close()

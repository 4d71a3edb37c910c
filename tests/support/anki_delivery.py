"""A project and a real Anki collection, with both ways of delivering cards between them."""

import time
from contextlib import contextmanager
from types import SimpleNamespace

from notes2cards.project import stamping
from tests.support.anki_collection import open_anki
from tests.support.anki_connect import serving
from tests.support.commands import cards, run
from tests.support.notes import write_files


class Delivery:
    """Cards are named by a text that only their front holds."""

    def __init__(self, root, connect, monkeypatch):
        self.root, self.connect, self.anki, self.col = root, connect, connect.anki, connect.col
        self.package = root.parent / "deck.apkg"
        self.clock_offset = -1000
        """Seconds by which builds are ahead of Anki's clock."""
        clock = SimpleNamespace(time=lambda: time.time() + self.clock_offset)
        monkeypatch.setattr(stamping, "time", clock)
        self.write({"notes2cards.toml": f"[sync]\naddress = '{connect.address}'\n"})

    def write(self, files):
        write_files(self.root, files)

    def replace_text(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text
        self.write({path: text.replace(old, new)})

    def build(self, *arguments, **expected):
        self.clock_offset += 1
        return run(self.root, "build", "-o", self.package, *arguments, **expected).output

    def build_and_import(self, *arguments):
        output = self.build(*arguments)
        self.anki.import_package(self.package)
        return output

    def sync(self, *arguments, **expected):
        return run(self.root, "sync", *arguments, **expected).output

    def list_ids(self):
        return [card["id"] for card in cards(self.root)]

    def get_note(self, front):
        (note,) = [note for note in self.anki.notes() if front in note.fields["Front"]]
        return note

    def mark_all_notes(self):
        """Tag every note as a user does, and date later builds after that."""
        self.col.tags.bulk_add(self.col.find_notes(""), "marked leech")
        self.clock_offset = max(self.clock_offset, 100)

    def get_overwritten_ids(self):
        """Return the ids of the notes that lost their tags since `mark_all_notes`."""
        return {note.guid for note in self.anki.notes() if not {"marked", "leech"} <= {*note.tags}}


@contextmanager
def open_delivery(root, monkeypatch, design="rewritten"):
    with open_anki() as anki, serving(anki, design) as connect:
        yield Delivery(root, connect, monkeypatch)


def format_question(front, back="An answer."):
    return f"> [!question] {front}\n> {back}\n\n"

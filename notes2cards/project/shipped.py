"""The newest timestamp that each card may have in Anki.

`git revert` or `git checkout` takes the ledger back along with the notes, but not Anki, which would
then skip the card as outdated. So we also remember what this checkout built and what git has seen.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct
from platformdirs import user_state_path

from notes2cards.project.atomic import replacing
from notes2cards.project.git import lines_added
from notes2cards.project.ledger import records_among
from notes2cards.project.resolver import digest
from notes2cards.project.root import LEDGER_FILE

NOT_YET_LISTED = 0
NO_POSITION = 0


class Shipped(Struct):
    """`cards` gives a stamp and the revision at that stamp. `decks` are the top decks used.

    `suspended` are the cards that `sync` suspended, and `synced` is when it last ran.
    `style_stamp` dates the look of cards as it was at the last sync. `withdrawn` gives the
    tags and decks that a card no longer had at a sync: if it has one again, the user chose so.
    """

    commit: str = ""
    cards: dict[str, tuple[int, str]] = {}
    decks: list[str] = []
    suspended: set[str] = set()
    withdrawn: dict[str, set[str]] = {}
    synced: int = 0
    style_stamp: int = 0
    corrections: dict[str, int] = {}
    """The changed cards that no sync has delivered, and when a build first listed each."""
    positions: dict[str, list[int]] = {}
    """Each card's positions since the last sync, the current one last.

    `NO_POSITION` stands for the one that 0.1.0 gave it.
    """
    note_ids: dict[str, int] = {}
    """Anki's id for the note of each card, as of the last sync."""


def load_shipped(root: Path) -> Shipped:
    try:
        shipped = msgspec.msgpack.decode(_state_file(root).read_bytes(), type=Shipped)
    except (OSError, ValueError):
        shipped = Shipped()
    shipped.commit, lines = lines_added(root, LEDGER_FILE, since=shipped.commit)
    built_ids = set(shipped.cards)
    for record in records_among(lines):
        if record.stamp > shipped.cards.get(record.id, (0, ""))[0]:
            shipped.cards[record.id] = record.stamp, record.content
            if record.id in built_ids:
                shipped.corrections[record.id] = NOT_YET_LISTED
    return shipped


def save_shipped(root: Path, shipped: Shipped) -> None:
    with suppress(OSError), replacing(_state_file(root), durable=False) as file:
        file.write(msgspec.msgpack.encode(shipped))


@contextmanager
def one_build_at_a_time(root: Path) -> Iterator[None]:
    """The lock lies outside the notes. Where it cannot be had, writes are atomic all the same."""
    with ExitStack() as stack:
        with suppress(OSError):
            lock = _state_file(root).with_suffix(".lock")
            lock.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(lock))
        yield


def _state_file(root: Path) -> Path:
    return user_state_path("notes2cards") / digest(bytes(root)).hex()

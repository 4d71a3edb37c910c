"""notes2cards.lock: a header, then a line of JSON for each card that the project ever had."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from notes2cards.model.errors import UserError
from notes2cards.project.placement import full_deck

FORMAT = 1
_FIRST_LINE = b"# Ties cards to their review history in Anki. Commit this file; do not edit it."
_LAST_LINE = b"# end"
_CONFLICT_MARKERS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")
_FINGERPRINT = re.compile(
    r"(?:[^.]*\.){5}\d*\.(?:[^.]*\.){6}\d*\.(?:[\w+/]{8})*(?:[\w+/]{8}|[\w+/]{3}=|[\w+/]{6}==)"
)


class Record(Struct, frozen=True, array_like=True, gc=False, omit_defaults=True):
    """`content` is the card's revision at `stamp`.

    `decks` holds each deck that the card was given, the present one last, and `tags` each of the
    author's tags. By these `sync` tells our choices from those that the user made in Anki.
    `position` is the card's index in Anki's new-card queue, or 0 if it has none yet.
    `moved_at` is when its path or deck last changed, or 0.
    """

    id: Annotated[str, Meta(min_length=16, max_length=16)]
    path: str
    stamp: Annotated[int, Meta(ge=0, lt=2**40)]
    content: str
    fingerprint: str
    decks: Annotated[tuple[str, ...], Meta(min_length=1)]
    tags: tuple[str, ...] = ()
    removed: bool = False
    position: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    moved_at: Annotated[int, Meta(ge=0, lt=2**40)] = 0


class _Header(Struct, order=True):
    format: int
    key: str = ""
    deck: str = ""


_ENCODER = msgspec.json.Encoder()
_RECORD = msgspec.json.Decoder(Record)


class Ledger(Struct):
    """`key` and `deck` are the project's key and top deck at its first build.

    `tidy` is false where the file has conflict markers, or a card twice.
    """

    key: str
    deck: str
    records: dict[str, Record] = {}
    tidy: bool = True

    def merge(self, records: Iterable[Record]) -> None:
        """Take in another side's records. Of two for one card, the later stands."""
        for record in records:
            known = self.records.setdefault(record.id, record)
            if known is not record:
                older, newer = sorted((record, known), key=lambda r: max(r.stamp, r.moved_at))
                revised = max((newer, older), key=lambda side: side.stamp)
                self.records[record.id] = replace(
                    newer,
                    stamp=revised.stamp,
                    content=revised.content,
                    decks=with_latest(older.decks, newer.decks),
                    tags=tuple(sorted({*older.tags, *newer.tags})),
                )

    def adopt(self, other: "Ledger", folder: Path, root: Path) -> None:
        """Take in the cards of the ledger in `folder` that lie below our `root`, or once did."""
        paths = {
            path: Path(os.path.relpath(folder / path, root)).as_posix()
            for path in {record.path for record in other.records.values()}
        }
        self.merge(
            replace(r, path=paths[r.path], decks=tuple(full_deck(other.deck, d) for d in r.decks))
            for r in other.records.values()
            if r.id in self.records or not paths[r.path].startswith("../")
        )

    def encode(self) -> bytes:
        header = _ENCODER.encode(_Header(FORMAT, self.key, self.deck))
        cards = _ENCODER.encode_lines([self.records[key] for key in sorted(self.records)])
        return b"%b\n%b\n%b%b\n" % (_FIRST_LINE, header, cards, _LAST_LINE)


def with_latest(earlier: tuple[str, ...], latest: tuple[str, ...]) -> tuple[str, ...]:
    return (*[name for name in earlier if name not in latest], *latest)


def read_ledger(file: Path) -> Ledger | None:
    try:
        lines = file.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from None
    headers, records, conflicted = [], [], False
    for number, line in enumerate(lines, 1):
        try:
            if line.startswith(b"["):
                records.append(_RECORD.decode(line))
            elif line.startswith(_CONFLICT_MARKERS):
                conflicted = True
            elif line.strip() and not line.startswith(b"#"):
                headers.append(_header(line, file))
        except (msgspec.DecodeError, UnicodeError):
            raise damaged(file, f"line {number} cannot be read") from None
    if not headers or _LAST_LINE not in lines:
        raise damaged(file, "its start or its end is missing")
    ledger = Ledger(min(headers).key, min(headers).deck)
    ledger.merge(records)
    ledger.tidy = not conflicted and len(ledger.records) == len(records)
    return ledger


def records_among(lines: Iterable[bytes]) -> Iterable[Record]:
    """The records in lines from old versions of a ledger, some of which may be damaged."""
    for line in lines:
        try:
            yield _RECORD.decode(line)
        except (msgspec.DecodeError, UnicodeError):
            continue


def require_sound(records: Iterable[Record], file: Path) -> None:
    """Fingerprints are looked into only when a card has changed, and so are checked only then."""
    for record in records:
        if not is_sound(record):
            raise damaged(file, f"the line of card {record.id} cannot be read")


def is_sound(record: Record) -> bool:
    return record.fingerprint.isascii() and bool(_FINGERPRINT.fullmatch(record.fingerprint))


def damaged(file: Path, cause: str) -> UserError:
    return UserError(
        f"{file} is damaged: {cause}. It was left as it is. Restore it with `git checkout -- "
        f"{file.name}` or from a backup. Without one, delete it: the directory in which it was "
        "created restores it, and elsewhere cards keep their history if their file and text are as "
        "at their first build"
    )


def _header(line: bytes, file: Path) -> _Header:
    header = msgspec.json.decode(line, type=_Header)
    if header.format > FORMAT:
        raise UserError(
            f"{file} has format {header.format}, from a newer version of notes2cards. It was left "
            "as it is. Upgrade notes2cards to use it"
        )
    if header.format < 1 or not header.key:
        raise msgspec.DecodeError
    return header

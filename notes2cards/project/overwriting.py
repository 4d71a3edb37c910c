"""Choosing the output file of a build, and refusing one whose content would be lost."""

import json
from importlib import import_module
from pathlib import Path

from notes2cards.model.errors import UserError
from notes2cards.project.assembly import Deck
from notes2cards.project.project import Request

PACKAGE_SUFFIX = ".apkg"
MAX_NAME_SUFFIX_LENGTH = 60
_COLLECTION_MEMBER = "collection.anki2"
_GENANKI_CREATION_TIME = 1411124400
"""Anki writes the real creation time of a collection, and genanki this constant."""


def require_overwritable(output: Path, writer_module: str, request: Request) -> None:
    """Raise `UserError` unless `output` is absent, or is our own output in that format."""
    if not output.parent.is_dir():
        raise UserError(f"cannot write {output}: there is no folder {output.parent}")
    if not _is_existing_file(output):
        return
    if any(path.exists() and output.samefile(path) for path in request.paths + request.preambles):
        raise UserError(f"{output} is being read, so it was not overwritten. Choose another name")
    if output.suffix.lower() == PACKAGE_SUFFIX:
        is_own = _read_own_card_ids(output) is not None
    else:
        with output.open("rb") as file:
            is_own = import_module(writer_module).is_ours(file.read(4096))
    if not is_own:
        raise UserError(
            f"{output} was not written by notes2cards, and was left as it is. Choose another name "
            "with -o"
        )


def choose_default_output(deck: Deck) -> Path:
    """Return `ROOT.apkg`, or a name after the PATHs if that has cards from outside them."""
    project = deck.parts[0].project
    default = Path(project.name + PACKAGE_SUFFIX)
    if all("" in part.scope.folders for part in deck.parts) or not _is_existing_file(default):
        return default
    covered_ids = deck.shown_paths.keys() | {
        record.id
        for part in deck.parts
        for record in part.ledger.records.values()
        if record.removed or part.scope.holds(record.path)
    }
    if (_read_own_card_ids(default) or set()) <= covered_ids:
        return default
    paths = [path for part in deck.parts for path in (*part.scope.folders, *part.scope.named)]
    name = "-".join(Path(paths[0]).with_suffix("").parts) if len(paths) == 1 else "partial"
    return Path(f"{project.name}-{name[-MAX_NAME_SUFFIX_LENGTH:]}{PACKAGE_SUFFIX}")


def _is_existing_file(output: Path) -> bool:
    if output.exists() and not output.is_file():
        raise UserError(f"cannot write {output}: it is not a file")
    return output.exists()


def _read_own_card_ids(package: Path) -> set[str] | None:
    """Return the ids in `package`, or None unless we wrote it. Anki's exports can hold reviews."""
    import sqlite3
    import zlib
    from contextlib import closing
    from zipfile import BadZipFile, ZipFile

    from notes2cards.writers.note_type import NOTE_TYPE_ID

    # `mktemp` leaves an empty file for us to fill, but a link may lead to an empty note.
    if package.stat().st_size == 0 and not package.is_symlink():
        return set()
    try:
        with ZipFile(package) as archive, closing(sqlite3.connect(":memory:")) as database:
            members = {name for name in archive.namelist() if not name.isdigit()}
            if members != {_COLLECTION_MEMBER, "media"}:
                return None
            database.deserialize(archive.read(_COLLECTION_MEMBER))
            query = "SELECT crt, models, (SELECT count(*) FROM revlog) FROM col"
            ((creation_time, models, review_count),) = database.execute(query)
            is_unused = creation_time == _GENANKI_CREATION_TIME and not review_count
            if not is_unused or list(json.loads(models)) != [str(NOTE_TYPE_ID)]:
                return None
            return {guid for (guid,) in database.execute("SELECT guid FROM notes")}
    except (BadZipFile, zlib.error, sqlite3.Error, ValueError, TypeError, RuntimeError, EOFError):
        return None

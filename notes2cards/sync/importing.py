"""Adding notes to Anki. Only an import can set the guid by which later imports match a note."""

import re
import time
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import md5
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace

from notes2cards.model.entry import Entry
from notes2cards.model.errors import UserError
from notes2cards.sync.client import Client, RefusedError
from notes2cards.temporary import create_temporary_directory
from notes2cards.writers.anki import write_package
from notes2cards.writers.note_type import Model

MAX_UPLOAD_BYTES = 64 * 2**20
"""AnkiConnect's limit on one file. Each picture is below it, by `MAX_FILE_BYTES`."""
DIALOG_TIMEOUT_SECONDS = 300
_POLL_INTERVAL_SECONDS = 0.5
_PACKAGE_NAME = "notes2cards-sync.apkg"
_FILE_ACCESS_ERROR = re.compile(rf"(?i){_PACKAGE_NAME}|no such file|not found|permission denied")


class Importer:
    """Imports notes as `model`, or as our unmodified note type if that is None.

    AnkiConnect's own import switches on three options of Anki's import dialog for good, and no
    action restores them. With `on_dialog`, the dialog is opened instead, after a call to it.
    """

    def __init__(
        self, client: Client, model: Model | None, on_dialog: Callable[[], None] | None
    ) -> None:
        self._client = client
        self._model = model
        self._on_dialog = on_dialog

    def add_notes(self, entries: list[Entry]) -> None:
        with create_temporary_directory() as directory:
            package = directory.absolute() / _PACKAGE_NAME
            with package.open("wb") as file:
                write_package(entries, file, self._model)
            try:
                if self._on_dialog:
                    self._require_readable(package)
                self._import_package(package.as_posix(), entries)
                return
            except RefusedError as error:
                if not _FILE_ACCESS_ERROR.search(error.reason):
                    raise
        # An Anki in a sandbox, or on the Windows side of WSL, cannot read our files.
        upload_media(entries, self._client)
        path = f"{self._client.ask('getMediaDirPath')}/{_PACKAGE_NAME}"
        for batch, content in self._split_into_packages([replace(e, media=()) for e in entries]):
            _upload_file(_PACKAGE_NAME, content, self._client)
            try:
                self._import_package(path, batch)
            finally:
                with suppress(RefusedError):
                    self._client.ask("deleteMediaFile", filename=_PACKAGE_NAME)

    def _require_readable(self, package: Path) -> None:
        """Raise `RefusedError` if Anki cannot read beside `package`; its dialog would not tell us.

        AnkiConnect reads the probe file, and stores nothing as its hash equals `skipHash`.
        """
        probe = package.with_name(f"{package.name}.probe")
        probe.write_bytes(b"probe")
        probe_hash = md5(b"probe", usedforsecurity=False).hexdigest()
        self._client.ask(
            "storeMediaFile", filename=probe.name, path=str(probe), skipHash=probe_hash
        )

    def _split_into_packages(self, entries: list[Entry]) -> Iterator[tuple[list[Entry], bytes]]:
        file = BytesIO()
        write_package(entries, file, self._model)
        if len(file.getvalue()) <= MAX_UPLOAD_BYTES or len(entries) == 1:
            yield entries, file.getvalue()
            return
        middle = len(entries) // 2
        yield from self._split_into_packages(entries[:middle])
        yield from self._split_into_packages(entries[middle:])

    def _import_package(self, path: str, entries: list[Entry]) -> None:
        if self._on_dialog is None:
            self._client.ask("importPackage", path=path)
            return
        self._on_dialog()
        # Within `multi`, AnkiConnect 26.12 replies when the import ends or is cancelled, and
        # 25.11 at once.
        self._client.ask_each([("guiImportFile", {"path": path})])
        deadline = time.monotonic() + DIALOG_TIMEOUT_SECONDS
        while not self._client.ask("findNotes", query=f"Key:{entries[0].id}"):
            if time.monotonic() > deadline:
                raise UserError(
                    f"the new cards were not imported within {DIALOG_TIMEOUT_SECONDS} seconds. "
                    "Close Anki's import dialog, and sync again"
                )
            time.sleep(_POLL_INTERVAL_SECONDS)


def upload_media(entries: Iterable[Entry], client: Client) -> None:
    """Upload the pictures of `entries` that Anki lacks, one in each request."""
    if files := {media.name: media.file for entry in entries for media in entry.media}:
        # A name is a hash of the content, so an existing file is the same file.
        for name in sorted(files.keys() - client.ask("getMediaFilesNames", pattern="n2c-*")):
            _upload_file(name, Path(files[name]).read_bytes(), client)


def _upload_file(name: str, content: bytes, client: Client) -> None:
    client.ask("storeMediaFile", filename=name, data=b64encode(content).decode())

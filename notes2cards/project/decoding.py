"""Reading a file as text, or refusing it with the cause."""

import codecs
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from notes2cards.model.errors import MAX_FILE_BYTES, UnreadableFileError
from notes2cards.model.source import Source

UTF_8 = "UTF-8"
_WIDE_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_ISO_2022_ESCAPE = b"\x1b$"


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def read_source(file: Path, path: str) -> Source:
    """Return the text of the UTF-8 `file`, which the project knows as `path`."""
    return create_source(path, decode_file(file, lambda: UTF_8)[0])


def create_source(path: str, text: str) -> Source:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Source(path, composed(text.removeprefix("\ufeff")))


def read_bytes(file: Path) -> bytes:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES // 10**6} MB"
            raise UnreadableFileError(file, f"is over the limit of {limit} for a note")
        return file.read_bytes()
    except OSError as error:
        raise UnreadableFileError(file, f"cannot be read: {error.strerror}") from None


def decode_file(file: Path, get_declared_encoding: Callable[[], str]) -> tuple[str, str]:
    """Return the text and its encoding: UTF-8 if the bytes are valid UTF-8, else as declared.

    Single-byte codecs accept any input, so a declaration is not applied to bytes that refute it.
    """
    data = read_bytes(file)
    is_wide = data.startswith(_WIDE_BOMS) or (0 in data and data.count(0) * 10 > len(data))
    if not is_wide and not (_ISO_2022_ESCAPE in data and data.isascii()):
        with suppress(UnicodeError):
            return data.decode(UTF_8), UTF_8
    encoding = get_declared_encoding()
    if is_wide and 0 not in "a".encode(encoding):
        raise UnreadableFileError(file, f"is UTF-16 or binary, not {encoding}. Save it as UTF-8")
    if not is_wide and (0 in "a".encode(encoding) or _is_mostly_utf8(data)):
        encoding = UTF_8
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableFileError(
            file,
            f"is not {encoding} text (byte 0x{data[error.start]:02X} in line {line}). Save it as "
            "UTF-8, or name its encoding in the `encoding` setting of notes2cards.toml",
        ) from None


def decode_lossily(data: bytes) -> str:
    return data.decode("utf-16" if data.startswith(_WIDE_BOMS) else UTF_8, errors="replace")


def _is_mostly_utf8(data: bytes) -> bool:
    """Return whether `data` has more valid multi-byte UTF-8 sequences than invalid ones."""
    text = data.decode(UTF_8, errors="replace")
    non_ascii_count = len(text) - len(text.encode("ascii", errors="ignore"))
    return data.startswith(codecs.BOM_UTF8) or non_ascii_count > 2 * text.count("\ufffd")

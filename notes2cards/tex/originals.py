"""The comment by which exported Markdown remembers a formula that it had to change for MathJax."""

import re
from urllib.parse import unquote
from zlib import crc32

_COMMENT = re.compile(r"[\s>]{0,400}%%tex (\w{4}) ((?:[^%\n]|%[0-9A-F]{2})*)%%")
_UNSAFE = re.compile(r"[%$|`<\[\]\n]")


def original_comment(tex: str, shown: str) -> str:
    safe = _UNSAFE.sub(lambda character: f"%{ord(character[0]):02X}", re.sub(r"\s+", " ", tex))
    return f"%%tex {_checksum(shown)} {safe}%%"


def original_after(text: str, position: int, shown: str) -> str | None:
    """The original in the comment at `position`, unless someone has edited the formula since."""
    comment = _COMMENT.match(text, position)
    return unquote(comment[2]) if comment and comment[1] == _checksum(shown) else None


def _checksum(tex: str) -> str:
    return f"{crc32(''.join(tex.split()).encode()) & 0xFFFF:04x}"

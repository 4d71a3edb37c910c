"""Keeping text as text, both in HTML and in the markup that Anki adds to it."""

import re

_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f"
# At the end of a text, the next text could complete what a bracket or a backslash begins.
_ANKI_MARKUP = r"\[(?=sound:|anki:|/?latex\]|/?\$\$?\]|\[type:|\Z)"
_SPECIAL = re.compile(rf"[&<>{_CONTROLS}]|{_ANKI_MARKUP}", re.IGNORECASE)
_MAY_BE_SPECIAL = re.compile(rf"[&<>[{_CONTROLS}]").search
_MATHS_OPENER = re.compile(r"\\(?:[([]|&#91;|\Z)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "[": "&#91;"}


def code(text: str) -> str:
    """For maths, and for the inside of a `code` element, where MathJax does not look."""
    if _MAY_BE_SPECIAL(text):
        return _SPECIAL.sub(lambda match: _ENTITIES.get(match[0], ""), text)
    return text


def prose(text: str) -> str:
    text = code(text).replace("\n", " ")
    return _MATHS_OPENER.sub(r"<code>\g<0></code>", text) if "\\" in text else text


def attribute(text: str) -> str:
    return code(text).replace('"', "&quot;").replace("'", "&#39;").replace("\n", " ")

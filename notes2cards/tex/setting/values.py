"""Lengths, colours and column layouts, reduced to what MathJax accepts."""

import re
from collections.abc import Mapping
from typing import NamedTuple

LENGTH = re.compile(r" ?([-+]? ?(?:\d+[.,]?\d*|[.,]\d+)) ?(pt|em|ex|mu|px|in|cm|mm|pc)?| ?-")
STRETCH = re.compile(r"(?: ?(?:plus|minus) ?-?[\d.]+ ?(?:fil+|[a-z]{2}))+")
_COLOUR = re.compile(r"#[0-9A-Fa-f]{6}\b|#[0-9A-Fa-f]{3}\b|[A-Za-z]+")
_COLOUR_PARTS = re.compile(r"(\d{1,3}(?:\.\d*)?|\.\d+)")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_REPEATED_COLUMNS = re.compile(rf"\* ?\{{ ?(\d\d?) ?\}} ?({_GROUP}|[lcr])")
_COLUMN_PART = re.compile(rf"[@!<>pmb] ?{_GROUP}|\[[^]]*\]|\\[A-Za-z]+|[A-Za-z|:]")
_SPACING = re.compile(r"(?:[ ~{}]|\\[ ,;:!]|\\q?quad)*(?:\\[hm]?(?:space|skip|kern).*)?")


def length(text: str, otherwise: str = "0em") -> str:
    """A length in terms of the page, which a card lacks, gives `otherwise`."""
    match = LENGTH.match(text)
    return (
        re.sub("[ +]", "", match[1]).replace(",", ".") + match[2]
        if match and match[2]
        else otherwise
    )


def colour(model: str, value: str) -> str:
    """Of a mixture such as `red!50!black`, the first colour."""
    numbers = [float(number) for number in _COLOUR_PARTS.findall(value)]
    if model == "HTML":
        value = "#" + value.strip()
    elif model in ("rgb", "RGB", "gray") and len(numbers) in (1, 3):
        scale = 1 if model == "RGB" else 255
        value = "#" + "".join(f"{min(255, round(n * scale)):02x}" for n in (numbers * 3)[:3])
    match = _COLOUR.match(value.strip())
    return match[0] if match else "inherit"


def character(code: str) -> str:
    r"""What `\unicode{x41}` or `\unicode{65}` stands for."""
    if not re.fullmatch("x[0-9A-Fa-f]{1,5}|[0-9]{1,6}", code):
        return "?"
    found = chr(int(code[1:], 16) if code[0] == "x" else int(code))
    return found if found.isprintable() and found not in "\\{}$" else "?"


class Columns(NamedTuple):
    r"""`inserts` holds what `@{\to}` puts before the column with that index."""

    layout: str = ""
    inserts: Mapping[int, str] = {}


def columns(written: str) -> Columns:
    written = _REPEATED_COLUMNS.sub(
        lambda match: _unbraced(match[2]) * int(match[1]), written[:500]
    )
    layout, inserts = "", {}
    for part in _COLUMN_PART.findall(written):
        if part[0] in "@!" and not _SPACING.fullmatch(insert := _unbraced(part[1:].strip())):
            inserts[sum(map(str.isalpha, layout))] = insert
        elif part[0] in "|:":
            layout += part
        elif part[0].isalpha():
            layout += part.lower() if part in "lcrLCR" else "l" if part[0] in "pmbX" else "c"
    return Columns(layout or "c", inserts)


def _unbraced(group: str) -> str:
    return group[1:-1] if group.startswith("{") else group

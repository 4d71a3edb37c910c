"""Keeping text as text in Obsidian's Markdown."""

import re

NOTHING = "<!---->"
"""Keeps two pieces of markup apart."""

_SPACE = re.compile(r"[\x00-\x20\x7f]+")
_MARKUP = re.compile(
    r"[\\*_\[$`|~^{]|#(?!\s)|&(?=#?\w+;)|%(?=%)|=(?==)|:(?=//)|(?<=[%=])[%=]|[!%=]$|^[%=]"
)
_TAG_START = re.compile(r"<(?![ \d=])")
_BLOCK_MARK = re.compile(r"^(\d{1,9}(?=[.)])|(?=[-+>#:]))")


def escaped(text: str) -> str:
    return _TAG_START.sub("&lt;", _MARKUP.sub(r"\\\g<0>", _SPACE.sub(" ", text)))


def guarded(line: str) -> str:
    """A line of prose that cannot be taken for a list, a quote or a heading."""
    return _BLOCK_MARK.sub(r"\1\\", line.strip())


def quoted(block: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in block.split("\n"))

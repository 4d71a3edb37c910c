"""Removing TeX's `%` comments."""

import re

from notes2cards.model.mapped import MappedText

# As in TeX, a comment takes its line end and the next line's indent, but not a blank line.
COMMENT = r"%[^\n]*(?:\n[ \t]*+(?!\n))?"
_COMMENT_OR_ESCAPE = re.compile(rf"\\[\\%]|({COMMENT})")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z@]+\Z")


def ends_in_command(text: str, end: int | None = None) -> bool:
    """Whether a letter put at `end` would run on into the name of a command."""
    end = len(text) if end is None else end
    start = text.rfind("\\", max(0, end - 60), end)
    return start >= 0 and _ENDS_IN_COMMAND.match(text, start, end) is not None


def in_place_of_comment(match: re.Match[str]) -> str:
    """Nothing, or the space that keeps a command apart from the next line's first letter."""
    text = match.string
    runs_on = text[match.end() : match.end() + 1].isalpha() and ends_in_command(text, match.start())
    return " " if runs_on else ""


def strip_comments(tex: MappedText) -> MappedText:
    if "%" not in tex.text:
        return tex
    parts, done = [], 0
    for match in _COMMENT_OR_ESCAPE.finditer(tex.text):
        if match[1]:
            parts.append(tex.slice(done, match.start()))
            gap = in_place_of_comment(match)
            parts.append(MappedText.standing_for(gap, tex.span(*match.span())))
            done = match.end()
    return MappedText.join([*parts, tex.slice(done)])

"""Finding commands, groups and arguments in TeX that is free of comments."""

import re
from typing import NamedTuple

COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
TOKEN = re.compile(r"\\(?:[A-Za-z]+|.)|.", re.DOTALL)
_SPACE = re.compile(r"\s*")
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_BRACES_AND_BRACKET = re.compile(r"\\.|[{}\]]", re.DOTALL)


class Argument(NamedTuple):
    """The content lies from `start` to `end`; `after` is past the closing delimiter."""

    start: int
    end: int
    after: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def group_at(text: str, position: int) -> Argument | None:
    """The `{…}` that follows, if one does and it is closed."""
    return _delimited(text, skip_space(text, position), "{", "}", _BRACES)


def optional_at(text: str, position: int) -> Argument | None:
    """The `[…]` that follows, if one does and it is closed."""
    option = _delimited(text, skip_space(text, position), "[", "]", _BRACES_AND_BRACKET)
    # A `[` that was left open would otherwise take the `]` of a later statement's title.
    return None if option and _spans_environments(option.of(text)) else option


def _spans_environments(option: str) -> bool:
    if "\n" not in option:
        return False
    begin_count, end_count = option.count(r"\begin{"), option.count(r"\end{")
    return begin_count != end_count or (begin_count > 0 and option.count("[") > option.count("]"))


def argument_at(text: str, position: int) -> Argument | None:
    """The group or single token that follows, as TeX would take it for a macro."""
    token = TOKEN.match(text, skip_space(text, position))
    if token is None or token[0] == "}":
        return None
    if token[0] == "{":
        return group_at(text, token.start())
    return Argument(token.start(), token.end(), token.end())


def _delimited(
    text: str, position: int, opener: str, closer: str, marks: re.Pattern[str]
) -> Argument | None:
    if not text.startswith(opener, position):
        return None
    depth = 0
    for mark in marks.finditer(text, position + 1):
        if depth == 0 and mark[0] == closer:
            return Argument(position + 1, mark.start(), mark.end())
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth < 0:
            break
    return None

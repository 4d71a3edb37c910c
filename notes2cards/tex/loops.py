r"""Loops, with which preambles define whole alphabets and courses include their lectures."""

import re
from functools import partial

from notes2cards.tex.comments import ends_in_command
from notes2cards.tex.macros import Call, Macro, arguments_at
from notes2cards.tex.scan import TOKEN

_MOST_TURNS = 200
_RANGE = re.compile(r"([0-9]{1,4}|[A-Za-z]),\.\.\.,([0-9]{1,4}|[A-Za-z])")
_VARIABLE = re.compile(r"\s*(\\[A-Za-z@]+)\s*(?:in|:=)")


def _spelled_out(span: re.Match[str]) -> str:
    first, last = span[1], span[2]
    if first.isdigit() and last.isdigit():
        return ",".join(map(str, range(int(first), int(last) + 1)[:_MOST_TURNS]))
    return ",".join(map(chr, range(ord(first[0]), ord(last[0]) + 1)))


def _items(listed: str) -> list[str]:
    listed = _RANGE.sub(_spelled_out, re.sub(r"\s*,\s*", ",", listed.strip()[:2000]))
    return list(filter(None, listed.split(",")))[:_MOST_TURNS]


def _with_variable(specification: str, by_token: bool, text: str, position: int) -> Call | None:
    variable = _VARIABLE.match(text, position)
    taken = variable and arguments_at(specification, text, variable.end())
    if not variable or not taken or len(taken[0][1]) > 5000:
        return None
    (listed, body), end = taken
    items = TOKEN.findall("".join(listed.split()))[:_MOST_TURNS] if by_token else _items(listed)
    use = re.compile(re.escape(variable[1]) + r"(?![A-Za-z@])")
    # The space keeps a letter from running on into the command before it.
    first, *rest = use.split(body.replace("#", "##"))
    pieces = [piece + " " * ends_in_command(piece) for piece in (first, *rest)]
    return Call("".join(item.join(pieces) for item in items), (), end)


def _with_handler(specification: str, text: str, position: int) -> Call | None:
    taken = arguments_at(specification, text, position)
    if taken is None:
        return None
    handler, listed = [r"\do", *taken[0]][-2:]
    return Call("".join(f"{handler[:200]}{{{item}}}" for item in _items(listed)), (), taken[1])


LOOPS: dict[str, Macro] = {
    "foreach": partial(_with_variable, "m m", False),
    "@for": partial(_with_variable, r"u\do m", False),
    "@tfor": partial(_with_variable, r"u\do m", True),
    "docsvlist": partial(_with_handler, "m"),
    "forcsvlist": partial(_with_handler, "m m"),
}

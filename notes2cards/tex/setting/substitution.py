"""Putting in the stand-ins of `tex.substitutes`."""

import re
from functools import cache

from notes2cards.tex.setting.stream import Stream, Tokens, tokenise
from notes2cards.tex.substitutes import SUBSTITUTES

_MOST_COLUMNS = 30
_SKIPPED = {
    "p": re.compile(r"\([lr]*\)"),
    "l": re.compile(r" ?=? ?-?[\d.]+ ?(?:pt|em|ex|mu|cm|mm)"),
}
_template = cache(tokenise)


def substitute(tokens: Tokens) -> Tokens:
    stream = Stream(tokens)
    result: Tokens = []
    while token := stream.next():
        if token == r"\multicolumn":
            stream.push(_spread_over_columns(stream))
        elif token in SUBSTITUTES:
            signature, template = SUBSTITUTES[token]
            stream.push(_filled(_template(template), _arguments(stream, signature)))
        else:
            result.append(token)
    return result


def _arguments(stream: Stream, signature: str) -> list[Tokens]:
    arguments = []
    for letter in signature:
        if letter == "s":
            stream.take("*")
        elif letter == "o":
            stream.optional()
        elif letter in _SKIPPED:
            stream.matching(_SKIPPED[letter])
        else:
            arguments.append(stream.argument())
    return arguments


def _filled(template: Tokens, arguments: list[Tokens]) -> Tokens:
    filled: Tokens = []
    tokens = iter(template)
    for token in tokens:
        filled += arguments[int(next(tokens)) - 1] if token == "#" else [token]
    return filled


def _spread_over_columns(stream: Stream) -> Tokens:
    count, _, body = _arguments(stream, "mmm")
    columns = "".join(count).strip()[:3]
    return body + ["&"] * (min(int(columns), _MOST_COLUMNS) - 1 if columns.isdecimal() else 0)

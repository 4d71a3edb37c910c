"""Macros, and the table that holds an author's own over the built-in conventions."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from notes2cards.model.errors import MAX_MACRO_GROWTH
from notes2cards.tex.scan import TOKEN, Argument, argument_at, group_at, optional_at, skip_space

NO_VALUE = "-NoValue-"
TRUE, FALSE = r"\BooleanTrue", r"\BooleanFalse"
PARAMETER = re.compile(r"\\.|#([1-9#])", re.DOTALL)
_LONGEST_DELIMITED = 5_000
_LONGEST_BODY = 100_000


class Call(NamedTuple):
    """One use of a macro, which ends at `end`.

    In `body`, `#1` to `#9` stand for the arguments. A `final` body is not expanded again.
    """

    body: str
    arguments: tuple[Argument | str, ...]
    end: int
    final: bool = False


Macro = Callable[[str, int], Call | None]
"""Given a text and the position just past the macro's name; None if the use does not fit."""


class Parameter(NamedTuple):
    """`between` with a `default` is optional; `until` and `body` run up to their `closer`."""

    kind: Literal["mandatory", "between", "until", "flag", "script", "body"]
    opener: str = ""
    closer: str = ""
    default: str | None = None


MANDATORY = Parameter("mandatory")


class TexMacro(Struct, frozen=True):
    """A macro that was defined in TeX."""

    body: str
    parameters: tuple[Parameter, ...] = ()

    def __call__(self, text: str, position: int) -> Call | None:
        arguments = []
        for parameter in self.parameters:
            taken = _take(parameter, text, position)
            if taken is None:
                return None
            argument, position = taken
            arguments.append(argument)
        return Call(self.body, tuple(arguments), position)


class Primitive(Struct, frozen=True):
    r"""The built-in meaning of a command, which `\let` saves before the name is redefined."""

    command: str

    def __call__(self, text: str, position: int) -> Call:
        return Call(self.command, (), position, final=True)


class MacroTable:
    r"""The macros of one note, by name without the backslash.

    Reading a note changes its table, so take a `copy` of one that notes share. An environment is
    two macros, named `begin{name}` and `end{name}`. Names in `reserved` cannot be redefined.
    """

    def __init__(self, reserved: frozenset[str] = frozenset()) -> None:
        self.own: dict[str, Macro] = {}
        self.written: dict[str, tuple[int, str]] = {}
        """Each command's definition as TeX, after its place among the definitions."""
        self.definitions = self.redefinitions = 0
        self.reserved = reserved
        self.reported: set[str] = set()
        self.allowance = MAX_MACRO_GROWTH

    def copy(self) -> "MacroTable":
        table = MacroTable(self.reserved)
        table.own, table.written = self.own.copy(), self.written.copy()
        table.definitions = self.definitions
        return table

    def reserve(self, names: frozenset[str]) -> None:
        self.reserved |= names
        self.own = {name: macro for name, macro in self.own.items() if name not in names}

    def define(self, name: str, macro: Macro) -> None:
        if name not in self.reserved:
            self.own[name] = macro

    def get(self, name: str) -> Macro | None:
        return self.own.get(name) or convention(name)


def names(words: str) -> frozenset[str]:
    return frozenset(words.split())


@cache
def convention(name: str) -> Macro | None:
    from notes2cards.tex.conventions import CONVENTIONS  # It is written with this module's types.

    found = CONVENTIONS.get(name)
    if not isinstance(found, str):
        return found
    count = max((int(digit) for digit in re.findall(r"#([1-9])", found)), default=0)
    return TexMacro(found, (MANDATORY,) * count)


@lru_cache(maxsize=1024)
def parameters_of(specification: str) -> tuple[Parameter, ...]:
    """The parameters that an xparse specification such as `s O{1} m` describes."""
    parameters: list[Parameter] = []
    position = 0

    def take() -> str:
        nonlocal position
        argument = argument_at(specification, position)
        position = argument.after if argument else len(specification)
        return argument.of(specification) if argument else ""

    while position < len(specification) and len(parameters) < 9:
        letter = take()
        if letter in ("m", "v"):
            parameters.append(MANDATORY)
        elif letter in ("s", "t"):
            parameters.append(Parameter("flag", "*" if letter == "s" else take()))
        elif letter.lower() in ("o", "g", "d", "r"):
            fences = {"o": ("[", "]"), "g": ("{", "}")}.get(letter.lower())
            opener, closer = fences or (take(), take())
            default = take() if letter.isupper() else NO_VALUE
            parameters.append(Parameter("between", opener, closer, default))
        elif letter in ("e", "E"):
            parameters += [Parameter("script", token) for token in TOKEN.findall(take())]
        elif letter == "b":
            parameters.append(Parameter("body"))
        elif letter == "u":
            parameters.append(Parameter("until", closer=take()))
        elif letter in (">", "="):
            take()
    return tuple(parameters)


def arguments_at(specification: str, text: str, position: int) -> tuple[list[str], int] | None:
    """The text of each argument that an xparse specification asks for, and where they end."""
    call = TexMacro("", parameters_of(specification))(text, position)
    if call is None:
        return None
    return [part if isinstance(part, str) else part.of(text) for part in call.arguments], call.end


def _take(parameter: Parameter, text: str, position: int) -> tuple[Argument | str, int] | None:
    kind, opener, closer, default = parameter
    start = skip_space(text, position)
    if kind == "mandatory":
        argument = argument_at(text, start)
    elif kind == "body":
        end = text.find(closer, start, start + _LONGEST_BODY)
        argument = Argument(start, end, end + len(closer)) if end >= 0 else None
    elif kind == "until":
        argument = _until(text, start, closer)
    elif not text.startswith(opener, start):
        absent = {"flag": FALSE, "script": NO_VALUE}.get(kind, default)
        return None if absent is None else (absent, position)
    elif kind == "flag":
        return TRUE, start + len(opener)
    elif kind == "script":
        argument = argument_at(text, start + len(opener))
    elif opener in ("[", "{") and closer in ("]", "}"):
        argument = (optional_at if opener == "[" else group_at)(text, start)
    else:
        argument = _until(text, start + len(opener), closer, opener)
    return (argument, argument.after) if argument else None


def _until(text: str, start: int, closer: str, opener: str = "") -> Argument | None:
    depth = 0
    for token in TOKEN.finditer(text, start, start + _LONGEST_DELIMITED):
        whole = closer.startswith(token[0]) or (closer == " " and token[0].isspace())
        if depth == 0 and whole and text.startswith(closer.strip(), token.start()):
            return Argument(start, token.start(), token.start() + len(closer))
        if token[0] in ("{", opener):
            depth += 1
        elif token[0] == "}" or (opener and token[0] == closer):
            depth -= 1
            if depth < 0:
                break
    return None

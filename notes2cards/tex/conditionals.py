r"""TeX's ways to choose: `\if…\else…\fi`, `\ifthenelse`, `\IfValueTF`, `\@ifstar` and the like."""

import operator
import re
from collections.abc import Callable
from functools import partial

from notes2cards.tex.commands import is_known
from notes2cards.tex.definitions import NAME
from notes2cards.tex.loops import LOOPS
from notes2cards.tex.macros import (
    MANDATORY,
    NO_VALUE,
    TRUE,
    Call,
    Macro,
    MacroTable,
    TexMacro,
    arguments_at,
    names,
)
from notes2cards.tex.scan import Argument, argument_at, group_at, skip_space

Control = Callable[[MacroTable, str, int], Call | None]
"""A macro that needs the table."""
_Test = Callable[[MacroTable, str, int], tuple[bool, int]]

_BRANCHING = re.compile(r"\\(?:newif\s*\\[A-Za-z@]+|(if[A-Za-z@]*|else|fi)(?![A-Za-z@])|.)")
_TOKEN = re.compile(r"\s*(\\[A-Za-z@]+|\\.|.)", re.DOTALL)
_COMPARISON = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})(?:\s*\\relax\b)?")
_MEASUREMENT = re.compile(r"[^<=>\n]{0,80}[<=>]\s*(?:-?[\d.]+[a-z]{0,2}|\\[A-Za-z@]+)")
_EMPTY_TEST = re.compile(
    r"\s*(\\relax|\\@?empty|\\\\|[&$!])\s*(?:\\detokenize\s*\{(.{0,999}?)\}|(.{0,999}?))\s*\1", re.S
)
_CSNAME = re.compile(r"\s*([^\\{}]{0,80}?)\s*\\endcsname")
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_NOTHING = (r"\empty", r"\@empty", r"\relax", r"\undefined", r"\@undefined")


def _is_defined(table: MacroTable, name: str) -> bool:
    return name in table.own or is_known(name)


def _same_tokens(table: MacroTable, text: str, position: int) -> tuple[bool, int]:
    if bracketed := _EMPTY_TEST.match(text, position):
        return not (bracketed[2] or bracketed[3] or "").strip(), bracketed.end()
    first = _TOKEN.match(text, position)
    second = first and _TOKEN.match(text, first.end())
    if not first or not second:
        return False, position

    def meaning(token: str) -> object:
        if token in _NOTHING or (token[0] == "\\" and not _is_defined(table, token[1:])):
            return TexMacro("")
        return table.own.get(token[1:], token)

    return meaning(first[1]) == meaning(second[1]), second.end()


def _compares(table: MacroTable, text: str, position: int) -> tuple[bool, int]:
    if numbers := _COMPARISON.match(text, position):
        return _RELATIONS[numbers[2]](int(numbers[1]), int(numbers[3])), numbers.end()
    unknown = _MEASUREMENT.match(text, position)
    return False, unknown.end() if unknown else position


def _defined(table: MacroTable, text: str, position: int) -> tuple[bool, int]:
    name = NAME.match(text, skip_space(text, position)) or _CSNAME.match(text, position)
    return (_is_defined(table, name[1]), name.end()) if name else (False, position)


def _always(value: bool) -> _Test:
    return lambda table, text, position: (value, position)


_TESTS: dict[str, _Test] = {
    **dict.fromkeys(("iftrue", "ifpdf", "ifpdftex", "ifPDFTeX", "ifhmode"), _always(True)),
    **dict.fromkeys(
        ("iffalse", "ifxetex", "ifXeTeX", "ifluatex", "ifLuaTeX", "ifvmode", "ifinner", "ifodd"),
        _always(False),
    ),
    **dict.fromkeys(("if", "ifx", "ifcat"), _same_tokens),
    **dict.fromkeys(("ifnum", "ifdim"), _compares),
    **dict.fromkeys(("ifdefined", "ifcsname"), _defined),
}


def _opens_conditional(text: str, use: re.Match[str]) -> bool:
    name = use[1]
    return name in _TESTS or (
        name != "iff" and name not in _TWO_WAY and not text.startswith("{", use.end())
    )


def _branches(text: str, position: int) -> tuple[Argument, Argument] | None:
    r"""What stands before and after `\else`; both end after the `\fi`."""
    depth, otherwise = 0, None
    for use in _BRANCHING.finditer(text, position):
        if use[1] == "fi" and depth == 0:
            middle = otherwise or use
            rest = otherwise.end() if otherwise else use.start()
            return (
                Argument(position, middle.start(), use.end()),
                Argument(min(skip_space(text, rest), use.start()), use.start(), use.end()),
            )
        if use[1] == "else":
            otherwise = use if depth == 0 else otherwise
        elif use[1]:
            depth += -1 if use[1] == "fi" else _opens_conditional(text, use)
    return None


def _conditional(test: _Test, table: MacroTable, text: str, position: int) -> Call | None:
    holds, position = test(table, text, position)
    branches = _branches(text, position)
    return branches and Call("#1", (branches[not holds],), branches[0].after)


def _by_mode(table: MacroTable, text: str, position: int) -> Call | None:
    """The mode is known only once formulas have been told from text."""
    branches = _branches(text, position)
    return branches and Call(r"\MathOrText{#1}{#2}", branches, branches[0].after)


def _unexpanded(table: MacroTable, text: str, position: int) -> Call | None:
    name = NAME.match(text, skip_space(text, position))
    return name and Call(name[0], (), name.end(), final=True)


def _loop(loop: Macro, table: MacroTable, text: str, position: int) -> Call | None:
    return loop(text, position)


def _named_definition(table: MacroTable, text: str, position: int) -> Call | None:
    r"""`\csdef{name}#1{body}`"""
    name = group_at(text, position)
    end = name and text.find("{", name.after, name.after + 30)
    body = group_at(text, end) if end and end > 0 else None
    if not name or not body:
        return None
    rest = Argument(name.after, body.after, body.after)
    return Call(r"\gdef\csname #1\endcsname#2", (name, rest), body.after)


def _flag(value: str, count: int) -> Control:
    def control(table: MacroTable, text: str, position: int) -> Call | None:
        taken = arguments_at("m" * count, text, position)
        if taken is not None:
            table.define("if" + taken[0][0], TexMacro(r"\if" + (value or taken[0][1].strip())))
        return taken and Call("", (), taken[1])

    return control


def _fixed(body: str, count: int) -> Control:
    return lambda table, text, position: TexMacro(body, (MANDATORY,) * count)(text, position)


def _choice(
    tested: int, test: Callable[..., bool], outcomes: str, table: MacroTable, text: str, at: int
) -> Call | None:
    """A test of `tested` arguments, then one argument for each of the `outcomes`, T or F."""
    arguments = []
    for _ in range(tested + len(outcomes)):
        argument = argument_at(text, at)
        if argument is None:
            return None
        if name := NAME.match(text, argument.start) if argument.end == argument.after else None:
            argument = Argument(name.start(), name.end(), name.end())
        arguments.append(argument)
        at = argument.after
    holds = test(table, *(argument.of(text).strip() for argument in arguments[:tested]))
    chosen = outcomes.find("T" if holds else "F")
    return Call("#1", (arguments[tested + chosen] if chosen >= 0 else "",), at)


def _is_on(table: MacroTable, flag: str) -> bool:
    return table.own.get("if" + flag) != TexMacro(r"\iffalse")


def _ifthen_holds(table: MacroTable, test: str) -> bool:
    name = NAME.match(test)
    if name is None:
        return _compares(table, test, 0)[0]
    if name[1] in ("NOT", "not"):
        return not _ifthen_holds(table, test[name.end() :].strip()[:200])
    first = group_at(test, name.end())
    second = first and group_at(test, first.after)
    if first and second and name[1] == "equal":
        return first.of(test) == second.of(test)
    if first and name[1] == "boolean":
        return _is_on(table, first.of(test))
    return first is not None and name[1] == "isempty" and not first.of(test).strip()


def _next_is(star: bool, table: MacroTable, text: str, position: int) -> Call | None:
    r"""`\@ifstar` takes its star away; `\@ifnextchar` leaves its character."""
    call = _choice(0 if star else 1, lambda *_: True, "TF", table, text, position)
    token = _TOKEN.match(text, position)
    if call is None or token is None:
        return None
    following = skip_space(text, call.end)
    wanted = text[token.end()] if token[1] == "{" else token[1].replace(r"\bgroup", "{")
    if text.startswith("*" if star else wanted, following):
        return call._replace(end=following + star)
    return _choice(0 if star else 1, lambda *_: False, "TF", table, text, position)


def _csname(table: MacroTable, text: str, position: int) -> Call | None:
    name = _CSNAME.match(text, position)
    if name is None:
        return None
    known = _is_defined(table, name[1]) or table.get(name[1])
    return Call("\\" + name[1] if known else "", (), name.end())


_CHOICES: dict[str, tuple[int, Callable[..., bool]]] = {
    "IfBoolean": (1, lambda table, value: value == TRUE),
    "IfValue": (1, lambda table, value: value != NO_VALUE),
    "IfNoValue": (1, lambda table, value: value == NO_VALUE),
    "IfBlank": (1, lambda table, value: not value),
}
_TWO_WAY: dict[str, tuple[int, Callable[..., bool]]] = {
    **dict.fromkeys(("ifstrempty", "ifblank", "@ifempty", "@ifmtarg"), _CHOICES["IfBlank"]),
    **dict.fromkeys(("ifstrequal", "IfStrEq", "IfEq"), (2, lambda table, a, b: a == b)),
    "notblank": (1, lambda table, value: bool(value)),
    "ifthenelse": (1, _ifthen_holds),
    "ifdef": (1, lambda table, name: _is_defined(table, name[1:])),
    "ifcsdef": (1, _is_defined),
    "ifundef": (1, lambda table, name: not _is_defined(table, name[1:])),
    "@ifundefined": (1, lambda table, name: not _is_defined(table, name)),
    "IfFileExists": (1, lambda table, name: True),
    "texorpdfstring": (0, lambda table: True),
    **dict.fromkeys(("@ifpackageloaded", "@ifclassloaded"), (1, lambda *_: False)),
    **dict.fromkeys(("iftoggle", "ifbool"), (1, _is_on)),
}

CONTROLS: dict[str, Control] = {
    **{name: partial(_conditional, test) for name, test in _TESTS.items()},
    **{name: partial(_choice, *choice, "TF") for name, choice in _TWO_WAY.items()},
    **{
        name + outcomes: partial(_choice, *choice, outcomes)
        for name, choice in _CHOICES.items()
        for outcomes in ("TF", "T", "F")
    },
    **dict.fromkeys(
        names("expandafter global long protected makeatletter makeatother m@th"),
        _fixed("", 0),
    ),
    **dict.fromkeys(
        names(
            """
            AtBeginDocument AtEndPreamble AfterPreamble AtEndOfPackage AtEndOfClass
            @firstofone unexpanded
            """
        ),
        _fixed("#1", 1),
    ),
    **{name: partial(_loop, loop) for name, loop in LOOPS.items()},
    **dict.fromkeys(("csdef", "csgdef", "csedef", "@namedef"), _named_definition),
    **dict.fromkeys(names("newtoggle newbool newboolean togglefalse boolfalse"), _flag("false", 1)),
    **dict.fromkeys(names("toggletrue booltrue"), _flag("true", 1)),
    **dict.fromkeys(names("settoggle setbool setboolean"), _flag("", 2)),
    "@gobble": _fixed("", 1),
    "@firstoftwo": _fixed("#1", 2),
    "@secondoftwo": _fixed("#2", 2),
    "TextOrMath": _fixed(r"\MathOrText{#2}{#1}", 2),
    "noexpand": _unexpanded,
    "ifmmode": _by_mode,
    "@ifstar": partial(_next_is, True),
    "@ifnextchar": partial(_next_is, False),
    "csname": _csname,
}
LOOKING_AHEAD = names("@ifstar @ifnextchar")
"""These look past their own arguments."""

r"""Learning macros from `\newcommand`, `\def` and their relatives."""

import re
from collections.abc import Callable
from functools import partial

from notes2cards.tex.commands import is_known
from notes2cards.tex.macros import (
    MANDATORY,
    Macro,
    MacroTable,
    Parameter,
    Primitive,
    TexMacro,
    arguments_at,
    convention,
    parameters_of,
)
from notes2cards.tex.scan import Argument, group_at, optional_at

NAME = re.compile(r"\\([A-Za-z@]+|.)", re.DOTALL)
"""A command as a package spells it, where `@` is a letter."""
_DEFINED = re.compile(
    r"\s*(\*?)\s*(\{\s*)?\\(?:csname\s*([\w@*]+)\s*\\endcsname|([A-Za-z@]+|.))(?(2)\s*\})"
)
_ENVIRONMENT = re.compile(r"\s*\*?\s*\{([^{}\\]+)\}")
_PARAMETER_TEXT = re.compile(r"\s*([^{}]{0,200})(?=\{)")
_LET_TARGET = re.compile(r"\s*=?\s*(?:\\csname\s*([\w@*]+)\s*\\endcsname|\\([A-Za-z@]+|.)|(.))")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")

Definer = Callable[[MacroTable, str, int], int | None]
"""Learns the definition that starts at a position, and returns where it ends."""


def define_from(text: str, table: MacroTable) -> None:
    """Learn every definition in some TeX, which may hold comments."""
    from notes2cards.model.mapped import MappedText
    from notes2cards.model.source import Source
    from notes2cards.tex.comments import strip_comments
    from notes2cards.tex.expansion import expand  # Expansion is what meets the definitions.

    expand(strip_comments(MappedText.of(Source("", text))), table, [])


def name_defined_at(text: str, position: int) -> str:
    defined = _DEFINED.match(text, position)
    return defined[3] or defined[4] if defined else ""


def _meaning(table: MacroTable, name: str) -> Macro:
    return table.get(name) or Primitive("\\" + name)


def _define(table: MacroTable, name: str, body: str, parameters: tuple[Parameter, ...]) -> None:
    if "\\" + name in body and (is_known(name) or table.get(name)):
        # A macro that names itself can only mean the command that it replaces.
        earlier = f"{name}@" + str(table.definitions).translate(_DIGITS_AS_LETTERS)
        table.define(earlier, _meaning(table, name))
        body = NAME.sub(lambda use: "\\" + earlier if use[1] == name else use[0], body)
    table.define(name, TexMacro(body, parameters))


def _counted(text: str, position: int) -> tuple[tuple[Parameter, ...], int]:
    """The parameters that `[2][default]` declares."""
    count = optional_at(text, position)
    if count is None:
        return (), position
    digit = count.of(text).strip()
    parameters = [MANDATORY] * (int(digit) if digit in tuple("123456789") else 0)
    default = optional_at(text, count.after)
    if default is None:
        return tuple(parameters), count.after
    return (Parameter("between", "[", "]", default.of(text)), *parameters[1:]), default.after


def _specified(text: str, position: int) -> tuple[tuple[Parameter, ...], int]:
    group = group_at(text, position)
    return (parameters_of(group.of(text)), group.after) if group else ((), position)


def _delimited(text: str, position: int) -> tuple[tuple[Parameter, ...], int]:
    r"""The parameters of a `\def`, such as `#1#2` or `(#1,#2)`."""
    written = _PARAMETER_TEXT.match(text, position)
    if written is None:
        return (), position
    opener, *closers = re.split(r"#+[1-9]", written[1])
    parameters = [
        Parameter("until", closer=closer.strip() or " ") if closer else MANDATORY
        for closer in closers
    ]
    if opener.strip() and parameters and parameters[0].closer:
        parameters[0] = Parameter("between", opener.strip(), parameters[0].closer)
    return tuple(parameters), written.end()


_Signature = Callable[[str, int], tuple[tuple[Parameter, ...], int]]


def _command(
    signature: _Signature, table: MacroTable, text: str, position: int, *, provide: bool = False
) -> int | None:
    defined = _DEFINED.match(text, position)
    if defined is None:
        return None
    name = defined[3] or defined[4]
    parameters, position = signature(text, defined.end())
    body = group_at(text, position) or _bare_command(text, position)
    if body and not (provide and (name in table.own or (is_known(name) and not convention(name)))):
        _define(table, name, body.of(text), parameters)
    return body.after if body else None


def _bare_command(text: str, position: int) -> Argument | None:
    command = NAME.match(text, position + text.startswith(" ", position))
    return Argument(command.start(), command.end(), command.end()) if command else None


def _let(table: MacroTable, text: str, position: int) -> int | None:
    defined = _DEFINED.match(text, position)
    if defined is None:
        return None
    name = defined[3] or defined[4]
    target = _DEFINED.match(text, defined.end()) or _LET_TARGET.match(text, defined.end())
    if target is None:
        return None
    other = target[3] or target[4] if target.re is _DEFINED else target[1] or target[2]
    if other in ("relax", "undefined", "@undefined"):
        table.own.pop(name, None)
    else:
        table.define(name, _meaning(table, other) if other else TexMacro(target[3]))
    return target.end()


def _operator(table: MacroTable, text: str, position: int) -> int | None:
    defined = _DEFINED.match(text, position)
    body = defined and (group_at(text, defined.end()) or _bare_command(text, defined.end()))
    if not defined or not body:
        return None
    _define(table, defined[3] or defined[4], rf"\operatorname{defined[1]}{{{body.of(text)}}}", ())
    return body.after


def _paired(groups: int, table: MacroTable, text: str, position: int) -> int | None:
    """The three forms of mathtools: two delimiters, then a body, then code on either side."""
    defined = _DEFINED.match(text, position)
    if defined is None:
        return None
    parameters, position = _counted(text, defined.end()) if groups > 2 else ((), defined.end())
    taken = arguments_at("m" * groups, text, position)
    if taken is None:
        return None
    parts, end = taken
    if groups < 5:
        parts = ["", *parts[:2], "", *(parts[2:] or ["#1"])]
    before, left, right, after, body = (
        re.sub(r"#([1-7])", lambda use: f"#{int(use[1]) + 2}", part) for part in parts
    )
    sized = body.replace(r"\delimsize", r"\middle")
    plain = body.replace(r"\delimsize", "")
    body = (
        rf"{before}\IfBooleanTF{{#1}}{{\left{left or '.'} {sized} \right{right or '.'}}}"
        rf"{{#2{left} {plain} #2{right}}}{after}"
    )
    parameters = (*parameters_of("s O{}"), *(parameters or (MANDATORY,)))
    _define(table, defined[3] or defined[4], body, parameters)
    return end


def _environment(signature: _Signature, table: MacroTable, text: str, position: int) -> int | None:
    named = _ENVIRONMENT.match(text, position)
    if named is None:
        return None
    name = named[1].strip()
    parameters, position = signature(text, named.end())
    taken = arguments_at("m O{}" if signature is _with_body else "m m", text, position)
    if taken is None:
        return None
    (opening, closing), end = taken
    if parameters and parameters[-1].kind == "body":
        parameters = (*parameters[:-1], Parameter("body", closer=rf"\end{{{name}}}"))
        opening, closing = opening.replace(r"\BODY", f"#{len(parameters)}") + closing, ""
    table.define(f"begin{{{name}}}", TexMacro(opening, parameters))
    table.define(f"end{{{name}}}", TexMacro(closing))
    return end


def _with_body(text: str, position: int) -> tuple[tuple[Parameter, ...], int]:
    parameters, position = _counted(text, position)
    return (*parameters, Parameter("body")), position


def _new_if(table: MacroTable, text: str, position: int) -> int | None:
    defined = _DEFINED.match(text, position)
    if defined is None:
        return None
    name = (defined[3] or defined[4]).removeprefix("if")
    table.define("if" + name, TexMacro(r"\iffalse"))
    for value in ("true", "false"):
        table.define(name + value, TexMacro(rf"\def\if{name}{{\if{value}}}"))
    return defined.end()


def _named(names: str, definer: Definer) -> dict[str, Definer]:
    return dict.fromkeys(names.split(), definer)


DEFINERS: dict[str, Definer] = {
    **_named(
        "newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd DeclareSIUnit",
        partial(_command, _counted),
    ),
    **_named("providecommand providerobustcmd", partial(_command, _counted, provide=True)),
    **_named("def gdef edef xdef", partial(_command, _delimited)),
    **_named(
        "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand"
        " NewExpandableDocumentCommand RenewExpandableDocumentCommand"
        " DeclareExpandableDocumentCommand",
        partial(_command, _specified),
    ),
    "ProvideDocumentCommand": partial(_command, _specified, provide=True),
    **_named("let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy", _let),
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter": partial(_paired, 2),
    "DeclarePairedDelimiterX": partial(_paired, 3),
    "DeclarePairedDelimiterXPP": partial(_paired, 5),
    **_named("newenvironment renewenvironment provideenvironment", partial(_environment, _counted)),
    **_named(
        "NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment",
        partial(_environment, _specified),
    ),
    **_named("NewEnviron RenewEnviron", partial(_environment, _with_body)),
    "newif": _new_if,
}

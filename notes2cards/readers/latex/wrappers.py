"""Telling whether an author's own environment is a statement, and which argument is its title."""

import re

from notes2cards.model.kind_names import kind_named
from notes2cards.readers.latex.declarations import printed
from notes2cards.readers.latex.kinds import kind_called
from notes2cards.readers.latex.setting import Setting, StatementType
from notes2cards.tex.macros import Parameter, TexMacro

_INNER = re.compile(r"\\begin\s*\{([^{}]*)\}")
_TITLE_KEY = re.compile(r"(?:title|name)\s*=((?:[^,{}\]]|\{(?:[^{}]|\{[^{}]*\})*\})*)")
_LABELLED = re.compile(r"(?:\\label\s*\{|label\s*=\s*\{?)([\w:-]*)#([1-9])")
_NOT_A_TITLE = re.compile(r"(?:\\label\s*\{|\\color\s*\{|(?:label|col\w+)\s*=\s*\{?)[\w:-]*#\d")
_RENAMES = re.compile(r"(?:\\newtheorem\*?\{\w+\}|\\\w*(?:name|title)\}?)\{#([1-9])\}")
_STRUCTURE = re.compile(
    r"(?<!\\)\\\[|\\begin\{(?:enumerate|itemize|description|tabular|equation|align|gather|array)"
)
_FIRST_WORDS = 4


def as_statement(setting: Setting, environment: str, opening: TexMacro) -> StatementType | None:
    """None also for an environment that wraps a statement, a list or a formula."""
    parameters = [each for each in opening.parameters if each.kind != "body"]
    arguments = "".join("[" if each.opener == "[" else "?" for each in parameters)
    inner = _INNER.findall(opening.body)
    if inner and (renames := _RENAMES.search(opening.body)):
        return StatementType("", arguments, int(renames[1]) - 1)
    if any(
        name in setting.statements or kind_called(name) or "flashcard" in name for name in inner
    ):
        return None
    if _STRUCTURE.search(opening.body):
        return None
    titled = _TITLE_KEY.search(opening.body)
    words = printed(setting, titled[1] if titled else opening.body).split()[:_FIRST_WORDS]
    name = next((word.strip(".:()-") for word in words if kind_named(word)), "")
    name = name or (kind_called(environment) or "").capitalize()
    if not name or not parameters:
        return StatementType(name) if name else None
    shown = (titled[1] if titled else "") + _NOT_A_TITLE.sub("", opening.body)
    label = _LABELLED.search(opening.body)
    labelled = (int(label[2]) - 1, label[1]) if label else (None, "")
    return StatementType(name, arguments, _title(shown, parameters), *labelled)


def _title(shown: str, parameters: list[Parameter]) -> int | None:
    """The first argument that is printed, unless it is only the word "Theorem"."""
    used = (int(digit) - 1 for digit in re.findall(r"#([1-9])", shown))
    fitting = (
        i for i in used if i < len(parameters) and not kind_named(parameters[i].default or "")
    )
    return next(fitting, None)

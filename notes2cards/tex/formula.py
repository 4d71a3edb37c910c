"""Turning a formula as written into the `Math` of the IR."""

import re
from functools import cache, partial

from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Math
from notes2cards.model.source import Span
from notes2cards.tex.annotations import MATH_ANNOTATIONS
from notes2cards.tex.cloze import normalise_blanks
from notes2cards.tex.commands import is_known
from notes2cards.tex.comments import strip_comments
from notes2cards.tex.conditionals import CONTROLS
from notes2cards.tex.definitions import DEFINERS
from notes2cards.tex.expansion import expand
from notes2cards.tex.internals import legible
from notes2cards.tex.macros import MANDATORY, Call, Macro, MacroTable, TexMacro, convention

_WORD = re.compile(r"\\(?:([A-Za-z]+)|.)", re.DOTALL)
_ENVIRONMENT = re.compile(r"\\(begin\{[^{}]*\})")

_CLOZE_ENVIRONMENT = re.compile(r"\\begin\{cloze\}(\[\d+\])?|\\end\{cloze\}")
_IN_TEXT = re.compile(r"\\(?:text[a-z]*|[mh]box|emph)\s*\{(?:[^{}$]|\{[^{}]*\}|\$[^$]*\$)*+\Z")


def _in_any_mode(count: int, text: str, position: int) -> Call | None:
    """The first argument as mathematics, also where a formula has gone over to text."""
    body = "$#1$" if _IN_TEXT.search(text, max(0, position - 200), position) else "#1"
    return TexMacro(body, (MANDATORY,) * count)(text, position)


_BY_MODE = {"ensuremath": partial(_in_any_mode, 1), "MathOrText": partial(_in_any_mode, 2)}


def read_formula(
    tex: MappedText, span: Span, table: MacroTable, diagnostics: list[Diagnostic], *, display: bool
) -> Math:
    """`table` belongs to the note: it learns the formula's definitions and what was reported."""
    tex = strip_comments(tex)
    names = _WORD.findall(tex.text)
    if "{cloze}" in tex.text:
        tex = tex.sub(_CLOZE_ENVIRONMENT, _as_command)
        names.append("cloze")
    if not all(map(_is_plain, names)) or _uses_own(table, names, tex.text):
        tex = expand(tex, table, diagnostics, partial(_find_macro, table))
        if "cloze" in tex.text:
            tex = normalise_blanks(tex, keep_hints=False)
        tex = _name_unknown(tex, table, diagnostics)
    text = tex.text
    if text[:1].isspace() or text[-1:].isspace():
        tex = tex.strip()
        if tex.text.endswith("\\") and (len(tex.text) - len(tex.text.rstrip("\\"))) % 2:
            tex = tex.slice(0, len(tex.text) - 1)
    return Math(span, tex, display)


def _find_macro(table: MacroTable, name: str) -> Macro | None:
    return _BY_MODE.get(name) or table.get(name) or MATH_ANNOTATIONS.get(name)


def _as_command(mark: re.Match[str]) -> str:
    return "}" if mark[0].startswith(r"\end") else rf"\cloze{mark[1] or ''}{{"


def report_unknown(name: str, span: Span, table: MacroTable, diagnostics: list[Diagnostic]) -> None:
    if name not in table.reported:
        table.reported.add(name)
        message = f"\\{name} is not defined. Define it in the preamble, or name one with --preamble"
        misspelt_blank = len(name) <= len("cloze") + 1 and len(set(name) & set("cloze")) >= 4
        diagnostics.append(Diagnostic("unknown-command", message, span, misspelt_blank))


@cache
def _is_plain(name: str) -> bool:
    special = name in DEFINERS or name in CONTROLS or name in _BY_MODE or name == "cloze"
    is_macro = special or name in MATH_ANNOTATIONS or convention(name)
    return not name or (is_known(name) and not is_macro)


def _uses_own(table: MacroTable, names: list[str], text: str) -> bool:
    own = table.own.keys()
    return bool(own) and not (own.isdisjoint(names) and own.isdisjoint(_ENVIRONMENT.findall(text)))


def _name_unknown(tex: MappedText, table: MacroTable, diagnostics: list[Diagnostic]) -> MappedText:
    parts, done = [], 0
    for use in _WORD.finditer(tex.text):
        name = use[1]
        if name and name != "cloze" and not is_known(name):
            span = tex.span(*use.span())
            report_unknown(name, span, table, diagnostics)
            parts += [tex.slice(done, use.start()), MappedText.standing_for(legible(name), span)]
            done = use.end()
    return MappedText.join([*parts, tex.slice(done)]) if parts else tex

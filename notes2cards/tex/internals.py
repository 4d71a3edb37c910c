"""Macros built on TeX's internals, which only TeX could carry out, and what stands in for them."""

import re
from functools import lru_cache

from notes2cards.tex.commands import is_known
from notes2cards.tex.conditionals import CONTROLS
from notes2cards.tex.definitions import NAME
from notes2cards.tex.macros import Macro, MacroTable, TexMacro, convention, names

_INTERNALS = names(
    """
        setbox sbox savebox usebox wd ht dp copy unhbox ooalign oalign ialign halign
        mathpalette mathchar mathaccent mathcode mathchardef delimiter catcode lccode
        futurelet afterassignment aftergroup dimexpr numexpr advance multiply dimen toks
        loop fontdimen settowidth settoheight widthof pdfliteral ULset larger smaller
        scalerel stretchrel ThisStyle SavedStyle stackinset clipbox trimbox usefont lineskiplimit
        """
)
_HARMLESS = re.compile(r"m@th|@empty|@undefined|(?:xymatrix|ar)@.*")
_EXPL3 = re.compile(r"\\[a-z_]{2,}_[a-z_]{2,}:[NncVxeo]+[TF]*\b")
_SETS_TEXT = re.compile(r"\\(?:begin|item|section|cloze)\b|\\[gex]?def\b|\\(?:re)?newcommand")


def legible(name: str) -> str:
    """How a command that cannot be understood is set."""
    letters = filter(str.isalpha, name.lstrip("@").partition("@")[0])
    return rf"\operatorname{{{''.join(letters)}}}"


def is_opaque(macro: Macro, table: MacroTable) -> bool:
    suspects = _suspects(macro.body) if isinstance(macro, TexMacro) else ()
    return bool(suspects) and not all(suspect in table.own for suspect in suspects)


def degraded(name: str, macro: Macro, table: MacroTable) -> Macro:
    """The macro itself if it can be carried out; else its name, applied to its arguments."""
    if not is_opaque(macro, table) or name[-1] == "}" or not isinstance(macro, TexMacro):
        return macro
    shown = [
        f"#{number}"
        for number, parameter in enumerate(macro.parameters, 1)
        if parameter.kind in ("mandatory", "until")
    ]
    if usual := convention(name):
        return usual
    if is_known(name):
        in_maths = f"\\noexpand\\{name} " + "".join(f"{{{argument}}}" for argument in shown)
    else:
        in_maths = legible(name) + (rf"\left({', '.join(shown)}\right)" if shown else "")
    return TexMacro(rf"\MathOrText{{{in_maths}}}{{{' '.join(shown)}}}", macro.parameters)


@lru_cache(maxsize=4096)
def _suspects(body: str) -> tuple[str, ...]:
    if _SETS_TEXT.search(body):
        return ()
    if function := _EXPL3.search(body):
        return (function[0],)
    return tuple(
        name
        for name in NAME.findall(body)
        if name in _INTERNALS
        or ("@" in name[:-1] and name not in CONTROLS and not _HARMLESS.fullmatch(name))
    )

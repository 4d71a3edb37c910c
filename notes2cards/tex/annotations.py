"""Editorial notes, tracked changes and redactions: text that no card or export may show.

An author's own definition of one of these names comes first, since that prints what it prints.
"""

import re
from collections.abc import Callable
from functools import partial

from notes2cards.model.mapped import MappedText
from notes2cards.tex.macros import TRUE, Call, Macro, TexMacro, parameters_of
from notes2cards.tex.scan import group_at

_HIDING_STYLE = re.compile(
    r"(?:^|;)\s*(?:display\s*:\s*none|(?:content-)?visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*(?:0+\.?0*|\.0+)(?:[a-z]+|%)?|color\s*:\s*transparent)"
    r"\s*(?:!\s*important\s*)?(?:;|$)",
    re.IGNORECASE,
)
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_OVERLAY = re.compile(r"(?:<[^<>\n]{1,40}>)?")
_ARGUMENT_START = re.compile(r"\*?\s*[\[{]")
_COMMAND = re.compile(r"\\(?:(begin\{[A-Za-z*]+\}|end\{[A-Za-z*]+\}|[A-Za-z]+)|.)", re.DOTALL)
_REDACTED = "█████"
_FIXME_LEVELS = ("note", "warning", "error", "fatal")


def is_hiding_style(css: str) -> bool:
    """Return whether the declarations in `css` make an element invisible."""
    return _HIDING_STYLE.search(_CSS_COMMENT.sub("", css)) is not None


def _call(specification: str, body: str, text: str, position: int) -> Call | None:
    """Without a `{` or `[` after it, the name is some other command, such as a symbol."""
    overlay = _OVERLAY.match(text, position)
    position = overlay.end() if overlay else position
    if not _ARGUMENT_START.match(text, position):
        return None
    return TexMacro(body, parameters_of(specification))(text, position)


def _define(names: str, specification: str, body: str = "") -> dict[str, Macro]:
    return dict.fromkeys(names.split(), partial(_call, specification, body))


def _call_fixme(text: str, position: int) -> Call | None:
    """The starred form has a second argument: the text that the note is about."""
    call = _call("s o m", "", text, position)
    if call and call.arguments[0] == TRUE:
        return _call("s o m m", "#4", text, position)
    return call


def _call_fixme_environment(
    name: str, specification: str, body: str, text: str, position: int
) -> Call | None:
    call = _call(specification, body, text, position)
    closer = rf"\end{{{name}}}"
    end = text.find(closer, call.end) if call else -1
    return call._replace(end=end + len(closer)) if call and end >= 0 else None


def _call_style(text: str, position: int) -> Call | None:
    css = group_at(text, position)
    return _call("m m", "", text, position) if css and is_hiding_style(css.of(text)) else None


def define_fixme_author(command_prefix: str, environment_prefix: str) -> dict[str, Macro]:
    r"""Return the commands and environments that `\FXRegisterAuthor` defines."""
    macros: dict[str, Macro] = {command_prefix + level: _call_fixme for level in _FIXME_LEVELS}
    for level in _FIXME_LEVELS:
        for star, specification, body in (("", "o m", ""), ("*", "o m m", "#3")):
            name = environment_prefix + level + star
            macros[f"begin{{{name}}}"] = partial(_call_fixme_environment, name, specification, body)
    return macros


ANNOTATIONS: dict[str, Macro] = {
    # todonotes, todo, ed, and names that authors commonly define to print nothing
    **_define("todo Todo TODO ToDo missingfigure ednote ignore FIXME", "s o m"),
    # pdfcomment
    **_define("pdfcomment pdfmargincomment pdffreetextcomment pdfreply pdfannot", "o m"),
    **_define("pdfsquarecomment pdfcirclecomment pdflinecomment pdftextcomment", "o m"),
    **_define("pdfmarkupcomment pdftooltip", "o m m", "#2"),
    **_define("begin{pdfsidelinecomment}", "o m"),
    "end{pdfsidelinecomment}": TexMacro(""),
    **_define("pdfcommentsetup", "m"),
    # fixme
    **define_fixme_author("fx", "anfx"),
    "fixme": _call_fixme,
    **_define("fxsetup", "m"),
    # changes, with and without its `commandnameprefix`, and latexdiff
    **_define("deleted chdeleted comment chcomment DIFdel DIFdelFL", "o m"),
    **_define("added chadded chhighlight DIFadd DIFaddFL", "o m", "#2"),
    **_define("replaced chreplaced", "o m m", "#2"),
    # censor
    **_define("censor blackout xblackout censorbox", "s o m", _REDACTED),
}
PACKAGE_ANNOTATIONS: dict[str, dict[str, Macro]] = {
    "changes": _define("highlight", "o m", "#2"),
    "trackchanges": {
        **_define("note remove", "o m"),
        **_define("add", "o m", "#2"),
        **_define("annote", "o m m", "#2"),
        **_define("change", "o m m", "#3"),
    },
    "easyReview": {
        **_define("remove", "m"),
        **_define("add highlight", "m", "#1"),
        **_define("comment", "m m", "#1"),
        **_define("replace substitute", "m m", "#2"),
    },
}
"""By package, the names that are too common to assume without it."""
MATH_ANNOTATIONS: dict[str, Macro] = {
    **ANNOTATIONS,
    **_define("marginpar marginnote", "o m"),
    **_define("mathtip texttip", "m m", "{#1}"),
    "style": _call_style,
}
"""A formula on a card cannot show a margin or a tooltip either."""


def strip_annotations(
    tex: MappedText, find_macro: Callable[[str], Macro | None] = MATH_ANNOTATIONS.get
) -> MappedText:
    """Apply the annotations in TeX that is not otherwise expanded, such as a diagram's code."""
    parts: list[MappedText] = []
    done = position = 0
    while command := _COMMAND.search(tex.text, position):
        position = command.end()
        macro = find_macro(command[1] or "")
        if macro is None or (call := macro(tex.text, position)) is None:
            continue
        parts.append(tex.slice(done, command.start()))
        kept = re.search(r"#(\d)", call.body)
        argument = call.arguments[int(kept[1]) - 1] if kept else call.body
        if isinstance(argument, str):
            parts.append(MappedText.standing_for(argument, tex.span(command.start(), call.end)))
        else:
            parts.append(strip_annotations(tex.slice(argument.start, argument.end), find_macro))
        done = position = call.end
    return MappedText.join([*parts, tex.slice(done)]) if parts else tex

"""Cutting out diagrams, with as much of the preamble as each one needs."""

import re
from collections import deque
from collections.abc import Iterable
from typing import Literal

from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Diagram
from notes2cards.model.source import Span
from notes2cards.readers.latex.setting import Setting
from notes2cards.readers.latex.verbatim import unshield
from notes2cards.tex.annotations import strip_annotations
from notes2cards.tex.conventions import fallback_definitions
from notes2cards.tex.definitions import NAME
from notes2cards.tex.macros import names
from notes2cards.tex.scan import group_at, optional_at

_Language = Literal["tikz", "xy", "asymptote", "other"]

# By environment or command: the language, and the package to load if the preamble does not.
_ENVIRONMENTS: dict[str, tuple[_Language, str]] = {
    "tikzpicture": ("tikz", "tikz"), "tikzcd": ("tikz", "tikz-cd"), "xy": ("xy", "xy"),
    "circuitikz": ("tikz", "circuitikz"), "forest": ("tikz", "forest"), "asy": ("asymptote", ""),
    "quantikz": ("tikz", "quantikz"), "MOdiagram": ("tikz", "modiagram"), "picture": ("tikz", ""),
    "modiagram": ("tikz", "modiagram"), "ytableau": ("tikz", "ytableau"), "tikz": ("tikz", "tikz"),
    "pspicture": ("other", ""), "pspicture*": ("other", ""), "fmfgraph": ("other", ""),
    "fmffile": ("other", ""), "mplibcode": ("other", ""),
}  # fmt: skip
_COMMANDS: dict[str, tuple[_Language, str]] = {
    "tikz": ("tikz", "tikz"), "xymatrix": ("xy", "xy"), "Qcircuit": ("xy", "qcircuit"),
    "chemfig": ("tikz", "chemfig"), "feynmandiagram": ("tikz", "tikz-feynman"),
    "ydiagram": ("tikz", "ytableau"), "yng": ("tikz", "youngtab"), "young": ("tikz", "youngtab"),
    "schemestart": ("tikz", "chemfig"),
}  # fmt: skip
OPENERS = {f"begin{{{name}}}": how for name, how in _ENVIRONMENTS.items()} | _COMMANDS
OPENER = re.compile(
    rf"\\(begin\{{(?:{'|'.join(map(re.escape, _ENVIRONMENTS))})\}}"
    rf"|(?:{'|'.join(_COMMANDS)})(?![A-Za-z]))"
)

SETTINGS = {
    **dict.fromkeys(
        names(
            """
            usetikzlibrary usepgfplotslibrary usepgflibrary tikzset tikzcdset
            pgfplotsset pgfkeys ctikzset forestset setchemfig pgfdeclarelayer
            pgfsetlayers pgfdeclarearrow xyoption ytableausetup newlength newcounter
            usetkzobj
            """
        ),
        "m",
    ),
    "tikzstyle": "m t+ t= o",
    "definecolor": "o m m m",
    **dict.fromkeys(("colorlet", "pgfmathsetmacro", "pgfmathtruncatemacro"), "m m"),
    "pgfarrowsdeclare": "m m m m",
    "pgfmathdeclarefunction": "s m m m",
    "pgfdeclarepatternformonly": "o m m m m m",
    "tdplotsetmaincoords": "m m",
    "UseTwocells": "",
    "UseAllTwocells": "",
}
"""Commands that set up drawing, with their arguments."""

_USEFUL_PACKAGES = re.compile(
    r"(?:tikz|tkz-|pgf|xy|chem|circuit|ams(?:math|symb|fonts)|math(?:tools|rsfs|dots)|quiver).*"
    r"|xcolor|bm|bbm|dsfont|stmaryrd|physics|siunitx|braket|cancel|mhchem|forest|modiagram"
    r"|[qQ]circuit|quantikz|ytableau|youngtab|ifthen|etoolbox|xparse|calc|graphicx|upgreek|wasysym"
    r"|esint|slashed|nicefrac|xfrac|centernot|mleftright|xspace|extarrows|esvect|textcomp|relsize"
)
_PACKAGE = re.compile(r"\\usepackage\[(.*)\]\{(.*)\}", re.DOTALL)
_SPACING = re.compile(r"[^{}]{0,100}(?=\{)")
_DRAWN = ("tikz", "xy")


def end_of(opener: str, text: str, position: int) -> int | None:
    """Where the diagram ends whose opening command ends at `position`."""
    if opener in _COMMANDS:
        return _end_of_command(opener, text, position)
    depth = 1
    name = re.escape(opener.removeprefix("begin"))
    for mark in re.compile(rf"\\(?:(begin)|end)\s*{name}").finditer(text, position):
        depth += 1 if mark[1] else -1
        if depth == 0:
            return mark.end()
    return None


def _end_of_command(name: str, text: str, position: int) -> int | None:
    if name in ("xymatrix", "Qcircuit") and (spacing := _SPACING.match(text, position)):
        position = spacing.end()
    if option := optional_at(text, position):
        position = option.after
    closer = {"schemestart": r"\schemestop", "yng": ")", "young": ")"}.get(name)
    if closer is None and (group := group_at(text, position)):
        return group.after
    closer = closer or ";"
    end = text.find(closer, position, position + 5000)
    return None if end < 0 else end + len(closer)


def remember(opener: str, code: str, setting: Setting) -> None:
    """Note the preamble as it stands here, since the next picture may redefine its macros."""
    if OPENERS[opener][0] in _DRAWN:
        setting.preambles.setdefault(code, deque()).append(_preamble(opener, code, setting))


def diagram(opener: str, code: str, span: Span, setting: Setting, whole: str = "") -> Diagram:
    """`whole` is the formula around the code, where that is to be drawn too."""
    language = OPENERS[opener][0]
    remembered = setting.preambles.get(code)
    preamble = remembered.popleft() if remembered else ""
    if language in _DRAWN and not preamble:
        preamble = _preamble(opener, code, setting)
    own = setting.macros.own
    shown = strip_annotations(
        MappedText.standing_for(whole or code, span),
        lambda name: None if name in own else setting.annotations.get(name),
    )
    return Diagram(span, language, unshield(shown.text), unshield(preamble))


def _preamble(opener: str, code: str, setting: Setting) -> str:
    package = OPENERS[opener][1]
    packages, settings = _split(setting.drawing)
    for needed in filter(None, ("amsmath", "amssymb", package)):
        if needed != "qcircuit" or opener not in setting.macros.own:
            packages.setdefault(needed, "all" if needed == "xy" else "")
    # Whichever package loads xcolor first would otherwise fix its options.
    colours = packages.get("xcolor")
    lines = [rf"\PassOptionsToPackage{{{colours}}}{{xcolor}}"] if colours else []
    lines += [
        rf"\usepackage[{options}]{{{name}}}".replace("[]", "") for name, options in packages.items()
    ]
    definitions = _definitions(code + "".join(settings), setting)
    definitions += fallback_definitions(code + "".join(definitions))
    lines += [r"\makeatletter", *definitions, *settings, r"\makeatother"]
    return "\n".join(lines)


def _split(drawing: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    packages: dict[str, str] = {}
    settings = []
    for line in drawing:
        package = _PACKAGE.fullmatch(line)
        if package is None:
            settings.append(line)
        elif _USEFUL_PACKAGES.fullmatch(package[2]):
            packages.setdefault(package[2], package[1])
    return packages, settings


def _definitions(code: str, setting: Setting) -> list[str]:
    """The author's definitions that the code uses, directly or through one another."""
    written = setting.macros.written
    needed: dict[str, tuple[int, str]] = {}
    pending = [code]
    while pending:
        for name in NAME.findall(pending.pop()):
            if name in written and name not in needed:
                needed[name] = written[name]
                pending.append(written[name][1])
    return [
        # A package that we leave out may have defined the name, or one that we load may do so.
        f"\\let\\{name}\\undefined " + re.sub(r"^\\renew", r"\\new", text)
        for name, (_, text) in sorted(needed.items(), key=lambda entry: entry[1])
    ]

"""The TeX that draws a diagram."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from notes2cards.model.nodes import Diagram
from notes2cards.model.resolver import Resolver

_LOADING = re.compile(
    r"\\(?:usepackage|RequirePackage|usetikzlibrary|usepgfplotslibrary|usepgflibrary|xyoption)"
    r"\s*(?:\[[^][]*\]\s*)?\{[^{}]*\}"
)
_COMMENT = re.compile(r"(?<!\\)%.*")
_FILE_NAME = re.compile(
    r"\{([\w./ -]+\.(?:tex|tikz|pgf|sty|dat|csv|txt|tsv|table))\}|\\input\s*\{([\w./ -]+)\}"
)
_PACKAGE_NAME = re.compile(r"\\(?:usepackage|RequirePackage)\s*(\[[^][]*\])?\s*\{([^{}]*)\}")
_AROUND = re.compile(r"\A\s*\\begin\{center\}|\\end\{center\}\s*\Z")
_MOST_FILES = 50

# What a fragment with no preamble is likely to need, by a sign of it in the code.
_IMPLIED = {
    "tikz-cd": r"\\begin\{tikzcd\}",
    "pgfplots": r"\\begin\{\w*axis\}",
    "circuitikz": r"\\begin\{circuitikz\}",
    "quantikz": r"\\begin\{quantikz\}",
    "forest": r"\\begin\{forest\}",
    "chemfig": r"\\chemfig|\\schemestart",
    "qcircuit": r"\\Qcircuit",
    "ytableau": r"\\begin\{ytableau\}|\\ydiagram",
    "bussproofs": r"\\begin\{prooftree\}",
    "mathrsfs": r"\\mathscr",
    "bm": r"\\bm\b",
}
_COMMON_LIBRARIES = (
    r"\usetikzlibrary{arrows,arrows.meta,calc,positioning,matrix,patterns,shapes,angles,quotes,"
    r"intersections,automata,fit,backgrounds,decorations.markings,decorations.pathmorphing,"
    r"decorations.pathreplacing}"
)

# Errors count in the diagram alone, since it may well not need what failed in the preamble.
_OPENING = r"""\PassOptionsToPackage{dvipsnames,svgnames,x11names}{xcolor}
\documentclass[dvisvgm]{article}
\def\pgfsysdriver{pgfsys-dvisvgm.def}
\nofiles
\usepackage{amsmath,amssymb,graphicx,xcolor}
"""
_DRAWING_MACRO = r"""
\makeatletter
\let\@preamblecmds\@empty
\newwrite\ntc@mark
\newbox\ntc@box
\providecommand\cloze[2][]{#2}
% dvisvgm measures TikZ's nested pictures wrongly, whereas xy's curves stick out of their box.
\def\ntc@frame{\ifdefined\pgfpicture\ifx\FromXy\undefined
  \special{dvisvgm:bbox \the\wd\ntc@box\space\the\ht\ntc@box\space\the\dp\ntc@box}%
  \special{dvisvgm:bbox lock}\fi\fi}
\def\DrawDiagram#1{\begingroup
  \let\ntc@ifdefinable\@ifdefinable \let\@ifdefinable\@secondoftwo
  \nonstopmode \input{ntc-setup-#1}\errorstopmode
  \let\@ifdefinable\ntc@ifdefinable
  \ifdefined\pgfmathsetseed \pgfmathsetseed{1}\fi
  \def\[{$\displaystyle}\def\]{$}%
  \setbox\ntc@box\hbox{\input{ntc-code-#1}\unskip}%
  \shipout\hbox{\ntc@frame\box\ntc@box}\endgroup
  \immediate\openout\ntc@mark=ntc-done-#1.txt \immediate\closeout\ntc@mark}
\makeatother
\begin{document}
\output{\setbox0\box255 \deadcycles=0}% Whatever a faulty preamble typesets must not make a page.
"""


class Job(NamedTuple):
    """Jobs with the same `packages` and `files` can share one run of TeX."""

    packages: str
    files: tuple[tuple[str, bytes], ...]
    setup: str
    code: str


def job_for(diagram: Diagram, resolver: Resolver) -> Job:
    preamble = _COMMENT.sub("%", diagram.preamble)
    loading = _LOADING.findall(preamble)
    setup = _LOADING.sub("", preamble)
    implied = _implied(diagram, "".join(loading), setup + diagram.code)
    packages = "\n".join(implied + loading)
    files = _files(packages + setup + diagram.code, diagram.span.path, resolver)
    setup = _characters(setup + diagram.code) + setup
    setup += "\n\\def\\FromXy{}" * (diagram.language == "xy")
    return Job(packages, files, setup, _AROUND.sub("", diagram.code).strip())


def _implied(diagram: Diagram, loaded: str, code: str) -> list[str]:
    lines = [
        rf"\usepackage{{{package}}}"
        for package, sign in _IMPLIED.items()
        if package not in loaded and re.search(sign, code)
    ]
    if diagram.language == "xy" and "{xy}" not in loaded:
        lines.insert(0, r"\usepackage[all]{xy}")
    if diagram.language == "tikz":
        lines = [r"\usepackage{tikz}", *lines, _COMMON_LIBRARIES]
    return lines


def _characters(tex: str) -> str:
    """Greek letters and symbols, typed as such for an engine that reads them by itself."""
    if tex.isascii():
        return ""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    spelled = get_builtin_uni2latex_dict()
    return "".join(
        f"\\DeclareUnicodeCharacter{{{point:04X}}}{{{spelled[point]}}}\n"
        for point in sorted(set(map(ord, tex)))
        if point >= ord("Α") and point in spelled
    )


def _files(tex: str, note: str, resolver: Resolver) -> tuple[tuple[str, bytes], ...]:
    """The project's own files that the diagram names. TeX gets copies, and can read no others."""
    found: dict[str, bytes] = {}
    pending = _names_in(tex)
    while pending and len(found) < _MOST_FILES:
        name = pending.pop()
        if name not in found and (content := _content(name, note, resolver)) is not None:
            found[name] = content
            pending += _names_in(content.decode(errors="replace"))
    return tuple(sorted(found.items()))


def _names_in(tex: str) -> list[str]:
    names = [whole or f"{stem}.tex" for whole, stem in _FILE_NAME.findall(tex)]
    names += [
        f"{name.strip()}.sty" for _, some in _PACKAGE_NAME.findall(tex) for name in some.split(",")
    ]
    tidy = map(posixpath.normpath, names)
    return [name for name in tidy if re.fullmatch(r"\w[\w./ -]*", name)]


def _content(name: str, note: str, resolver: Resolver) -> bytes | None:
    folders = note.split("/")[:-1]
    for depth in range(len(folders), -1, -1):
        if file := resolver.file("/".join([*folders[:depth], name])):
            try:
                return Path(file).read_bytes()
            except OSError:
                return None
    return None


def _if_installed(loading: re.Match[str]) -> str:
    return "".join(
        rf"\IfFileExists{{{name}.sty}}{{\usepackage{loading[1] or ''}{{{name}}}}}{{}}"
        for name in loading[2].replace(",", " ").split()
    )


def write_inputs(jobs: list[Job], folder: Path) -> None:
    """The main file is `ntc.tex`. TeX leaves `ntc-done-N.txt` for each job that it has drawn."""
    for name, content in jobs[0].files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    calls = "".join(f"\\DrawDiagram{{{index}}}\n" for index in range(len(jobs)))
    packages = _PACKAGE_NAME.sub(_if_installed, jobs[0].packages)
    texts = {"ntc": _OPENING + packages + _DRAWING_MACRO + calls + "\\end{document}"}
    for index, job in enumerate(jobs):
        texts |= {f"ntc-setup-{index}": job.setup, f"ntc-code-{index}": job.code}
    for name, text in texts.items():
        (folder / f"{name}.tex").write_text(text + "\n", encoding="utf-8")

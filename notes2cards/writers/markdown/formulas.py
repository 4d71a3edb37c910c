"""Formulas for Obsidian's MathJax, each followed by its original if it had to be changed."""

import re

from notes2cards.model.nodes import Math
from notes2cards.tex.mathjax import Piece, for_mathjax
from notes2cards.tex.originals import original_comment

_HIGHLIGHT = r"\bbox[2px,border:1px solid orange]{"
_ROW_END = re.compile(r"(?<=\\\\) (?=[A-Za-z\\&{])")
_WHOLE_ENVIRONMENT = re.compile(
    r"\\begin\{((?:align|gather|equation)(?:ed|\*)?)\}((?:(?!\\end\{\1\}).)*)\\end\{\1\}", re.DOTALL
)
_IN_CELLS = {"|": r"\vert ", r"\|": r"\Vert "}
_BAR = re.compile(r"\\.|\|")
_NESTED = re.compile(r"\\.|\$((?:[^$\\]|\\.)*)\$")


def formula(math: Math, *, own_lines: bool = False, in_cell: bool = False) -> str:
    tex = math.tex.text
    shown = _in_one(for_mathjax(tex, display=math.display).pieces)
    shown = " ".join(shown.replace(r"\class{cloze}{", _HIGHLIGHT).split())
    if "$" in shown:
        shown = _NESTED.sub(
            lambda found: found[0] if found[1] is None else rf"\({found[1]}\)", shown
        )
    if in_cell:
        shown = _BAR.sub(lambda found: _IN_CELLS.get(found[0], found[0]), shown).strip()
    if not shown or shown.endswith("\\"):
        shown += " {}" if shown else "{}"
    if _gist(shown) == _gist(tex, display=math.display) and tex == tex.strip().rstrip("\\"):
        shown, comment = " ".join(tex.split()), ""
    else:
        comment = original_comment(tex, shown)
    if own_lines:
        return "$$\n{}\n$$\n{}".format(_ROW_END.sub("\n", shown), comment).rstrip()
    return f"$${shown}$${comment}" if math.display else f"${shown}${comment}"


def _gist(tex: str, *, display: bool = True) -> str:
    """A formula less the differences that Obsidian does not need."""
    whole = _WHOLE_ENVIRONMENT.fullmatch(tex) if display else None
    return "".join((whole[2] if whole else tex).split())


def _in_one(pieces: tuple[Piece, ...]) -> str:
    r"""Words between the rows, from `\intertext`, become rows themselves."""
    texts = []
    for kind, text in pieces:
        if kind in ("words", "source"):
            text = r"\text{" + re.sub(r"[\\{}$]", " ", text) + "}"
        texts.append(rf"\\ {text} \\ " if kind == "display" and len(pieces) > 1 else text)
    whole = "".join(texts).removeprefix(r"\\ ").removesuffix(r" \\ ")
    return rf"\displaylines{{{whole}}}" if len(pieces) > 1 else whole

"""TeX as messages quote it: on one line, between backticks, and still valid for MathJax."""

import re
from collections.abc import Sequence

_MATRIX = re.compile(r"\\begin\{([pbv]?)matrix\}(.{0,999}?)\\end\{\1matrix\}", re.DOTALL)
_SIZING = re.compile(
    r"\\(?:left|right|middle|[bB]igg?[lr]?|displaystyle|limits|nonumber|notag)(?![A-Za-z])\.?|\\!"
    r"|\\(?:label|tag)\{[^{}]*\}"
)
_ALIGNMENT = re.compile(r"(?<!\\)&|\\\\")
_SPACING = re.compile(r"\\[,;: ]|~")
_UPRIGHT = re.compile(
    r"(?<![_^])(\w?)\\(?:operatorname\*?|mathrm|mathit|text|textrm|boxed|cloze(?:\[\d+\])?)\s*\{([^{}]*)\}"
)
_BLANK = re.compile(r"\\cloze(?:\[\d+\])?")


def quote_tex(tex: str) -> str:
    tex = _MATRIX.sub(_format_matrix, tex)
    if r"\begin" not in tex:
        tex = _ALIGNMENT.sub(" ", tex)
    tex = _UPRIGHT.sub(lambda match: f"{match[1]} {match[2]}" if match[1] else match[2], tex)
    tex = _SPACING.sub(" ", _SIZING.sub("", _BLANK.sub("", tex)))
    return "`" + " ".join(tex.replace("`", "'").split()) + "`"


def _format_matrix(match: re.Match[str]) -> str:
    rows = [row.split("&") for row in match[2].split("\\\\") if row.strip()]
    text = "; ".join(", ".join(cell.strip() for cell in row) for row in rows)
    return f"|{text}|" if match[1] == "v" else f"({text})"


def format_list(items: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))

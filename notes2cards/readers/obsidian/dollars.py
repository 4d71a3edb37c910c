"""Where a formula ends, and whether a dollar sign starts one at all."""

import re

from notes2cards.readers.stray_dollars import TEXT_GROUP

NEW_BLOCK = r"[> \t]*(?:\[!|#{1,6} |```|<!--(?:SR|ID):)"
_NEXT_LINE = rf"\n(?!{NEW_BLOCK}|[> \t]*\n)"
_INLINE = re.compile(rf"\$((?:[^$\\\n]++|\\.|{_NEXT_LINE})++)\$", re.DOTALL)
_INLINE_AROUND_TEXT = re.compile(
    rf"\$((?:{TEXT_GROUP}|[^$\\\n]++|\\.|{_NEXT_LINE})++)\$", re.DOTALL
)
_DISPLAY = re.compile(
    rf"\$\$(?:[^$\\\n]++|\\[^\n]?|\$(?!\$)|\n(?!{NEW_BLOCK}))*+\$\$",
)
_BRACKETED = {
    "(": re.compile(rf"\\\(((?:[^\\\n$]++|\\[^()]|{_NEXT_LINE})++)\\\)"),
    "[": re.compile(rf"\\\[((?:[^\\\n$]++|\\[^\[\]]|{_NEXT_LINE})++)\\\]"),
}
DISPLAY_ENVIRONMENT = r"\\begin\{(?:align(?:ed|at)?|equation|gather|multline|eqnarray)\*?\}"
_ENVIRONMENT = re.compile(
    rf"\\begin(\{{[a-z*]+\}})"
    rf"(?:[^\\\n]++|(?!{DISPLAY_ENVIRONMENT}|\\end\1)\\.?|{_NEXT_LINE})*+\\end\1"
)
_TEX = re.compile(r"\\[A-Za-z]|(?<!\\)[_^=]|^ [A-Za-z] $")
_WORD = re.compile(r"(?<![\\\w{])[^\W\d_]{3,}+(?![\w(])")
_TEXT_GROUP = re.compile(TEXT_GROUP)
_PRICE = re.compile(r"\s?\d[\d,.]*+[^\\^_]*+$")
_LONGEST_NESTED = 4000


def display_end(text: str, start: int, limit: int) -> int | None:
    """Past the `$$` that closes the one at `start`. A slip must not swallow the next card."""
    match = _DISPLAY.match(text, start, limit)
    return match.end() if match else None


def inline_end(text: str, start: int, limit: int) -> int | None:
    """Past the `$` that closes the one at `start`, unless that is a plain dollar sign."""
    match = _INLINE.match(text, start, limit)
    if match is None:
        return None
    if match[1].count("{") > match[1].count("}"):
        nested = _INLINE_AROUND_TEXT.match(text, start, min(limit, start + _LONGEST_NESTED))
        match = nested or match
    tex, end = match[1], match.end()
    if tex[0].isspace() or tex[-1].isspace() or tex.endswith("\n>"):
        return end if _is_plainly_tex(tex) else None
    return None if tex[0].isdigit() and _is_price(tex, text[end : end + 1]) else end


def environment_end(text: str, start: int, limit: int) -> int | None:
    """Past the end of an `align` or the like that was pasted in without its dollars."""
    match = _ENVIRONMENT.match(text, start, limit)
    return match.end() if match else None


def bracketed_end(text: str, start: int, limit: int) -> int | None:
    r"""Past the end of `\(…\)` or `\[…\]`, unless those are only escaped brackets."""
    match = _BRACKETED[text[start + 1]].match(text, start, limit)
    return match.end() if match and _TEX.search(match[1]) else None


def _is_price(tex: str, following: str) -> bool:
    """`$5-$10`, or `$5 each ($x$ of them)`: the second dollar sign opens something too."""
    opens = following.isalpha() or following == "\\"
    return following.isdigit() or (opens and "\\" not in tex and _WORD.search(tex) is not None)


def _is_plainly_tex(tex: str) -> bool:
    """Obsidian wants no space inside the dollars, but `$ x^2 $` can only be meant as maths."""
    if _PRICE.match(tex) or _WORD.search(_TEXT_GROUP.sub("", tex)):
        return False
    return (len(tex.strip()) == 1 and tex.strip().isalpha()) or bool(_TEX.search(tex))

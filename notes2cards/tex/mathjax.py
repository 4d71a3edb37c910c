"""From the maths of the IR to what Anki's MathJax can set."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from notes2cards.model.errors import MAX_NESTING
from notes2cards.tex import native
from notes2cards.tex.setting.blanks import BLANK, INTERTEXT, cut_blanks
from notes2cards.tex.setting.maths import UNCLASSED, Setter
from notes2cards.tex.setting.stream import (
    BEGIN,
    END,
    Stream,
    Tokens,
    TooDeepError,
    balance_braces,
    is_blank,
    tokenise,
)
from notes2cards.tex.setting.substitution import substitute
from notes2cards.tex.setting.text import MATHS, PLAIN, text_runs


class Piece(NamedTuple):
    """`words` are plain text, and `source` is TeX that can only be shown as it was typed."""

    kind: Literal["inline", "display", "words", "source"]
    text: str


class Formula(NamedTuple):
    r"""One piece, unless `\intertext` breaks the formula up.

    Each of the `problems` completes the sentence "This formula has…".
    """

    pieces: tuple[Piece, ...]
    problems: tuple[str, ...] = ()


_SHAPE_TOKEN = re.compile(
    r"\\(?:text|operatorname|math[a-z]{2,4})\{[A-Za-z0-9 .,]*\}|\\[A-Za-z]+|\\.|\S"
)
_PLAIN_GROUP = re.compile(r"\\(?:text|operatorname|math(?:rm|bb|bf|cal|frak|scr|sf|it))\{")
_UNUSUAL = "\\?"


class _Shapes(dict[str, str]):
    """For each token, the commonest one that behaves like it."""

    def __missing__(self, token: str) -> str:
        if token[0] != "\\":
            return _UNUSUAL if UNCLASSED.match(token) else "+"
        return r"\sin " if _PLAIN_GROUP.match(token) else _UNUSUAL


_SHAPES = _Shapes(
    dict.fromkeys(native.SYMBOLS | native.LARGE_OPERATORS, "x")
    | dict.fromkeys(native.NAMED_OPERATORS | native.MISCELLANEOUS, r"\sin ")
    | dict.fromkeys(native.DELIMITERS, r"\|")
    | dict.fromkeys("()|/.<>", "(")
    | dict.fromkeys("&#%$@’⟦⟧", _UNUSUAL)
    | dict.fromkeys("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "x")
    | dict.fromkeys("+-=,!:;*", "+")
    | {token: token + " " for token in (*"{}[]^_'", r"\left", r"\right", r"\sqrt")}
    | {
        name: {"m": r"\hat ", "mm": r"\frac "}[signature]
        for name, signature in native.SIGNATURES.items()
        if signature in ("m", "mm")
    }
)


def for_mathjax(tex: str, *, display: bool, hide: bool = False) -> Formula:
    """Blanks are highlighted or, with `hide`, replaced by a gap."""
    if _is_plain(tex):
        return Formula((Piece("display" if display else "inline", " ".join(tex.split())),))
    return _rewritten(tex, display, hide and BLANK in tex)


@lru_cache(maxsize=4_096)
def _is_plain(tex: str) -> bool:
    """Most formulas need no change, and most have the shape of one that was seen before."""
    shape = "".join(map(_SHAPES.__getitem__, _SHAPE_TOKEN.findall(tex)))
    return _UNUSUAL not in shape and not tex.rstrip().endswith("\\") and _is_sound(shape)


@lru_cache(maxsize=20_000)
def _is_sound(shape: str) -> bool:
    pieces, problems = _rewritten.__wrapped__(shape, False, False)
    return not problems and pieces[0].text.replace(" ", "") == shape.replace(" ", "")


@lru_cache(maxsize=4_096)
def _rewritten(tex: str, display: bool, hide: bool) -> Formula:
    problems: list[str] = []
    try:
        tokens = substitute(balance_braces(tokenise(tex), problems))
        pieces = _pieces(Setter(problems), cut_blanks(tokens, hide=hide), display)
    except TooDeepError:
        problems = [f"more than the limit of {MAX_NESTING} groups inside one another"]
        pieces = [Piece("source", tex.partition(BLANK)[0] + "[...]" if hide else tex)]
    return Formula(tuple(pieces), tuple(dict.fromkeys(problems)))


def _pieces(setter: Setter, tokens: Tokens, display: bool) -> list[Piece]:
    def piece(part: Tokens) -> Piece:
        tex = setter.sequence(part) + setter.take_tags()
        # Rows of equations are too wide and too tall to stand in a line of text.
        is_display = display or tex.lstrip().startswith((r"\begin{aligned", r"\begin{gathered}"))
        return Piece("display" if is_display else "inline", tex)

    stream = Stream([INTERTEXT[0] if token in INTERTEXT else token for token in tokens])
    opener = stream.next_solid()
    closer = END + opener.removeprefix(BEGIN)
    body, closed = stream.until(closer, opener)
    if not (opener.startswith(BEGIN) and closed and INTERTEXT[0] in body) or stream.peek():
        return [piece(tokens)]
    stream = Stream(body)
    if opener.startswith(r"\begin{alignat"):
        stream.argument()
    pieces = []
    while stream.peek():
        rows, has_words = stream.until_outside_fences(INTERTEXT[0])
        if not is_blank(rows):
            pieces.append(piece([r"\begin{aligned}", *rows, r"\end{aligned}"]))
        if has_words:
            pieces += _prose(setter, stream.argument())
    return pieces


def _prose(setter: Setter, tokens: Tokens) -> list[Piece]:
    """Words stay outside the maths where they can, since only there can they wrap."""
    return [
        Piece("words", text)
        if font == PLAIN and "\\" not in text
        else Piece("inline", text if font == MATHS else f"{font}{{{text}}}")
        for font, text in text_runs(setter, tokens)
    ]

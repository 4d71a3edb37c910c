r"""Text inside a formula. Anki's MathJax prints commands in `\text` instead of running them."""

import re
import unicodedata
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from notes2cards.tex.native import INFIX, commands
from notes2cards.tex.setting import values
from notes2cards.tex.setting.blanks import BLANK, INTERTEXT
from notes2cards.tex.setting.stream import ROW_END, Stream, Tokens, join
from notes2cards.tex.substitutes import TEXT_ACCENTS, TEXT_FONT_SWITCHES, TEXT_FONTS, TEXT_LETTERS

if TYPE_CHECKING:
    from notes2cards.tex.setting.maths import Setter

PLAIN = r"\text"
MATHS = ""

_CHARACTERS = {
    **{"\\" + character: character for character in "%&#_ "},
    **{token: token for token in (r"\$", r"\{", r"\}")},
    **TEXT_LETTERS,
    "~": "\u00a0",
    r"\ldots": "…",
    r"\dots": "…",
}
_LIGATURES = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("`", "‘"))
_BOX_WIDTH = re.compile(r" to ?[\d.]* ?(?:[a-z]{2})? ?(?=\{)")
_ANGLE = re.compile("-?[0-9]{1,3}")
_MATHS_ENDS = {"$": "$", r"\(": r"\)"}
_SIZES = commands("tiny scriptsize small normalsize large Large LARGE huge Huge displaystyle")
_TAKE_TEXT = commands("underline overline boxed phantom hphantom cancel smash")


class Run(NamedTuple):
    """Characters in a font, which is named by its command, or else some finished maths."""

    font: str
    text: str


def set_text(setter: "Setter", tokens: Tokens, font: str = PLAIN) -> str:
    runs = text_runs(setter, tokens, font)
    return join([f"{font}{{{text}}}" if font else text for font, text in runs]) or "{}"


def text_runs(setter: "Setter", tokens: Tokens, font: str = PLAIN) -> list[Run]:
    runs = []
    for key, group in groupby(_runs(setter, tokens, font), key=lambda run: run.font):
        texts = [run.text for run in group]
        runs.append(Run(key, _typeset("".join(texts)) if key else join(texts)))
    return [run for run in runs if run.text]


def _typeset(text: str) -> str:
    for typed, character in _LIGATURES:
        text = text.replace(typed, character)
    return unicodedata.normalize("NFC", text)


def _runs(setter: "Setter", tokens: Tokens, font: str) -> list[Run]:
    stream = Stream(tokens)
    runs: list[Run] = []
    with setter.nested():
        while token := stream.next():
            if token in TEXT_FONT_SWITCHES or token in _SIZES:
                font = TEXT_FONT_SWITCHES.get(token, font)
                stream.push([stream.next_solid()])
            elif token == "{":
                runs += _runs(setter, stream.rest_of_group(), font)
            elif token in TEXT_FONTS:
                runs += _runs(setter, stream.argument(), TEXT_FONTS[token])
            elif (characters := _characters(token, stream)) is not None:
                runs.append(Run(font, characters))
            else:
                runs.append(Run(MATHS, _maths(setter, token, stream, font)))
    return runs


def _characters(token: str, stream: Stream) -> str | None:
    if token in TEXT_ACCENTS:
        return _accented(token, stream)
    if token in TEXT_LETTERS:
        stream.push([stream.next_solid()])
    if token.startswith(ROW_END):
        return " "
    return _CHARACTERS.get(token, None if token[0] in "\\$" else token)


def _accented(accent: str, stream: Stream) -> str:
    base = "".join(TEXT_LETTERS.get(token, token) for token in stream.argument()).strip()
    if base.isalpha():
        return unicodedata.normalize("NFC", base[0] + TEXT_ACCENTS[accent] + base[1:])
    return "" if accent[1].isalpha() else accent[1]


def _maths(setter: "Setter", token: str, stream: Stream, font: str) -> str:
    if token in _MATHS_ENDS:
        return "{" + setter.sequence(stream.until(_MATHS_ENDS[token])[0]) + "}"
    if token == BLANK:
        return highlighted(set_text(setter, stream.argument(), font))
    if token in _TAKE_TEXT:
        return f"{token}{{{set_text(setter, stream.argument(), font)}}}"
    if token == r"\textcolor":
        colour = setter.colour(stream)
        return f"{token}{colour}{{{set_text(setter, stream.argument(), font)}}}"
    if token == r"\color":
        colour = setter.colour(stream)
        return rf"\textcolor{colour}{{{set_text(setter, stream.rest(), font)}}}"
    return "/" if token in INFIX else setter.item(token, stream)


def text_command(setter: "Setter", token: str, stream: Stream) -> str:
    """A command met in maths that gives text. So does, as a last resort, an unknown one."""
    if token in (r"\rotatebox", r"\reflectbox"):
        return _turned(setter, token, stream)
    if token in TEXT_FONTS or token in INTERTEXT:
        stream.matching(_BOX_WIDTH)
        return set_text(setter, stream.argument(), TEXT_FONTS.get(token, r"\text"))
    if token == r"\unicode":
        stream.optional()
        return set_text(setter, [values.character("".join(stream.argument()))])
    if token in TEXT_ACCENTS:
        return rf"\text{{{_accented(token, stream)}}}"
    if token in TEXT_LETTERS:
        return rf"\text{{{TEXT_LETTERS[token]}}}"
    if token in TEXT_FONT_SWITCHES:
        return r"\bf" if TEXT_FONT_SWITCHES[token] == r"\textbf" else ""
    if token.startswith(r"\verb") and not token[1:].isalpha():
        code = token.removeprefix(r"\verb").removeprefix("*")[1:-1].replace("\\", "∖")
        return r"\texttt{" + re.sub(r"([{}$])", r"\\\1", code) + "}"
    if token[1:].isascii() and token[1:].isalpha():
        return rf"\operatorname{{{token[1:]}}}"
    setter.problems.append(f"{token}, which is no command")
    return token[1:]


def _turned(setter: "Setter", token: str, stream: Stream) -> str:
    """An arrow or an inclusion that was left unturned would say something else."""
    turn = "scaleX(-1)"
    if token == r"\rotatebox":
        stream.optional()
        angle = _ANGLE.match("".join(stream.argument()).strip())
        turn = f"rotate({-int(angle[0]) if angle else 0}deg)"
    text = set_text(setter, stream.argument())
    return rf"\style{{display:inline-block;transform:{turn}}}{{{text}}}"


def highlighted(tex: str) -> str:
    return rf"\class{{cloze}}{{{tex}}}"

"""The first pass over a file: comments go, and code is shielded from the passes that follow."""

import re

from notes2cards.model.mapped import MappedText
from notes2cards.tex.comments import COMMENT, in_place_of_comment

CODE_ENVIRONMENTS = frozenset(
    {"verbatim", "verbatim*", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt", "pycode"}
)
_HIDDEN = frozenset({"comment", "filecontents", "filecontents*", "asydef", "luacode", "CCSXML"})

# Each special character has a twin in a private plane, so that lengths stay as they are.
_SPECIAL = "\\{}%$#&~^_[]"
_SHIELD = {ord(character): 0xF0000 + ord(character) for character in _SPECIAL}
_UNSHIELD = {twin: character for character, twin in _SHIELD.items()}
_HAS_TWIN = re.compile("[\U000f0000-\U000f007f]")

_MARK = re.compile(
    rf"(?=[\\%])(?:(?P<comment>{COMMENT})|\\(?:[\\%]"
    r"|(?:verb\*?|(?:lstinline|mintinline\{\w+\})(?:\[[^\]\n]{0,200}\])?)"
    r"(?:\{(?P<braced>(?:[^{}\n]|\{[^{}\n]*\}){0,999})\}"
    r"|(?P<fence>[^A-Za-z\s{])(?P<fenced>[^\n]{0,999}?)(?P=fence))"
    r"|(?:url|href|nolinkurl)\{(?P<address>[^{}\n]{0,2000})\}"
    r"|(?:exclude(?:comment|version)\{(?P<excluded>\w+)\}|(?:lstnewenvironment|newtcblisting"
    r"|DefineVerbatimEnvironment)\{(?P<listing>\w+)\})"
    r"|begin[ \t]*\{(?P<environment>[\w*]+)\}))"
)


class Screen:
    """Knows which environments hold code, other literal text or comments; more may be added."""

    def __init__(self) -> None:
        self.code = CODE_ENVIRONMENTS
        self.literal = frozenset({"asy"})
        self.hidden = _HIDDEN

    def __call__(self, tex: MappedText) -> MappedText:
        # A no-break space that came with pasted text is meant as a plain one; `~` is the other.
        tex = MappedText(tex.text.replace("\u00a0", " "), tex.path, tex.pieces)
        text = tex.text
        parts: list[MappedText] = []
        done = position = 0
        unclosed = set()
        while mark := _MARK.search(text, position):
            position = mark.end()
            role = mark.lastgroup
            if role == "environment":
                name = mark["environment"]
                if name in unclosed or not self._is_special(name):
                    continue
                closer = rf"\end{{{name}}}"
                end = find_literal_end(text, name, position)
                if end < 0:
                    if text.find(closer, position) < 0:
                        unclosed.add(name)
                elif name in self.hidden:
                    parts.append(tex.slice(done, mark.start()))
                    end += len(closer)
                    done = position = end + text.startswith("\n", end)
                else:
                    parts += [tex.slice(done, position), _shielded(tex.slice(position, end))]
                    done = position = end
            elif role == "comment":
                parts.append(tex.slice(done, mark.start()))
                if gap := in_place_of_comment(mark):
                    parts.append(MappedText.standing_for(gap, tex.span(*mark.span())))
                done = position
            elif role in ("excluded", "listing"):
                self._learn(mark)
            elif role:
                parts += [tex.slice(done, mark.start()), *_inline_code(tex, mark)]
                done = position
        return MappedText.join([*parts, tex.slice(done)]) if parts else tex

    def _is_special(self, name: str) -> bool:
        return name in self.hidden or name in self.code or name in self.literal

    def _learn(self, mark: re.Match[str]) -> None:
        if mark["listing"]:
            self.code |= {mark["listing"]}
        elif "flashcard" not in mark["excluded"]:
            self.hidden |= {mark["excluded"]}


def find_literal_end(text: str, name: str, offset: int) -> int:
    """Return the offset of the `\\end` of the code or comment environment `name`, or -1.

    These do not nest, so an `\\end` after another line with the same `\\begin` is that one's.
    """
    end = text.find(rf"\end{{{name}}}", offset)
    reopener = re.compile(rf"\n[ \t]*\\begin\{{{re.escape(name)}\}}")
    return -1 if end < 0 or reopener.search(text, offset, end) else end


def unshield(text: str) -> str:
    return text.translate(_UNSHIELD) if is_shielded(text) else text


def is_shielded(text: str) -> bool:
    return not text.isascii() and _HAS_TWIN.search(text) is not None


def _shielded(tex: MappedText) -> MappedText:
    return MappedText(tex.text.translate(_SHIELD), tex.path, tex.pieces)


def _inline_code(tex: MappedText, mark: re.Match[str]) -> list[MappedText]:
    if mark["address"] is not None:
        start, end = mark.span("address")
        inside = tex.slice(start, end)
        is_parameter = re.search(r"(?:^|[:/])#[1-9]$|^\\[A-Za-z]+", inside.text)
        inside = inside if is_parameter else _shielded(inside)
        return [tex.slice(mark.start(), start), inside, tex.slice(end, mark.end())]
    code = tex.slice(*mark.span("braced" if mark["fenced"] is None else "fenced"))
    opener, closer = (MappedText.standing_for(s, tex.span(*mark.span())) for s in (r"\verb{", "}"))
    return [opener, _shielded(code), closer]

"""The characters that text commands, accents and ligatures stand for."""

import re
import unicodedata
from functools import cache

from notes2cards.tex.substitutes import TEXT_ACCENTS, TEXT_LETTERS

NO_BREAK_SPACE = "\u00a0"
ACCENTS = {name[1:]: mark for name, mark in TEXT_ACCENTS.items()} | {"d": "\u0323", "b": "\u0331"}
ACCENTED = re.compile(r"\s*(\{\s*)?(?:\\([ij])\b\s*|([^\W\d_]))?(?(1)\s*\})")

_SYMBOLS = {
    **{name[1:]: letter for name, letter in TEXT_LETTERS.items()},
    **{character: character for character in "#$%&_{}"},
    **dict.fromkeys((" ", "\n", "\t", ";", ":", ">", "space", "enspace", "enskip"), " "),
    **dict.fromkeys(("quad", "qquad", "hfill", "hfil", "dotfill", "hrulefill"), " "),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    **dict.fromkeys("-/@!", ""),
    ",": "\u202f", "thinspace": "\u202f", "nobreakspace": NO_BREAK_SPACE, "LaTeX": "LaTeX",
    "TeX": "TeX", "S": "§", "P": "¶", "slash": "/", "textbackslash": "\\", "glq": "‚", "grq": "‘",
    "flqq": "«", "frqq": "»", "og": "«\u202f", "fg": "\u202f»", "lq": "‘", "rq": "’", "dq": '"',
    "ier": "er", "iere": "re", "ieme": "e", "no": "nº", "pounds": "£", "checkmark": "✓",
    "textquotesingle": "'", "textquotedbl": '"', "textunderscore": "_", "textbar": "|",
}  # fmt: skip

_LIGATURES = {
    "---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": NO_BREAK_SPACE, "!`": "¡",
    "?`": "¿", ",,": "„", "<<": "«", ">>": "»",
}  # fmt: skip
_GERMAN_SHORTHANDS = {
    '"a': "ä", '"o': "ö", '"u': "ü", '"A': "Ä", '"O': "Ö", '"U': "Ü", '"s': "ß", '"z': "ß",
    '"`': "„", "\"'": "“", '"<': "«", '">': "»", '"=': "-", '"~': "-", '"-': "", '""': "", '"|': "",
}  # fmt: skip
_REPLACEMENTS = _LIGATURES | _GERMAN_SHORTHANDS
_PLAIN = re.compile("|".join(map(re.escape, _LIGATURES)))
_GERMAN = re.compile("|".join(map(re.escape, _REPLACEMENTS)))
_COMMAND = re.compile(r"\\([A-Za-z@]+|.)", re.DOTALL)


def typeset(text: str, language: str | None) -> str:
    """A run of plain characters as TeX prints it."""
    pattern = _GERMAN if language == "de" else _PLAIN
    return pattern.sub(lambda found: _REPLACEMENTS[found[0]], text)


def accented(accent: str, use: re.Match[str]) -> str:
    letter = use[2] or use[3]
    if letter is None:
        return accent if accent in "^~" else ""
    return unicodedata.normalize("NFC", letter + ACCENTS[accent])


def symbol(name: str) -> str | None:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    return _listed_symbols().get(name) if name.startswith(("text", "guil", "cyr", "CYR")) else None


def letters_of(tex: str) -> str:
    """The words of a short piece of TeX, without its commands and braces."""
    parts, done = [], 0
    while command := _COMMAND.search(tex, done):
        parts.append(tex[done : command.start()])
        done = command.end()
        if command[1] in ACCENTS and (letter := ACCENTED.match(tex, done)):
            parts.append(accented(command[1], letter))
            done = letter.end()
        else:
            parts.append(_SYMBOLS.get(command[1], " "))
    return " ".join(re.sub(r"[{}\[\]]", "", "".join(parts) + tex[done:]).replace("~", " ").split())


@cache
def _listed_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    listed = {spec.macroname: spec.simplify_repl for spec in specs}
    return {name: text for name, text in listed.items() if isinstance(text, str) and len(text) == 1}

r"""What a preamble declares besides macros: statements, lists, languages and picture folders."""

import re
from collections.abc import Callable

from notes2cards.model.kind_names import kind_named
from notes2cards.readers.latex.columns import OPENS_FORMULA
from notes2cards.readers.latex.lists import LABEL_MACROS
from notes2cards.readers.latex.options import key_values, split_list
from notes2cards.readers.latex.setting import Setting, StatementType
from notes2cards.readers.latex.symbols import letters_of
from notes2cards.tex.annotations import define_fixme_author
from notes2cards.tex.commands import is_known
from notes2cards.tex.definitions import define_from
from notes2cards.tex.macros import NO_VALUE, Primitive, TexMacro

Declaration = Callable[..., None]
"""Takes the setting, then the text of each argument."""

_LANGUAGES = {
    "en": "english british american UKenglish USenglish", "de": "german ngerman austrian naustrian",
    "fr": "french francais frenchb", "it": "italian", "es": "spanish", "nl": "dutch",
    "pt": "portuguese portuges brazil brazilian", "pl": "polish polski", "ru": "russian",
    "cs": "czech", "sv": "swedish", "da": "danish", "no": "norsk", "fi": "finnish", "el": "greek",
    "hu": "magyar hungarian", "ro": "romanian", "uk": "ukrainian", "ca": "catalan",
}  # fmt: skip
_CODES = {name: code for code, names in _LANGUAGES.items() for name in names.split()}
_ALPHABETS = {
    r"\mathbb": "bb|ds",
    r"\mathscr": "scr|cal|pzc",
    r"\mathfrak": "frak",
    r"\mathsf": "sf",
}
_NOT_PRINTED = re.compile(
    r"\\(?:[hv]space\*?|color|textcolor|label|(?:ref)?stepcounter|arabic|setlength|addvspace"
    r"|begin|end|rule)\s*(?:\{[^{}]*\})?|\w[\w ]*=[^,\]]*|#\d"
)


def choose_language(setting: Setting, options: str) -> None:
    """As in babel, the last language is the main one."""
    chosen = key_values(options)
    names = [*chosen, chosen.get("main", "")]
    setting.language = next(filter(None, map(_CODES.get, reversed(names))), setting.language)


def printed(setting: Setting, tex: str) -> str:
    r"""The words of a name such as `\protect\theoremname` or `Th\'eor\`eme`."""

    def meaning(use: re.Match[str]) -> str:
        macro = setting.macros.own.get(use[1])
        if isinstance(macro, TexMacro) and not macro.parameters:
            return " " + macro.body
        return " " + use[1].removesuffix("name").title() if use[1].endswith("name") else use[0]

    return letters_of(_NOT_PRINTED.sub(" ", re.sub(r"\\([A-Za-z]+)", meaning, tex)))


def _declare(setting: Setting, environment: str, statement: StatementType) -> None:
    environment = environment.strip()
    if f"begin{{{environment}}}" not in setting.macros.reserved:
        setting.statements[environment] = statement
        for end in ("begin", "end"):
            setting.macros.own.pop(f"{end}{{{environment}}}", None)


def _theorem(setting: Setting, environment: str, name: str) -> None:
    _declare(setting, environment, StatementType(printed(setting, name) or environment))


def _thmtools(setting: Setting, before: str, environments: str, after: str) -> None:
    options = key_values(before) | key_values(after)
    for environment in split_list(environments):
        name = options.get("name") or options.get("title") or options.get("heading")
        _theorem(setting, environment, name or environment.rstrip("*").capitalize())


def _tcolorbox_theorem(setting: Setting, environment: str, name: str, prefix: str) -> None:
    name = printed(setting, name) or environment
    _declare(setting, environment, StatementType(name, "[??", 1, 2, prefix and prefix + ":"))
    _declare(setting, environment + "*", StatementType(name, "[?", 1))


def _box(setting: Setting, environment: str, count: str, default: str, options: str) -> None:
    """A box is an environment that opens a `tcolorbox`, and is classed like any other."""
    signature = "".join(f"[{part}]" for part in (count, default) if part != NO_VALUE)
    _define_box(setting, rf"\newenvironment{{{environment}}}{signature}", options)


def _define_box(setting: Setting, head: str, options: str) -> None:
    define_from(rf"{head}{{\begin{{tcolorbox}}[{options}]}}{{\end{{tcolorbox}}}}", setting.macros)


def _xparse_box(setting: Setting, environment: str, specification: str, options: str) -> None:
    _define_box(setting, rf"\NewDocumentEnvironment{{{environment}}}{{{specification}}}", options)


def _graphics_path(setting: Setting, folders: str) -> None:
    setting.picture_folders += tuple(re.findall(r"\{([^{}]*)\}", folders) or [folders])


def _list(setting: Setting, environment: str, kind: str) -> None:
    setting.lists[environment] = kind.rstrip("*")


def _list_options(setting: Setting, lists: str, options: str) -> None:
    chosen = split_list(lists)
    levels = [level for level in "1234" if level in chosen] or ["1"]
    if "enumerate" in chosen and (label := key_values(options).get("label")):
        for level in levels:
            setting.macros.define(LABEL_MACROS[int(level) - 1], TexMacro(label))


def _glossary_entry(setting: Setting, key: str, keys: str) -> None:
    entry = key_values(keys)
    setting.glossary[key] = entry.get("text") or entry.get("name") or key


def _acronym(setting: Setting, key: str, short: str) -> None:
    setting.glossary[key] = short


def _alphabet(setting: Setting, command: str, family: str) -> None:
    """The nearest of MathJax's alphabets."""
    fonts = (font for font, signs in _ALPHABETS.items() if re.search(signs, command + family))
    if not is_known(name := command.strip().lstrip("\\")):
        setting.macros.define(name, Primitive(next(fonts, r"\mathrm")))


def _column_type(setting: Setting, letter: str, meaning: str) -> None:
    setting.formula_columns += letter if OPENS_FORMULA.search(meaning) else ""


def _associated(setting: Setting, environment: str) -> None:
    _theorem(setting, environment, (kind_named(environment) or environment).title())


def _register_fixme_author(setting: Setting, command_prefix: str, environment_prefix: str) -> None:
    setting.add_annotations(define_fixme_author(command_prefix, environment_prefix))


def _only(declaration: Declaration, *indices: int) -> Declaration:
    return lambda setting, *arguments: declaration(setting, *(arguments[i] for i in indices))


DECLARATIONS: dict[str, tuple[str, Declaration]] = {
    **dict.fromkeys(
        ("newtheorem", "renewtheorem", "newframedtheorem", "newshadedtheorem", "newshadetheorem"),
        ("s m o m o", _only(_theorem, 1, 3)),
    ),
    **dict.fromkeys(("newmdtheoremenv", "mdtheorem"), ("o m o m o", _only(_theorem, 1, 3))),
    "spnewtheorem": ("s m o m o m m", _only(_theorem, 1, 3)),
    "declaretheorem": ("O{} m O{}", _thmtools),
    "newkeytheorem": ("m O{}", lambda setting, name, keys: _thmtools(setting, "", name, keys)),
    **dict.fromkeys(
        ("newtcbtheorem", "renewtcbtheorem", "NewTcbTheorem", "DeclareTcbTheorem"),
        ("o m m m m", _only(_tcolorbox_theorem, 1, 2, 4)),
    ),
    **dict.fromkeys(("newtcolorbox", "renewtcolorbox"), ("o m o o m", _only(_box, 1, 2, 3, 4))),
    **dict.fromkeys(("NewTColorBox", "DeclareTColorBox"), ("o m m m", _only(_xparse_box, 1, 2, 3))),
    "newmdenv": ("O{} m", lambda setting, keys, name: _box(setting, name, "1", "", keys + ",#1")),
    "Newassociation": ("m m m", _only(_associated, 0)),
    "setlist": ("s O{} m", _only(_list_options, 1, 2)),
    "setenumerate": (
        "O{} m",
        lambda setting, at, keys: _list_options(setting, f"enumerate,{at}", keys),
    ),
    "newglossaryentry": ("m m", _glossary_entry),
    "newacronym": ("o m m m", _only(_acronym, 1, 2)),
    "DeclareMathAlphabet": ("m m m m m", _only(_alphabet, 0, 2)),
    "newcolumntype": ("m o m", _only(_column_type, 0, 2)),
    "FXRegisterAuthor": ("m m m", _only(_register_fixme_author, 0, 1)),
    "newlist": ("m m m", _only(_list, 0, 1)),
    **dict.fromkeys(("graphicspath", "svgpath"), ("m", _graphics_path)),
    **dict.fromkeys(("setmainlanguage", "setdefaultlanguage"), ("o m", _only(choose_language, 1))),
}

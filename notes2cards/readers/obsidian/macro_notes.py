"""The notes of a vault that define macros. This runs on every build, so its imports are light."""

import posixpath
import re

from notes2cards.model.errors import UserError
from notes2cards.model.resolver import Resolver
from notes2cards.model.source import Source
from notes2cards.readers.obsidian.masking import FILL, FORMULA, HIDDEN, mask
from notes2cards.readers.obsidian.vault import vault_of

_DEFINER = re.compile(
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|Declare(?:MathOperator|Paired)"
    r"|(?:g?def|let)\s*\\)"
)
_NAMED_FOR_MACROS = re.compile(r"macro|pr[eéä]amb|command|comand|befehl|mathjax", re.IGNORECASE)
_ATOM = re.compile(f"[{FORMULA}{HIDDEN}]{FILL}*")
_QUOTE_MARKS = re.compile(r"\n[> \t]+")


def named_definitions(resolver: Resolver, root: str) -> tuple[str, ...]:
    """The defining formulas of notes with a name like "Macros", found without reading the rest."""
    paths = resolver.with_suffix(".md")
    return _definitions(resolver, root, [path for path in paths if _is_named_for_macros(path)])


def other_definitions(resolver: Resolver, root: str) -> tuple[str, ...]:
    paths = resolver.with_suffix(".md")
    return _definitions(resolver, root, [path for path in paths if not _is_named_for_macros(path)])


def definitions_in(source: Source) -> list[str]:
    """The formulas of a note that define something, also those kept out of sight in comments."""
    if _DEFINER.search(source.text) is None:
        return []
    found = []
    for atom in _ATOM.finditer(mask(source, 0, len(source.text), [])):
        raw = source.text[atom.start() : atom.end()]
        if raw.startswith("%%"):
            found += definitions_in(Source(source.path, raw.strip("%")))
        elif atom[0][0] == FORMULA and _DEFINER.search(raw):
            found.append(_QUOTE_MARKS.sub("\n", raw.strip("$")))
    return found


def _is_named_for_macros(path: str) -> bool:
    return _NAMED_FOR_MACROS.search(posixpath.basename(path)) is not None


def _definitions(resolver: Resolver, root: str, paths: list[str]) -> tuple[str, ...]:
    found = []
    for path in paths:
        try:
            source = resolver.read(path) if path.startswith(root) else None
        except UserError:
            continue  # It is reported when its own turn comes.
        if source and (own := definitions_in(source)) and vault_of(path, resolver).root == root:
            found += own
    return tuple(dict.fromkeys(found))

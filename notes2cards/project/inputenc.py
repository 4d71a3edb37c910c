r"""The encoding that `\usepackage[…]{inputenc}` declares, and the files that it covers."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from notes2cards.model.resolver import Resolver
from notes2cards.readers.latex.documents import (
    INCLUSION,
    find_tex,
    inclusions_of,
    is_commented,
    is_main,
    membership,
    outline_of,
    text_of,
)

_DECLARATION = re.compile(
    r"\\(?:usepackage|RequirePackage)\s*\[([^\]]{0,200})\]\s*\{[^{}]{0,200}inputen[cx]\b"
    r"|\\PassOptionsToPackage\s*\{([^{}]{0,200})\}\s*\{inputen[cx]\}"
    r"|\\inputencoding\s*\{([^{}]{0,200})\}"
)
_PACKAGE_USE = re.compile(
    r"\\(?:(usepackage|RequirePackage)|documentclass|LoadClass)(?:WithOptions)?"
    r"\s*(?:\[[^\]]{0,999}\])?\s*\{([^{}]{0,999})\}"
)
_CODECS = {
    # Windows editors save cp1252 as "latin1"; they differ only where Latin-1 has control codes.
    "latin1": "cp1252",
    "ansinew": "cp1252",
    "applemac": "mac-roman",
    "macce": "mac-latin2",
    "maccyr": "mac-cyrillic",
    "cp437de": "cp437",
    "iso88595": "iso8859-5",
    "iso-8859-7": "iso8859-7",
    "koi8-r": "koi8-r",
    "koi8-u": "koi8-u",
    **{f"latin{number}": f"latin{number}" for number in range(2, 11)},
    **{f"cp{number}": f"cp{number}" for number in (437, 850, 852, 855, 858, 865, 866)},
    **{f"cp{number}": f"cp{number}" for number in range(1250, 1259)},
}
"""The Python codec for each single-byte option of inputenc."""


def find_declared_encoding(resolver: Resolver, path: str) -> str | None:
    """Return the codec that `path` declares, or else the one that its documents agree on.

    `resolver` must read files without decoding errors; only their ASCII is used.
    """
    if encoding := next(_iter_declared_encodings(text_of(resolver, path)), None):
        return encoding
    encodings_by_path: dict[str, set[str]] = resolver.shared(_map_document_encodings)
    encodings = encodings_by_path.get(path)
    if encodings is None and (main := find_main_file(resolver, path)):
        encodings = encodings_by_path.get(main)
    return next(iter(encodings)) if encodings and len(encodings) == 1 else None


def _iter_declared_encodings(text: str) -> Iterator[str]:
    for match in _DECLARATION.finditer(text):
        if not is_commented(text, match.start()):
            # The last option of the package is the one in force.
            options = reversed(match[match.lastindex or 0].split(","))
            yield from filter(None, (_CODECS.get(option.strip()) for option in options))


def _map_document_encodings(resolver: Resolver) -> dict[str, set[str]]:
    """Return, for each file of a document that declares an encoding, the encodings declared."""
    encodings_by_path = defaultdict(set)
    for main in _list_main_files(resolver):
        paths = [*resolver.shared(list_preamble_files, main), *inclusions_of(resolver, main)]
        encodings = (e for path in paths for e in _iter_declared_encodings(text_of(resolver, path)))
        if encoding := next(encodings, None):
            for path in paths:
                encodings_by_path[path].add(encoding)
    return dict(encodings_by_path)


def collect_preamble_files(resolver: Resolver) -> set[str]:
    """Return the main files of all documents, and the files that their preambles load."""
    mains = _list_main_files(resolver)
    return {path for main in mains for path in resolver.shared(list_preamble_files, main)}


def find_main_file(resolver: Resolver, path: str) -> str | None:
    """Return `path` if it is a main file, else the root that it names, else its document's."""
    outline = outline_of(text_of(resolver, path))
    if is_main(outline):
        return path
    if outline.root:
        return find_tex(resolver, outline.root, posixpath.dirname(path))
    member = resolver.fact(membership, path)
    return member.main if member else None


def _list_main_files(resolver: Resolver) -> list[str]:
    paths = resolver.with_suffix(".tex")
    return [path for path in paths if is_main(outline_of(text_of(resolver, path)))]


def list_preamble_files(resolver: Resolver, main: str) -> list[str]:
    """Return `main`, and the inputs and local packages of its preamble."""
    inclusions = inclusions_of(resolver, main)
    paths = [main, *(path for path, inclusion in inclusions.items() if inclusion.in_preamble)]
    for path in paths:
        loaded = _iter_loaded_files(resolver, path, posixpath.dirname(main))
        paths += [each for each in dict.fromkeys(loaded) if each not in paths]
    return paths


def _iter_loaded_files(resolver: Resolver, path: str, main_directory: str) -> Iterator[str]:
    text, directories = text_of(resolver, path), (main_directory, posixpath.dirname(path))
    for match in _PACKAGE_USE.finditer(text):
        for name in () if is_commented(text, match.start()) else match[2].split(","):
            name = name.strip() + (".sty" if match[1] else ".cls")
            local = find_tex(resolver, name, *directories)
            yield from [local] if local else resolver.named(posixpath.basename(name))[:1]
    for match in () if path.endswith(".tex") else INCLUSION.finditer(text):
        if target := find_tex(resolver, match["braced"] or match["bare"] or "", *directories):
            yield target

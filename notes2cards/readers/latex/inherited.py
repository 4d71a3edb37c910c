"""What stands in the body of one file and holds for those after it: definitions and headings."""

import re
from collections.abc import Iterator

from notes2cards.model.resolver import Resolver
from notes2cards.readers.latex.documents import (
    files_of,
    inclusions_of,
    is_commented,
    is_main,
    outline_of,
    text_of,
)
from notes2cards.tex.scan import group_at

# An indented definition is most likely local to an environment or a picture.
_DEFINITION = re.compile(
    r"\n(?=\\(?:(?:re)?new(?:command|environment|theorem|tcbtheorem)|providecommand|def|let"
    r"|Declare[A-Z]\w+|(?:New|Renew)Document\w+|declaretheorem|graphicspath|definecolor"
    r"|usetikzlibrary|tikzset|tikzstyle)\b)"
)
_MARKS = re.compile(r"\\.|%[^\n]*|[{}]|\n(?![ \t]*[{\[])", re.DOTALL)
_SETS_UP = re.compile(r"(?m)^[ \t]*\\(?:usepackage|RequirePackage|documentclass|makeatletter)\b")
HOLDS_NOTES = re.compile(r"(?m)^\\(?:(?:(?:sub)*section|chapter)\*?\{|begin\{(?:flashcard|note)\})")
_HEADING = re.compile(
    r"\\(part|chapter|section|subsection|subsubsection)\*?(?:\[[^\]\n]*\])?(?=\{)"
)
_RANKS = ("part", "chapter", "section", "subsection", "subsubsection")


def definitions_in(resolver: Resolver, path: str) -> str:
    """All of a file that only sets things up; of any other, the definitions in its body."""
    text = text_of(resolver, path)
    outline = outline_of(text) if "{document}" in text else None
    if outline and outline.body and not is_main(outline):
        text = text[outline.body :]
    elif _SETS_UP.search(text[:3000]) and not HOLDS_NOTES.search(text):
        return text[: outline.body or None] if outline else text
    return _definitions(text[outline.body :] if outline and is_main(outline) else text)


def _definitions(text: str) -> str:
    found, done = [], 0
    text = "\n" + text
    for start in _DEFINITION.finditer(text):
        if start.end() >= done:
            done = _end_of_definition(text, start.end())
            found.append(text[start.end() : done])
    return "\n".join(found)


def definitions_before(resolver: Resolver, main: str, path: str) -> str:
    chapters: dict[str, str] = resolver.fact(_definitions_by_file, main)
    places: dict[str, int] = resolver.fact(_places, main)
    # A file that the document does not name could stand anywhere, so it gets the main file's own.
    place = places.get(path, 1)
    return "\n".join(text for other, text in chapters.items() if places[other] < place)


def headings_before(resolver: Resolver, main: str, path: str) -> str:
    trails: dict[str, str] = resolver.fact(_trails, main)
    return trails.get(path, "")


def _places(resolver: Resolver, main: str) -> dict[str, int]:
    return {path: place for place, path in enumerate(files_of(resolver, main))}


def _definitions_by_file(resolver: Resolver, main: str) -> dict[str, str]:
    found = {path: definitions_in(resolver, path) for path in files_of(resolver, main)[1:]}
    text = text_of(resolver, main)
    body = outline_of(text).body
    found = {main: "" if body is None else _definitions(text[body:]), **found}
    return {path: text for path, text in found.items() if text}


def _trails(resolver: Resolver, main: str) -> dict[str, str]:
    """The headings in force where each file begins, but for those that its first one replaces."""
    children: dict[str, list[tuple[int, str]]] = {}
    for path, how in inclusions_of(resolver, main).items():
        if not how.in_preamble:
            children.setdefault(how.parent, []).append((how.position, path))
    trails: dict[str, str] = {}
    trail: dict[int, str] = {}

    def visit(path: str) -> None:
        text = text_of(resolver, path)
        headings = list(_headings(text))
        opens = headings and r"\begin" not in text[: headings[0][0]].replace(r"\begin{doc", "")
        kept = headings[0][1] if opens else len(_RANKS)
        trails[path] = "".join(tex for rank, tex in trail.items() if rank < kept)
        steps = [*headings, *((position, -1, child) for position, child in children.pop(path, []))]
        for _, rank, what in sorted(steps):
            if rank < 0:
                visit(what)
                continue
            for inner in range(rank, len(_RANKS)):
                trail.pop(inner, None)
            trail[rank] = what

    visit(main)
    return trails


def _headings(text: str) -> Iterator[tuple[int, int, str]]:
    for heading in _HEADING.finditer(text):
        title = group_at(text[heading.end() : heading.end() + 300], 0)
        tex = text[heading.start() : heading.end() + title.after] if title else "#"
        if "#" not in tex and "%" not in tex and not is_commented(text, heading.start()):
            yield heading.start(), _RANKS.index(heading[1]), tex


def _end_of_definition(text: str, start: int) -> int:
    depth = 0
    for mark in _MARKS.finditer(text, start):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[0] == "\n" and depth <= 0:
            return mark.start()
    return len(text)

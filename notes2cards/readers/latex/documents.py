"""Which document a file belongs to, and what that document hands down to it.

The public functions are facts in the resolver's sense: quick, and with small plain answers.
"""

import posixpath
import re
from itertools import islice
from typing import NamedTuple

from notes2cards.model.errors import MAX_INCLUDE_DEPTH, UserError
from notes2cards.model.resolver import Resolver
from notes2cards.readers.conflicts import resolve_conflicts

INCLUSION = re.compile(
    r"\\(?:(?:input|include|subfile|subfileinclude|includestandalone|InputIfFileExists)(?![A-Za-z])"
    r"|(?P<relative>sub)?(?:import|inputfrom|includefrom)\*?\s*\{(?P<folder>[^{}]*)\})"
    r"(?:\s*(?:\[[^\]\n]{0,200}\])?\{(?P<braced>[^{}]*)\}|[ \t]+(?P<bare>[^\s{}%\\]+))"
)
_CLASS = re.compile(r"\\documentclass\s*(?:\[([^\]]{0,999})\])?\s*\{([^{}]*)\}")
_BEGIN = re.compile(r"\\begin\s*\{{0,2}document\b")
"""With a typo in its braces too, or every chapter would lose the preamble."""
_END = re.compile(r"\\end\s*\{document\}")
_CODE = re.compile(
    r"\\(?:(begin)|end)\{(?:[vV]erbatim|lstlisting|minted|filecontents|comment)\*?\}"
)
_MAGIC_ROOT = re.compile(r"(?im)^%+ *(?:! *TEX +root *=|TeX-master: *\") *([^\"\n]+)")
_COMMENT_START = re.compile(r"(?<!\\)%")
_PLAIN_FOLDERS = ("", "tex", "src", "latex", "notes", "lectures")
_HEADER = re.compile(r"(?i)(?:^|/)(?:preamble|header|macros)\.tex$")
_SAYS_NOTHING = re.compile(
    r"(?i)main|master|index|root|document|book|(?:lecture[-_ ]?)?notes|skript|cours|appunti"
    r"|(?:l|lec|lecture|week|ch|chap|chapter|vorlesung|lezione)?[-_ ]?\d+"
)
"""A document with such a name, or one lecture of many, is named after its folder."""


class Outline(NamedTuple):
    """`body` is where the document begins; `root` is the main file that this one names."""

    kind: str | None
    body: int | None
    root: str | None
    inclusions: tuple[re.Match[str], ...]


class Inclusion(NamedTuple):
    """How a file comes into a document: from `position` in the file `parent`."""

    in_preamble: bool
    commented: bool
    folder: str
    parent: str = ""
    position: int = 0


class Membership(NamedTuple):
    """`main` gives the preamble. A stray file borrows one, and so has no `course`."""

    main: str
    course: str | None
    in_preamble: bool = False
    folder: str = ""
    """Where `\\import` makes the file's own paths start."""


def text_of(resolver: Resolver, path: str) -> str:
    """Empty for a file that cannot be read, which is reported when its own turn comes."""
    try:
        source = resolver.read(path)
    except UserError:
        return ""
    return resolve_conflicts(source, []).text if source else ""


def is_commented(text: str, position: int) -> bool:
    sign = text.rfind("%", max(0, position - 2000), position)
    if sign < 0 or "\n" in text[sign:position]:
        return False
    line = max(text.rfind("\n", max(0, sign - 2000), sign) + 1, sign - 2000)
    return _COMMENT_START.search(text, line, position) is not None


def _is_shown_as_code(text: str, position: int) -> bool:
    opened = list(_CODE.finditer(text, max(0, position - 5000), position))
    return text[position - 1 : position] in ("|", "+", "!", "{") or bool(opened and opened[-1][1])


def _first(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    found = islice(pattern.finditer(text), 100)
    live = (match for match in found if not is_commented(text, match.start()))
    return next((match for match in live if not _is_shown_as_code(text, match.start())), None)


def outline_of(text: str) -> Outline:
    declared, begin = _first(_CLASS, text), _first(_BEGIN, text)
    kind = declared[2].strip() if declared else None
    magic = _MAGIC_ROOT.search(text[:2000]) or _MAGIC_ROOT.search(text[-500:])
    root = declared[1] if declared and kind == "subfiles" else magic and magic[1]
    # A document may leave its beginning to the header that it includes.
    body = begin.start() if begin else 0 if _first(_END, text) else None
    return Outline(kind, body, root and root.strip(), tuple(INCLUSION.finditer(text)))


def find_tex(resolver: Resolver, name: str, *folders: str) -> str | None:
    name = name.strip().strip('"')
    names = (name,) if name.lower().endswith(".tex") else (name + ".tex", name, name + ".TEX")
    paths = (posixpath.join(folder, each) for folder in dict.fromkeys(folders) for each in names)
    return next(filter(None, map(resolver.find, paths)), None)


def included_file(resolver: Resolver, use: re.Match[str], *folders: str) -> str | None:
    name = use["braced"] or use["bare"] or ""
    return find_tex(resolver, posixpath.join(use["folder"] or "", name), *folders)


def course_named_after(main: str) -> str | None:
    folder, name = posixpath.split(posixpath.splitext(main)[0])
    if not _SAYS_NOTHING.fullmatch(name):
        return name
    folders = [part for part in folder.split("/") if part.lower() not in _PLAIN_FOLDERS]
    return folders[-1] if folders else None


def membership(resolver: Resolver, path: str) -> Membership | None:
    members: dict[str, Membership] = resolver.fact(_members)
    return members.get(path)


def enclosing(resolver: Resolver, path: str) -> Membership | None:
    """Like `membership`, but a main document belongs to no other."""
    return None if is_main(resolver.shared(_outline, path)) else membership(resolver, path)


def inclusions_of(resolver: Resolver, main: str) -> dict[str, Inclusion]:
    return resolver.shared(_included, main)


def preamble_of(resolver: Resolver, main: str) -> str:
    text = text_of(resolver, main)
    return text[: resolver.shared(_outline, main).body]


def files_of(resolver: Resolver, main: str) -> tuple[str, ...]:
    """The main file and those that its body includes, in reading order."""
    included = resolver.shared(_included, main)
    return (main, *(path for path, found in included.items() if not found.in_preamble))


def _outline(resolver: Resolver, path: str) -> Outline:
    return outline_of(text_of(resolver, path))


def _included(resolver: Resolver, main: str) -> dict[str, Inclusion]:
    """Chapters that are commented out count, since they are still notes."""
    found: dict[str, Inclusion] = {}
    home = posixpath.dirname(main)

    def visit(path: str, outer: Inclusion, depth: int) -> None:
        outline = resolver.shared(_outline, path)
        for use in outline.inclusions:
            target = included_file(resolver, use, outer.folder, home, posixpath.dirname(path))
            commented = outer.commented or is_commented(use.string, use.start())
            early = outer.in_preamble or (path == main and use.start() < (outline.body or 0))
            if target is None or target == main or (commented and early):
                continue
            if target in found and found[target].commented <= commented:
                continue
            moves = use["folder"] is not None or use[0].startswith(r"\subfile")
            folder = posixpath.dirname(target) if moves else outer.folder
            found[target] = Inclusion(early, commented, folder, path, use.start())
            if depth < MAX_INCLUDE_DEPTH:
                visit(target, found[target], depth + 1)

    visit(main, Inclusion(False, False, home), 0)
    return found


def _members(resolver: Resolver) -> dict[str, Membership]:
    outlines = {path: resolver.shared(_outline, path) for path in resolver.with_suffix(".tex")}
    mains = [path for path, outline in outlines.items() if is_main(outline)]
    ranked: dict[str, tuple[tuple[int, ...], Membership]] = {}
    for main in mains:
        included = resolver.shared(_included, main)
        for path, how in included.items():
            # Of two documents that include a file, the nearer and then the larger is its course.
            nearness = len(posixpath.commonpath([main, path])) if path[0] != "/" else 0
            rank = (not how.commented, nearness, len(included))
            if path not in ranked or rank > ranked[path][0]:
                member = Membership(main, course_named_after(main), how.in_preamble, how.folder)
                ranked[path] = rank, member
    members = {path: member for path, (_, member) in ranked.items()}
    return {**_strays(outlines, mains, members), **members}


def is_main(outline: Outline) -> bool:
    return outline.body is not None and outline.kind not in ("subfiles", "standalone")


def _strays(
    outlines: dict[str, Outline], mains: list[str], members: dict[str, Membership]
) -> dict[str, Membership]:
    """A file that nothing names joins the chapters beside it, or borrows the nearest preamble."""
    beside = _only_in_folder({path: m for path, m in members.items() if not m.in_preamble})
    headers = filter(_HEADER.search, sorted(outlines, key=lambda path: "macros" not in path))
    homes = {posixpath.dirname(path): _lender(path, None) for path in headers}
    homes |= _only_in_folder({main: _lender(main, outlines[main]) for main in mains})
    strays = {}
    for path in outlines.keys() - members.keys():
        folder = posixpath.dirname(path)
        home = beside.get(folder)
        while folder and folder not in homes:
            folder = posixpath.dirname(folder)
        if (home := home or homes.get(folder)) and outlines[path].body is None:
            strays[path] = home
    return strays


def _lender(path: str, outline: Outline | None) -> Membership:
    # A loop such as `\foreach \n in {1,...,9} {\input{lecture\n}}` hides the names of chapters.
    loops = outline and any(re.search(r"[\\#]", use["braced"] or "") for use in outline.inclusions)
    course = course_named_after(path) if loops else None
    return Membership(path, course, folder=posixpath.dirname(path))


def _only_in_folder(members: dict[str, Membership]) -> dict[str, Membership]:
    """By folder, where all of its files belong to one document."""
    found: dict[str, dict[str, Membership]] = {}
    for path, member in members.items():
        found.setdefault(posixpath.dirname(path), {})[member.main] = member
    return {folder: each.popitem()[1] for folder, each in found.items() if len(each) == 1}

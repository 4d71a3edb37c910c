"""Recognising the copies of a note that sync clients, git mergetool and latexdiff leave."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from notes2cards.model.nodes import Flashcard, Statement
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source
from notes2cards.model.tree import plain_text, walk
from notes2cards.readers.formats import read_note, suffix_of

_CONFLICT = r"(?i:[ck]onfli[ckt]|конфликт|冲突|衝突|競合|충돌)"
_DATE = r"\d{4}-?\d\d-?\d\d"
_CONFLICT_SUFFIX = re.compile(
    # Dropbox, Nextcloud, ownCloud, Seafile and Obsidian Sync.
    rf" ?\((?=[^/]*{_CONFLICT})(?:[^()]|\([^()]*\))*{_DATE}[^()]*(?:\(\d+\))?\)(?: \(\d+\))?$"
    # Syncthing, and older ownCloud.
    r"|(?:\.sync-conflict|_conflict)-\d{8}-\d{6}(?:-\w+)?$"
    # git mergetool.
    r"|(?:\.tex|\.md)?[._](?:BACKUP|BASE|LOCAL|REMOTE)[._]\d+$"
)
"""What only a tool appends to a name."""
_AMBIGUOUS_SUFFIX = re.compile(
    # iCloud and Google Drive.
    rf" \d{{1,2}}$| ?\(\d{{1,2}}\)$|_conf\(\d+\)$| ?[(\[][^()\[\]]*{_CONFLICT}[^()\[\]]*[)\]]$"
    # latexdiff-vc, for a file without changes.
    r"|-diff[^ ]*$"
)
"""What a tool appends, but an author may too, as in `Lecture 2.md`."""
_DEVICE_SUFFIX = re.compile(
    r"-(?=(?=[^a-z]*[A-Z]{2})[A-Z\d][A-Z\d-]{3,}$"
    r"|.*(?:PC|(?i:desktop|laptop|macbook|imac|mac.mini|surface|thinkpad|iphone|ipad)))"
)
"""OneDrive appends a hyphen and the name of the computer."""
_LATEXDIFF_MARK = re.compile(r"%DIF LATEXDIFF DIFFERENCE FILE|\\DIF(?:add|del)begin(?:FL)?[ \n]")
_BODY_START = re.compile(r"\\begin\s*\{document\}|\A---\n.*?\n---\n", re.DOTALL)
MIN_TEXT_SIMILARITY = 0.5
MIN_EDITED_SIMILARITY = 0.7


def describe_copy(resolver: Resolver, path: str) -> str | None:
    """Return why the note at `path` is a tool's copy of another, or None if it is not one."""
    reason = _describe_by_content_or_name(resolver, path)
    if reason and suffix_of(path) == ".tex":
        from notes2cards.readers.latex.documents import inclusions_of, membership

        # A file that a real document inputs is in use, whatever its name.
        main = member.main if (member := membership(resolver, path)) else None
        if main and path in inclusions_of(resolver, main):
            return reason if _describe_by_content_or_name(resolver, main) else None
    return reason


def _describe_by_content_or_name(resolver: Resolver, path: str) -> str | None:
    if path.lower().endswith(".tex") and _is_latexdiff_output(_read_text(resolver, path)):
        return "it is the output of latexdiff"
    for original, is_certain in _iter_original_paths(path):
        if resolver.find(original) and (is_certain or _has_same_content(resolver, path, original)):
            name = posixpath.relpath(original, posixpath.dirname(path) or ".")
            return f"it is a conflict copy of {name}. Merge the two, or rename it to keep both"
    return None


def _is_latexdiff_output(text: str) -> bool:
    if "DIF" not in text:
        return False
    from notes2cards.readers.latex.documents import is_commented

    return any(not is_commented(text, match.start()) for match in _LATEXDIFF_MARK.finditer(text))


def _iter_original_paths(path: str) -> Iterator[tuple[str, bool]]:
    """Yield `path` without a copy's suffix in one component, and whether only tools write it."""
    stem, _, extension = path.rpartition(".")
    names = stem.split("/")
    for index, name in enumerate(names):
        for offset, is_certain in _find_suffix_offsets(name):
            original = "/".join([*names[:index], name[:offset], *names[index + 1 :]])
            yield f"{original}.{extension}", is_certain


@lru_cache(maxsize=64)
def _find_suffix_offsets(name: str) -> list[tuple[int, bool]]:
    """The cache holds the names of the directories being listed."""
    if match := _CONFLICT_SUFFIX.search(name, 1):
        return [(match.start(), True)]
    matches = [*_AMBIGUOUS_SUFFIX.finditer(name, 1), *_DEVICE_SUFFIX.finditer(name, 1)]
    return [(match.start(), False) for match in matches]


def _has_same_content(resolver: Resolver, path: str, original: str) -> bool:
    """Notes from one template share much text, so their statements must also match."""
    texts = [_read_text(resolver, each) for each in (path, original)]
    bodies = [_BODY_START.split(text, maxsplit=1)[-1] for text in texts]
    similarity = _measure_similarity(*bodies)
    if similarity < MIN_TEXT_SIMILARITY:
        return False
    try:
        statements = _list_statements(resolver, Source(path, texts[0]))
        originals = _list_statements(resolver, Source(original, texts[1]))
    except Exception:  # The note's own analysis reports an error of the reader.
        return False
    if not statements:
        return similarity >= MIN_EDITED_SIMILARITY and not originals
    identical = set(originals)
    texts_by_title = {title: text for title, text in originals if title}
    match_count = sum(
        (title, text) in identical
        or _measure_similarity(text, texts_by_title.get(title, "")) >= MIN_EDITED_SIMILARITY
        for title, text in statements
    )
    return 2 * match_count >= len(statements)


def _list_statements(resolver: Resolver, source: Source) -> list[tuple[str, str]]:
    nodes = walk(read_note(source, resolver, ReadOptions()).children)
    statements = [node for node in nodes if isinstance(node, Statement | Flashcard)]
    return [(plain_text(node.title), plain_text((node,))) for node in statements]


def _measure_similarity(first: str, second: str) -> float:
    """Return the share of the longer text's pairs of adjacent words that the other also has."""
    pairs = [Counter(pairwise(["", *text.split()])) for text in (first, second)]
    return (pairs[0] & pairs[1]).total() / max(1, pairs[0].total(), pairs[1].total())


def _read_text(resolver: Resolver, path: str) -> str:
    source = resolver.read(path)
    return source.text if source else ""

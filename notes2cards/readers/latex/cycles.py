r"""Finding `\input` cycles. `reaches_file` is a fact in the resolver's sense."""

import posixpath
import re

from notes2cards.model.resolver import Resolver
from notes2cards.readers.latex.documents import INCLUSION, included_file, is_commented, text_of

_CONDITIONAL_OR_INCLUSION = re.compile(
    r"\\(?:(?P<end>end\s*\{document\}|endinput\b)|newif\s*\\[A-Za-z@]+"
    r"|(?P<test>if(?!f\b)[A-Za-z@]*+)(?!\{)|(?P<fi>fi)(?![A-Za-z]))"
    rf"|{INCLUSION.pattern}"
)


def reaches_file(resolver: Resolver, start: str, goal: str, *directories: str) -> bool:
    """Return whether TeX, given the file `start`, always goes on to read the file `goal`."""
    pending, seen = [start], {start}
    while pending:
        path = pending.pop()
        if path == goal:
            return True
        for inclusion in resolver.shared(_list_unconditional_inclusions, path):
            target = included_file(resolver, inclusion, *directories, posixpath.dirname(path))
            if target and target not in seen:
                seen.add(target)
                pending.append(target)
    return False


def _list_unconditional_inclusions(resolver: Resolver, path: str) -> list[re.Match[str]]:
    """A chapter that compiles by itself may include its main file under a test."""
    text = text_of(resolver, path)
    inclusions, depth = [], 0
    for match in _CONDITIONAL_OR_INCLUSION.finditer(text) if INCLUSION.search(text) else ():
        if is_commented(text, match.start()):
            continue
        if match["end"] and not depth:
            break
        depth = max(0, depth + bool(match["test"]) - bool(match["fi"]))
        if not depth and (match["braced"] or match["bare"]):
            inclusions.append(match)
    return inclusions

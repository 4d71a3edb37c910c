"""Merge conflicts, which git and the tools that sync through it leave in notes."""

import re

from notes2cards.model.findings import Diagnostic
from notes2cards.model.source import Source
from notes2cards.model.typos import Typo

_MARKER = re.compile(r"^(?:([<|>])\1{6}(?: .*)?|={7}[ \t]*)$", re.MULTILINE)
_MESSAGE = "this merge conflict is not resolved, so only one side of it was read"
_INCOMPLETE_MESSAGE = "this marker is left over from a merge conflict"


def resolve_conflicts(source: Source, diagnostics: list[Diagnostic]) -> Source:
    """Keep the first non-empty side of each conflict. The rest becomes spaces, so offsets hold."""
    text = source.text
    if "<<<<<<<" not in text and ">>>>>>> " not in text:
        return source
    removed: list[tuple[int, int]] = []
    discarded_start = discarded_end = 0
    for markers in sorted(_group_markers(text), key=lambda markers: markers[0].start()):
        first, last = markers[0], markers[-1]
        if discarded_start <= first.start() < discarded_end:
            continue
        span = source.span(*first.span())
        if first[1] == "<" and last[1] == ">" and any(not marker[1] for marker in markers):
            opener, closer = markers[-2:] if first.end() + 1 == markers[1].start() else markers[:2]
            removed += [(span.start, opener.end()), (closer.start(), last.end())]
            if last.end() > discarded_end:
                discarded_start, discarded_end = closer.start(), last.end()
            diagnostics.append(Diagnostic("conflict", _MESSAGE, span, True))
        else:
            # Which lines belong to which side is unknown.
            removed += [marker.span() for marker in markers]
            scope = source.span(span.start, last.end())
            diagnostics.append(Typo("conflict", _INCOMPLETE_MESSAGE, span, True, scope))
    parts, done = [], 0
    for start, end in sorted(removed):
        if end > done:
            # The line end before a marker goes too, or a blank line would end the paragraph.
            start = max(done, start - 1)
            parts += [text[done:start], " " * (end - start)]
            done = end
    return Source(source.path, "".join([*parts, text[done:]]))


def _group_markers(text: str) -> list[list[re.Match[str]]]:
    """Return the markers of each conflict, without those of the conflicts nested in it."""
    closed: list[list[re.Match[str]]] = []
    stack: list[list[re.Match[str]]] = [[]]
    for marker in _MARKER.finditer(text):
        if marker[1] == "<":
            stack.append([])
        elif not marker[1] and len(stack) == 1 and not any(each[1] for each in stack[0]):
            stack[0].clear()  # The earlier line of `=` was a heading's underline.
        stack[-1].append(marker)
        if marker[1] == ">":
            closed.append(stack.pop())
            stack = stack or [[]]
    return closed + [group for group in stack if any(marker[1] for marker in group)]

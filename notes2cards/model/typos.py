"""Syntax errors in a note, and the nodes that they affect."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from notes2cards.model.findings import Diagnostic
from notes2cards.model.nodes import Flashcard, Nodes, Statement
from notes2cards.model.source import Span
from notes2cards.model.tree import walk


class Typo(Diagnostic, frozen=True):
    """A syntax error, such as an unclosed brace. A statement that contains one gives no card.

    Neither does one that starts within `scope`, where that is set.
    """

    scope: Span | None = None


class TypoIndex:
    """The typos among the `diagnostics` of one file, by offset."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        typos = (diagnostic for diagnostic in diagnostics if isinstance(diagnostic, Typo))
        self.typos = sorted(typos, key=lambda typo: typo.span.start)
        self._offsets = [typo.span.start for typo in self.typos]
        self._scoped: list[tuple[Span, Typo]] = []
        """Sorted, and without a scope that lies within another."""
        scoped = [(typo.scope, typo) for typo in self.typos if typo.scope]
        for scope, typo in sorted(scoped, key=lambda pair: pair[0]):
            if not self._scoped or scope.end > self._scoped[-1][0].end:
                self._scoped.append((scope, typo))

    def find_typos(self, span: Span) -> list[Typo]:
        """Return the typos that affect a node at `span`."""
        first, last = (bisect_left(self._offsets, offset) for offset in (span.start, span.end))
        index = bisect_right(self._scoped, span.start, key=lambda pair: pair[0].start)
        latest = self._scoped[max(0, index - 1) : index]
        enclosing = [typo for scope, typo in latest if span.start < scope.end]
        return enclosing + self.typos[first:last]


def finalise_diagnostics(diagnostics: Iterable[Diagnostic], nodes: Nodes) -> tuple[Diagnostic, ...]:
    """Deduplicate and sort `diagnostics`, and set `loses_cards` on each typo in a statement."""
    ordered = sorted(dict.fromkeys(diagnostics), key=lambda diagnostic: diagnostic.span)
    index = TypoIndex(ordered)
    if not index.typos:
        return tuple(ordered)
    in_statements: set[Diagnostic] = {
        typo
        for node in walk(nodes)
        if isinstance(node, Statement | Flashcard) and node.span.path == index.typos[0].span.path
        for typo in index.find_typos(node.span)
    }
    return tuple(
        replace(diagnostic, loses_cards=True) if diagnostic in in_statements else diagnostic
        for diagnostic in ordered
    )

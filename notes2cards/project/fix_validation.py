"""Deciding which fixes are safe, by applying them in memory and reading the note again."""

import os
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from notes2cards.model.document import Document
from notes2cards.model.findings import CheckResult, Finding, Fix
from notes2cards.model.nodes import Math, Node, Text
from notes2cards.model.source import Source, Span
from notes2cards.model.tree import parts, walk
from notes2cards.project.directives import Directives
from notes2cards.project.findings import check_note
from notes2cards.project.markup import (
    alters_adjacent_command,
    count_unpaired_delimiters,
    extract_markup,
)
from notes2cards.project.placement import course_of
from notes2cards.project.project import Project
from notes2cards.project.span_index import SpanIndex
from notes2cards.readers.formats import read_note

MAX_SEPARATE_CHARACTER_COUNT = 20_000
"""Fixes are tried one at a time if that reads no more than this, and otherwise in batches."""
MAX_PASS_COUNT = 8
MIN_CHARACTER_BUDGET = 200_000
"""A note is read again `MAX_PASS_COUNT` times, or until this is spent, whichever is more."""


class _Revision:
    """One version of a note. Its properties are computed on first use."""

    def __init__(self, project: Project, source: Source, document: Document) -> None:
        self._project = project
        self.source = source
        self.document = document

    @cached_property
    def nodes(self) -> list[Node]:
        return list(walk(self.document.children))

    @cached_property
    def structure(self) -> list[object]:
        return [_describe_structure(node) for node in self.nodes]

    @cached_property
    def cards(self) -> list[object]:
        from notes2cards.cards.make import make_cards

        course, kinds = course_of(self.document), self._project.settings.card_kinds
        cards, skipped = make_cards(self.document, course=course, kinds=kinds, findings=())
        summaries = [(card.kind, card.label, card.variant, card.derived) for card in cards]
        return [*summaries, *(item.reason for item in skipped)]


class FixValidator:
    """Holds a note as it is, and the `result` of `check_note` for it."""

    def __init__(
        self, project: Project, source: Source, document: Document, result: CheckResult
    ) -> None:
        self._project = project
        self._original = _Revision(project, source, document)
        self._result = result
        formulas = [node.span for node in self._original.nodes if isinstance(node, Math)]
        self._formulas = SpanIndex(formulas, source.path)
        self._findings_by_fix: dict[Fix, list[Finding]] = defaultdict(list)
        for finding in result.findings:
            if finding.fix:
                self._findings_by_fix[finding.fix].append(finding)

    def select_safe_fixes(self) -> set[Fix]:
        """Return fixes that are safe alone and together. Those past the budget are left out."""
        fixes = self._list_applicable_fixes()
        length = max(1, len(self._original.source.text))
        is_short = length * len(fixes) <= MAX_SEPARATE_CHARACTER_COUNT
        pending = deque([[fix] for fix in fixes] if is_short else self._split_by_formula(fixes))
        safe_batches: list[list[Fix]] = []
        for _ in range(max(MAX_PASS_COUNT, MIN_CHARACTER_BUDGET // length)):
            if not pending:
                break
            batch = pending.popleft()
            unsafe = self.find_unsafe_fixes(batch)
            if not unsafe:
                safe_batches.append(batch)
            elif len(unsafe) < len(batch):
                pending.appendleft([fix for fix in batch if fix not in unsafe])
            elif len(batch) > 1:
                pending += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
        safe = [fix for batch in safe_batches for fix in batch]
        if len(safe_batches) > 1 and (conflicting := self.find_unsafe_fixes(safe)):
            safe = [fix for fix in safe if fix not in conflicting]
            if not safe or self.find_unsafe_fixes(safe):
                safe = max(safe_batches, key=len)
        return set(safe)

    def find_unsafe_fixes(self, fixes: Sequence[Fix]) -> set[Fix]:
        """Apply `fixes` together, and return those that do harm: all, if it is unclear which."""
        patch = _Patch(self._original.source, fixes)
        try:
            document = read_note(patch.source, self._project.resolver, self._project.options)
            revision = _Revision(self._project, patch.source, document)
            damage = self._locate_damage(revision, patch)
        except Exception:  # A fix that makes the reader or the checker fail is unsafe.
            if os.environ.get("NOTES2CARDS_DEBUG"):
                raise
            return set(fixes)
        if damage is None:
            return set(fixes)
        extents = SpanIndex([self._get_extent(fix) for fix in fixes], patch.source.path)
        culprits = [list(extents.iter_overlapping(s.start - 1, s.end + 1)) for s in damage]
        unsafe = {fixes[index] for indexes in culprits for index in indexes}
        return unsafe or (set(fixes) if damage else set())

    def _list_applicable_fixes(self) -> list[Fix]:
        """Return the fixes whose old text is in the note, in order and without overlaps."""
        source, fixes = self._original.source, list[Fix]()
        for fix in sorted(self._findings_by_fix, key=lambda fix: fix.span):
            span = fix.span
            is_in_note = span.path == source.path and source.text[span.start : span.end] == fix.old
            is_overlapping = bool(fixes) and span.start <= fixes[-1].span.end
            if is_in_note and not is_overlapping and not alters_adjacent_command(fix, source.text):
                fixes.append(fix)
        return fixes

    def _split_by_formula(self, fixes: list[Fix]) -> list[list[Fix]]:
        """Return batches with at most one fix in each formula, so that none hides another."""
        batches: dict[int, list[Fix]] = defaultdict(list)
        counts = Counter[Span]()
        for fix in fixes:
            formula = self._get_formula_span(fix.span)
            batches[counts[formula]].append(fix)
            counts[formula] += 1
        return list(batches.values())

    def _get_formula_span(self, span: Span) -> Span:
        index = next(self._formulas.iter_overlapping(span.start, span.end), None)
        return span if index is None else self._formulas.spans[index]

    def _get_extent(self, fix: Fix) -> Span:
        formula = self._get_formula_span(fix.span)
        return min(formula, fix.span).through(formula).through(fix.span)

    def _locate_damage(self, revision: _Revision, patch: "_Patch") -> list[Span] | None:
        """Return where in the original `revision` is worse, or None if that cannot be told."""
        original = self._original
        damage = [
            old.span
            for old, new, old_structure, new_structure in zip(
                original.nodes, revision.nodes, original.structure, revision.structure, strict=False
            )
            if old_structure != new_structure or _is_content_damaged(old, new, patch)
        ]
        if len(revision.nodes) != len(original.nodes):
            # The nodes after the first difference do not correspond.
            return damage[:1] or None
        if damage:
            return damage
        if revision.cards != original.cards:
            return None
        directives = Directives(revision.source, revision.document)
        result = check_note(self._project, revision.document, directives)
        diagnostics = original.document.diagnostics + self._result.diagnostics
        fixed = {finding for fix in patch.fixes for finding in self._findings_by_fix[fix]}
        return [
            *_locate_unexpected(
                [(d.code, d.span) for d in revision.document.diagnostics + result.diagnostics],
                [(d.code, d.span) for d in diagnostics],
                patch,
            ),
            *_locate_unexpected(
                [(f.rule, f.span) for f in result.findings],
                [(f.rule, f.span) for f in self._result.findings if f not in fixed],
                patch,
            ),
            *self._locate_lost_claims(result, patch),
        ]

    def _locate_lost_claims(self, result: CheckResult, patch: "_Patch") -> list[Span]:
        """A finding also disappears when its formula is no longer understood."""
        claims = result.claims
        index = SpanIndex([patch.map_to_original(c.span) for c in claims], patch.source.path)

        def list_verdicts(span: Span) -> set[str]:
            return {claims[at].verdict for at in index.iter_overlapping(span.start, span.end)}

        # A lint's warning has no claim, and its formula may be unchecked.
        repaired = [
            (*finding.enclosing, finding.span)[0]
            for fix in patch.fixes
            for finding in self._findings_by_fix[fix]
            if finding.enclosing or finding.severity == "error"
        ]
        verified = [claim.span for claim in self._result.claims if claim.verdict == "verified"]
        return [span for span in repaired + verified if list_verdicts(span) == {"unchecked"}]


class _Patch:
    """`source` is the text after `fixes`, which do not overlap."""

    def __init__(self, original: Source, fixes: Iterable[Fix]) -> None:
        self.fixes = sorted(fixes, key=lambda fix: fix.span)
        self._index = SpanIndex([fix.span for fix in self.fixes], original.path)
        pieces, offset = [], 0
        for fix in self.fixes:
            pieces += [original.text[offset : fix.span.start], fix.new]
            offset = fix.span.end
        self.source = Source(original.path, "".join([*pieces, original.text[offset:]]))
        self._new_starts = list(accumulate(map(len, pieces)))[::2]

    def touches(self, span: Span) -> bool:
        overlapping = self._index.iter_overlapping(span.start - 1, span.end + 1)
        return span.path == self.source.path and next(overlapping, None) is not None

    def map_to_original(self, span: Span) -> Span:
        if span.path != self.source.path:
            return span
        return replace(span, start=self._map_offset(span.start), end=self._map_offset(span.end))

    def _map_offset(self, offset: int) -> int:
        index = bisect_right(self._new_starts, offset) - 1
        if index < 0:
            return offset
        fix, distance = self.fixes[index], offset - self._new_starts[index]
        if distance < len(fix.new):
            return fix.span.start + min(distance, len(fix.old))
        return fix.span.end + distance - len(fix.new)


def _locate_unexpected(
    actual: list[tuple[str, Span]], expected: list[tuple[str, Span]], patch: _Patch
) -> Iterator[Span]:
    """Yield the original span of each `actual` code that is not `expected` in that place."""
    index, exact = SpanIndex([span for _, span in expected], patch.source.path), set(expected)
    for code, patched_span in actual:
        span = patch.map_to_original(patched_span)
        nearby = index.iter_overlapping(span.start, span.end)
        if (code, span) not in exact and all(expected[at][0] != code for at in nearby):
            yield span


def _describe_structure(node: Node) -> object:
    """Return all of `node` but its span, its text and the content of its parts."""
    if isinstance(node, Math):
        return node.display, extract_markup(node.tex.text)
    if isinstance(node, Text):
        return Text
    values = (getattr(node, name) for name in node.__struct_fields__)
    scalars = [value for value in values if isinstance(value, str | int | None)]
    return type(node), scalars, len(parts(node))


def _is_content_damaged(old: Node, new: Node, patch: _Patch) -> bool:
    """Return whether text changed away from any fix, or a formula has a new unpaired delimiter."""
    if isinstance(old, Math) and isinstance(new, Math) and old.tex.text != new.tex.text:
        is_worse = count_unpaired_delimiters(new.tex.text) > count_unpaired_delimiters(old.tex.text)
        return is_worse or not patch.touches(old.span)
    if isinstance(old, Text) and isinstance(new, Text) and old.text != new.text:
        return not patch.touches(old.span)
    return False

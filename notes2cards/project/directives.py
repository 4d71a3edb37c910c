"""Comments by which an author speaks to us: `notes2cards: ignore[rule]`, `ignore-file`, `skip`."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from notes2cards.model.card import Card, Skipped
from notes2cards.model.document import Document
from notes2cards.model.findings import CheckResult, Claim, Diagnostic
from notes2cards.model.nodes import Flashcard, Math, Node, Statement
from notes2cards.model.source import Source, Span
from notes2cards.model.tree import walk
from notes2cards.project.span_index import SpanIndex

OPTED_OUT = "left out by a `notes2cards: skip` comment"
DIRECTIVE_PREFIX = "notes2cards:"
_DIRECTIVE = re.compile(
    r"(?:%+|<!--)[ \t]*notes2cards:[ \t]*(ignore-file|ignore|skip)\b(?:\[([^\]\n]*)\])?"
)
_NEXT_LINE = re.compile(r".*\n[\s>]*.*")
_NEXT_QUOTED_LINE = re.compile(r".*(?:\n[ \t>]*>[ \t]*(?=\n))*\n[ \t]*>.*")
_STILL_QUOTED = re.compile(r"(?:[ \t>]|\n(?=[ \t]*>))+")


class _Directive(NamedTuple):
    verb: str
    rules: tuple[str, ...]
    span: Span
    line: Span
    """The line that it ends or, where it stands alone, the next one."""


class Directives:
    def __init__(self, source: Source, document: Document) -> None:
        self._source = source
        self._document = document
        matches = _DIRECTIVE.finditer(source.text) if DIRECTIVE_PREFIX in source.text else ()
        self._all = [self._parse(match) for match in matches]

    def silence(self, result: CheckResult, disabled: frozenset[str]) -> CheckResult:
        directives = [directive for directive in self._all if directive.verb != "skip"]
        if not directives:
            return result
        findings, diagnostics = result.findings, list(result.diagnostics)
        # Besides the part at fault, the claim's last side counts: it may be in a later formula.
        anchors = [(at, s) for at, f in enumerate(findings) for s in (f.span, *f.enclosing[-1:])]
        owners = [at for at, _ in anchors]
        index = self._index_spans(span for _, span in anchors)
        # The comments in one formula or statement have the same range.
        indexes_by_target: dict[tuple[Span, tuple[str, ...]], list[int]] = {}
        for directive in directives:
            reach, rules = target = self._reach(directive), directive.rules
            if target not in indexes_by_target:
                overlapping = {owners[at] for at in index.iter_overlapping(reach.start, reach.end)}
                indexes_by_target[target] = [
                    at for at in overlapping if not rules or findings[at].rule in rules
                ]
            is_unused = not indexes_by_target[target] and disabled.isdisjoint(rules)
            if is_unused and directive.verb == "ignore":
                message = "this comment silences nothing: check the rule's name, or remove it"
                diagnostics.append(Diagnostic("unused-ignore", message, directive.span))
        silenced = set(chain.from_iterable(indexes_by_target.values()))
        return CheckResult(
            tuple(finding for at, finding in enumerate(findings) if at not in silenced),
            self._silence_claims(result.claims, [findings[at].span for at in silenced]),
            tuple(diagnostics),
        )

    def opt_out(self, cards: list[Card]) -> tuple[list[Card], list[Skipped]]:
        """The cards that remain, and those that a `skip` stands in or just before."""
        spans = self._find_skip_targets(card.span for card in cards)
        if not spans:
            return cards, []
        skipped = {c.span: Skipped(c.kind, c.span, OPTED_OUT) for c in cards if c.span in spans}
        return [card for card in cards if card.span not in spans], list(skipped.values())

    def find_skipped_statements(self) -> set[Span]:
        """Return the statements and flashcards that a `skip` marks, with or without a card."""
        return self._find_skip_targets(self._iter_spans(Statement, Flashcard))

    def _silence_claims(self, claims: tuple[Claim, ...], spans: list[Span]) -> tuple[Claim, ...]:
        index = self._index_spans(spans)
        return tuple(
            Claim(claim.span, "unchecked", "silenced by a comment", claim.rule)
            if claim.verdict == "refuted"
            and claim.span.path == self._source.path
            and next(index.iter_overlapping(claim.span.start, claim.span.end), None) is not None
            else claim
            for claim in claims
        )

    def _find_skip_targets(self, spans: Iterable[Span]) -> set[Span]:
        directives = [directive for directive in self._all if directive.verb == "skip"]
        if not directives:
            return set()
        index = self._index_spans(spans)
        return set(filter(None, (self._find_target(each, index) for each in directives)))

    def _find_target(self, directive: _Directive, index: SpanIndex) -> Span | None:
        """The span that begins on its line, or else the innermost that it stands in or ends."""
        line, text = directive.line, self._source.text
        if begun := index.list_starting_in(line.start, line.end):
            return index.spans[begun[0]]
        # A comment on the last line of a callout lies past the callout's content.
        content_end = directive.span.start
        while content_end and text[content_end - 1] in " \t>\n":
            content_end -= 1
        overlapping = index.iter_overlapping(min(content_end - 1, line.start), line.start + 1)
        nearby = [index.spans[at] for at in overlapping]
        ending = (s for s in nearby if _STILL_QUOTED.fullmatch(text, s.end, directive.span.start))
        return next(chain(ending, (span for span in nearby if span.end > line.start)), None)

    def _parse(self, match: re.Match[str]) -> _Directive:
        text, span = self._source.text, self._source.span
        start = text.rfind("\n", 0, match.start()) + 1
        before = text[start : match.start()]
        next_line = _NEXT_QUOTED_LINE if ">" in before else _NEXT_LINE
        line = span(start, match.end())
        if not before.strip("> \t") and (following := next_line.match(text, match.end())):
            line = span(start, following.end())
        rules = tuple((match[2] or "").replace(",", " ").split())
        return _Directive(match[1], rules, span(*match.span()), line)

    def _reach(self, directive: _Directive) -> Span:
        """Its line, with each formula that touches it and each statement that begins on it."""
        if directive.verb == "ignore-file":
            return self._source.span(0, len(self._source.text))
        line, formulas, statements = directive.line, self._formulas, self._statements
        spans = [
            line,
            *(formulas.spans[at] for at in formulas.iter_overlapping(line.start, line.end)),
            *(statements.spans[at] for at in statements.list_starting_in(line.start, line.end)),
        ]
        return self._source.span(min(s.start for s in spans), max(s.end for s in spans))

    @cached_property
    def _formulas(self) -> SpanIndex:
        return self._index_spans(self._iter_spans(Math))

    @cached_property
    def _statements(self) -> SpanIndex:
        return self._index_spans(self._iter_spans(Statement, Flashcard))

    def _iter_spans(self, *node_types: type[Node]) -> Iterator[Span]:
        for node in walk(self._document.children):
            if isinstance(node, node_types):
                yield node.span

    def _index_spans(self, spans: Iterable[Span]) -> SpanIndex:
        return SpanIndex(list(spans), self._source.path)

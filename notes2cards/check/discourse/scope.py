"""The unit of checking: a statement with its proof or solution, or the text between two."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from notes2cards.check.discourse.annotations import Discourse
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.prose import Prose
from notes2cards.check.syntax.chains import RelationChain, parse_chains
from notes2cards.model.source import Span

MAX_LOOKBEHIND_SCOPE_COUNT = 12
_MODULUS = re.compile(
    r"(?:\\[pb]?mod(?![a-z])|\\pod|\bm[oó]d(?:ulo)?\b|\\math(?:bb|bf)\s*\{?[zf]\}?\s*[_/]|\bgf\}?\("
    r"|field (?:with|of order)(?= \d)|\b(?:in|over) (?:[zfc]_|u\()(?=\{?\d)"
    r"|\bcharacteristic(?= ?\d| ?p\b)|\bchar\b[^=]{0,12}=)[\s{}(~]*(?:\\[ ,;]\s*)?(\d{1,9})?"
)
_INHERITED_TOPICS = frozenset(
    {
        Topic.ALGEBRA, Topic.BOOLEAN, Topic.IDEMPOTENTS, Topic.MODULAR_ARITHMETIC,
        Topic.NONSTANDARD_ARITHMETIC, Topic.RADIX,
    }
)  # fmt: skip
"""Topics that also hold if the previous scope, a heading or the file's name mentions them."""
_TOPIC_NOTATIONS = {
    Topic.ALGEBRA: r"[GS]L[\W_]|(?:^|\$|\\in)\s*(?:[SAD]_\{?\d+\}?|U\(\d+\))\s*(?:\$|$)",
    Topic.IDEMPOTENTS: r"\\in\s*\\\{\s*(?:0\s*,|-1\s*,|\\pm)\s*\+?1\s*\\\}|\\mathbb\w*\s*\{1\}",
    Topic.NONSTANDARD_ARITHMETIC: (
        r"\\mathbb\s*\{?Q\}?_\{?[\dp]|\\mathbb\s*\{?[RQ]\}?\s*/\s*\\mathbb"
    ),
}
"""Topics that a formula declares: a group, a two-valued variable, the p-adic numbers."""
_SPLIT_EXPRESSION = "the expression is split over several formulas"
_MAX_ADJACENT_GAP = 4
UNKNOWN_MODULUS = 0

Analysis = TypeVar("Analysis")


def _continues_sum(last: RelationChain, chain: RelationChain) -> bool:
    is_adjacent = chain.formula.offset - last.operands[-1].formula.offset <= _MAX_ADJACENT_GAP
    return (
        is_adjacent and chain.formula.tex.text.lstrip().startswith("+") and chain.formula.is_display
    )


class Scope:
    """`kind` is that of the statement, or empty for running text."""

    def __init__(self, kind: str, previous: "Scope | None", prose: Prose) -> None:
        self.kind = kind
        self.previous = previous
        self.prose = prose
        self.formulas = prose.formulas
        self.uses_decimal_comma = False
        self._analyses: dict[Callable[[Scope], Any], Any] = {}
        self._searches: dict[str, bool] = {}

    @cached_property
    def chains(self) -> list[RelationChain]:
        """In reading order. A formula that starts with a relation extends the previous chain."""
        topics = self.prose.phrase_matches[1]
        chains: list[RelationChain] = []
        for formula in self.formulas:
            formula.names_segments = Topic.GEOMETRY in topics and Topic.MATRICES not in topics
            parsed = parse_chains(formula, self.prose.lexicon.connectives)
            if parsed and chains and self._is_continuation(chains[-1], parsed[0]):
                continuation = parsed.pop(0)
                chains[-1].operands += continuation.operands[1:]
                chains[-1].relations += continuation.relations
                chains[-1].trailing_text += continuation.trailing_text
                chains[-1].modulus = continuation.modulus or chains[-1].modulus
            elif parsed and chains and _continues_sum(chains[-1], parsed[0]):
                for chain, index in ((chains[-1], -1), (parsed[0], 0)):
                    chain.operands[index] = chain.operands[index].refuse(_SPLIT_EXPRESSION)
            chains += parsed
        for index, chain in enumerate(chains):
            chain.index = index
        return chains

    def _is_continuation(self, last: RelationChain, chain: RelationChain) -> bool:
        if not chain.relations or chain.operands[0].tokens or chain.separator or chain.leading_text:
            return False
        gap = self.prose.text[last.operands[-1].formula.offset + 1 : chain.formula.offset]
        return last.separator not in (",", r"\quad", "&") and not gap.strip(" \n\t\xa0")

    @cached_property
    def discourse(self) -> Discourse:
        return Discourse(self.prose, self.chains)

    @cached_property
    def tex(self) -> str:
        """The TeX of all formulas, separated by ` $ `."""
        return " $ ".join([formula.tex.text for formula in self.formulas])

    @cached_property
    def topics(self) -> frozenset[Topic]:
        inherited = self.prose.match_text(self.prose.outline)[1]
        if self.previous:
            inherited |= self.previous.prose.phrase_matches[1]
        notated = {topic for topic, pattern in _TOPIC_NOTATIONS.items() if self.search_tex(pattern)}
        return frozenset(self.prose.phrase_matches[1] | notated | (inherited & _INHERITED_TOPICS))

    @cached_property
    def moduli(self) -> frozenset[int]:
        """The moduli that this scope or its heading names; `UNKNOWN_MODULUS` for a symbolic one."""
        text = f"{self.prose.heading} {self.prose.expand_formulas()}".lower()
        return frozenset(int(digits or UNKNOWN_MODULUS) for digits in _MODULUS.findall(text)) - {1}

    def collect_earlier_moduli(self, scope_count: int = MAX_LOOKBEHIND_SCOPE_COUNT) -> set[int]:
        moduli, scope = set[int](), self.previous
        while scope and scope_count:
            moduli |= scope.moduli
            scope, scope_count = scope.previous, scope_count - 1
        return moduli

    def get_span(self) -> Span:
        first, last = self.prose.origins[0][2], self.prose.origins[-1][2]
        return Span(first.path, first.start, max(first.end, last.end))

    def get_chain(self, index: int) -> RelationChain | None:
        return self.chains[index] if 0 <= index < len(self.chains) else None

    def search_tex(self, pattern: str) -> bool:
        """Return whether any formula matches `pattern`. The result is cached."""
        if pattern not in self._searches:
            self._searches[pattern] = re.search(pattern, self.tex) is not None
        return self._searches[pattern]

    def analyze(self, analysis: Callable[["Scope"], Analysis]) -> Analysis:
        """Return `analysis(self)`, computed once."""
        if analysis not in self._analyses:
            self._analyses[analysis] = analysis(self)
        result: Analysis = self._analyses[analysis]
        return result

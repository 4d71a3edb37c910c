"""The extractor that applies the sentence templates."""

from collections.abc import Iterator, Sequence
from itertools import islice

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, Operator, RelationExtractor, ScopeExtractor
from notes2cards.check.claims.sentences.matcher import Matcher
from notes2cards.check.claims.sentences.templates import TEMPLATES
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.lexicon import FORMULA
from notes2cards.check.discourse.scope import Scope

MAX_MATCH_COUNT = 500
"""For one template in one scope. Annotating a match takes time linear in the scope."""
_EXCLUDED_TOPICS = {
    Operator.NUMBER_FACT: {Topic.ALGEBRA},
    Operator.DESCRIPTION: {
        Topic.ALGEBRA, Topic.NON_CARTESIAN, Topic.NONSTANDARD_NORM, Topic.NONSTANDARD_PRODUCT,
    },
    Operator.SIMPLIFICATION: {Topic.ALGEBRA},
    Operator.ALGEBRA: {Topic.ALGEBRA},
}  # fmt: skip
"""Topics in which the words of an operator's templates have other meanings."""
_FIELD_INDEPENDENT_OPERATORS = (Operator.NUMBER_FACT, Operator.REMAINDER, Operator.CONVERGENCE)
_TRIGGERS = {t for rows in TEMPLATES.values() for row in rows for t in row[0].split("|")}


def _has_standard_meaning(operator: Operator, scope: Scope) -> bool:
    if not scope.topics.isdisjoint(_EXCLUDED_TOPICS.get(operator, ())):
        return False
    return operator in _FIELD_INDEPENDENT_OPERATORS or not (
        Topic.MODULAR_ARITHMETIC in scope.topics or scope.moduli or scope.collect_earlier_moduli(1)
    )


def extract_sentences(scope: Scope, environments: Sequence[Environment]) -> Iterator[list[Claim]]:
    text = f" {' '.join(scope.prose.words)} ".replace(FORMULA, "#")
    found = {t for t in _TRIGGERS if (t in scope.tex if t[0] == "\\" else f" {t} " in text)}
    if not found:
        return
    matcher = Matcher(scope, environments)
    for operator, templates in TEMPLATES.items():
        for triggers, pattern, lower in templates:
            if found.isdisjoint(triggers.split("|")):
                continue
            for sentence in islice(matcher.iter_sentences(pattern), MAX_MATCH_COUNT):
                is_standard = _has_standard_meaning(operator, scope)
                yield from lower(sentence.assert_only_if(is_standard), operator)


RELATION_EXTRACTORS: tuple[RelationExtractor, ...] = ()
SCOPE_EXTRACTORS: tuple[ScopeExtractor, ...] = (extract_sentences,)

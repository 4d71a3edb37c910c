"""The registry of extractors."""

from notes2cards.check.claims.antiderivatives import extract_antiderivatives
from notes2cards.check.claims.claim import RelationExtractor, ScopeExtractor
from notes2cards.check.claims.comparisons import extract_comparisons
from notes2cards.check.claims.equations import extract_entailments
from notes2cards.check.claims.instances import extract_instances
from notes2cards.check.claims.probability import registry as probability
from notes2cards.check.claims.sentences import registry as sentences
from notes2cards.check.claims.structures import registry as structures

RELATION_EXTRACTORS: tuple[RelationExtractor, ...] = (
    *probability.RELATION_EXTRACTORS,
    *structures.RELATION_EXTRACTORS,
    *sentences.RELATION_EXTRACTORS,
    extract_antiderivatives,
    extract_comparisons,
    extract_entailments,
)
"""If several interpretations are refuted, the first is reported."""
SCOPE_EXTRACTORS: tuple[ScopeExtractor, ...] = (
    extract_instances,
    *probability.SCOPE_EXTRACTORS,
    *structures.SCOPE_EXTRACTORS,
    *sentences.SCOPE_EXTRACTORS,
)

"""The extractors of this package. Each imports its modules only once a cheap test passes."""

import re
from collections.abc import Iterator, Sequence

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, RelationExtractor, ScopeExtractor
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import Relation

_OPERATOR = re.compile(
    r"(?<![A-Za-z\\])[EPV]\}?\s*(?:\\left|\\big+l?|\\!)*\s*[(\[]|P\s*\\\{|\\math\w+\s*\{?[EPV]"
    r"|[Vv]ar\b|[Cc]o(?:v|rr)\b|\b(?:sd|SD|Prob)\b|\\(?:Pr|Phi|chi)|\\rho\s*\([A-Z]|\\pi\s*\([^)]*[<>]"
    r"|\b(?:[fpFMG]|mu|sigma)_\{?[A-Z]|\b[ztF]_\{[^}]*\d"
)
_STATISTIC = re.compile(r"\\(?:bar|overline)\s*\{?x\}?|s(?:\^\{?2\}?)?")
_DATA = re.compile("data|sample|observ|measurem|messw|dati|données")
_DISTRIBUTION_TEX = r"\\sim\b|\\chi|Beta|Gamma\}|Bin|Ber|Poi|Exp|Geo|Unif|\bN\}?\s*\("
_DISTRIBUTION_WORD = re.compile(
    r"distribut|verteil|\bloi\b|aleatori|prior|densit|varian|\bmean\b|expect|deviation|media|wert"
)


def _extract_relation_claims(relation: Relation, environment: Environment) -> Iterator[Claim]:
    if relation.symbol not in ("=", r"\approx"):
        return
    operands = relation.chain.operands[0], relation.lhs, relation.rhs
    if any(_OPERATOR.search(each.get_tex()) for each in operands):
        from notes2cards.check.claims.probability.relations import extract_term_claims

        yield from extract_term_claims(relation, environment)
    tex = relation.lhs.get_tex()
    is_interval = r"\pm" in tex and relation.rhs.expr.kind == "tuple"
    if is_interval or (
        _STATISTIC.fullmatch(tex) and _DATA.search(environment.scope.prose.lowercase)
    ):
        from notes2cards.check.claims.probability import inference

        yield from inference.extract_intervals(relation, environment)
        yield from inference.extract_statistics(relation, environment)


def _extract_scope_claims(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    if scope.search_tex(_DISTRIBUTION_TEX) or _DISTRIBUTION_WORD.search(scope.prose.lowercase):
        from notes2cards.check.claims.probability import inference, relations, sentences

        yield from sentences.extract_statements(scope, environments)
        yield from sentences.extract_kernels(scope, environments)
        yield from relations.extract_derived_distributions(scope, environments)
        yield from inference.extract_posteriors(scope, environments)


RELATION_EXTRACTORS: tuple[RelationExtractor, ...] = (_extract_relation_claims,)
SCOPE_EXTRACTORS: tuple[ScopeExtractor, ...] = (_extract_scope_claims,)

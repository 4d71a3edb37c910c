r"""Truncated power series, which end in an ellipsis or `O(...)`, or follow `\approx`."""

from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.structures.series import is_tail
from notes2cards.check.evaluation.tolerance import APPROXIMATE_RELATIONS
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import is_name


def extract_expansions(relation: Relation, environment: Environment) -> Iterator[Claim]:
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if rhs.kind != "add" or relation.symbol not in ("=", *APPROXIMATE_RELATIONS):
        return
    has_tail = is_tail(rhs.args[-1])
    if not has_tail and (relation.symbol == "=" or any(map(is_tail, rhs.args))):
        return
    if is_tail(rhs.args[0]) or relation.chain.modulus or not collect_free_keys(rhs):
        return
    claim = build_relation_claim(ClaimKind.IDENTITY, Operator.EXPANSION, relation, environment)
    # Two terms alone may be a fitted line, unless the text calls the variable small.
    is_series = len(rhs.args) > 2 or claim.modality is Modality.APPROXIMATE
    if not has_tail and (environment.has_topic(Topic.CURVE_FITTING) or not is_series):
        claim = replace(claim, modality=Modality.QUESTIONED)
    yield replace(claim, with_bindings=is_name(lhs) or lhs.kind in ("apply", "beside"))

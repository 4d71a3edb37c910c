"""Verifying a claim at its `points`, where the type or the range of its unknowns is known."""

from notes2cards.check.claims.claim import Claim, ClaimKind, Operator
from notes2cards.check.syntax.commands import ORDERS
from notes2cards.check.verification.comparisons import compare_claim
from notes2cards.check.verification.verdicts import Evidence, Refuted, Unchecked, Verdict, Verified

_SAMPLED_OPERATORS = (Operator.VECTOR, Operator.CONJUGATE)
"""Their points are random, so a side condition may exclude them: a failure needs a repair."""


def verify_at_points(claim: Claim) -> Verdict:
    results = [(compare_claim(claim, point), point) for point in claim.points]
    if not results or any(each.holds is None or each.free for each, _ in results):
        return Unchecked("it has no value at some points of its range")
    failures = [result for result in results if not result[0].holds]
    if not failures:
        # The points of an entailment suit its written bounds, so they cannot confirm a repair.
        is_exact = not claim.premises or claim.relation == "="
        return Verified(results[0][0], is_exact, domain="at the tested values")
    # A difference below 1 between small numbers would pass for rounding.
    is_order = claim.relation in ORDERS
    comparison, point = min(failures, key=lambda f: is_order and abs(f[0].lhs - f[0].rhs) < 1)
    return Refuted(comparison, _get_evidence(claim), point)


def _get_evidence(claim: Claim) -> Evidence:
    if claim.operator not in _SAMPLED_OPERATORS:
        return Evidence.CLOSED
    is_computed = claim.kind is ClaimKind.EVALUATION
    return Evidence.SAME_UNKNOWNS | (Evidence.COMPUTED if is_computed else Evidence.NONE)

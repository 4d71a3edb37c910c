"""Verifiers for the claims whose relation is not an equality between values."""

from notes2cards.check.claims.claim import ClaimKind, Operator
from notes2cards.check.verification.expansions import verify_expansion
from notes2cards.check.verification.points import verify_at_points
from notes2cards.check.verification.verdicts import Verifier

OPERATOR_VERIFIERS: dict[tuple[ClaimKind, Operator], Verifier] = {
    (ClaimKind.EVALUATION, Operator.VECTOR): verify_at_points,
    (ClaimKind.IDENTITY, Operator.CONJUGATE): verify_at_points,
    (ClaimKind.IDENTITY, Operator.EXPANSION): verify_expansion,
    (ClaimKind.IDENTITY, Operator.INEQUALITY): verify_at_points,
    (ClaimKind.IDENTITY, Operator.SET): verify_at_points,
    (ClaimKind.IDENTITY, Operator.VECTOR): verify_at_points,
    (ClaimKind.ENTAILMENT, Operator.COEFFICIENT): verify_at_points,
    (ClaimKind.ENTAILMENT, Operator.INEQUALITY): verify_at_points,
}

"""The severity policy. A misread formula also fails, so a failure alone is never reported."""

from collections.abc import Sequence

from notes2cards.check.binding.scoping import Certainty, get_certainty
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Presentation
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.repair.edits import Edit, EditKind
from notes2cards.check.repair.results import is_single_typo
from notes2cards.check.repair.search import Repair
from notes2cards.check.syntax.expr import (
    Expr,
    collect_node_kinds,
    count_nodes,
    strip_sign,
)
from notes2cards.check.verification.comparisons import get_adjacent_relations
from notes2cards.check.verification.differences import narrow_claim
from notes2cards.check.verification.verdicts import Evidence, Refuted
from notes2cards.model.findings import Severity

MIN_STANDALONE_NODE_COUNT = 9
"""In a smaller equation, an edit can produce an identity by chance."""
MIN_STEP_NODE_COUNT = 6
MIN_NEXT_ROW_NODE_COUNT = 16
"""Two smaller rows that differ by one edit may be a system of equations."""
_LINEAR_KINDS = frozenset({"add", "neg", "mul", "number", "symbol", "group", "beside", "index"})
_IN_PLACE_EDITS = frozenset({EditKind.SIGN, EditKind.NUMBER, EditKind.EXPONENT, EditKind.FUNCTION})
"""Edits that cannot imitate a substitution or a side condition."""


def get_unreportable_reason(claim: Claim, refutation: Refuted) -> str | None:
    """Return why no evidence could make the refutation a finding, or None."""
    is_estimate = claim.modality is Modality.APPROXIMATE and not claim.premises
    if claim.modality is not Modality.ASSERTED and not is_estimate:
        return f"the text does not assert it (modality: {claim.modality})"
    if get_certainty(refutation.comparison.used, claim.environment) is Certainty.UNCERTAIN:
        return "the definitions that it depends on may no longer hold"
    return None


def assess_severity(
    claim: Claim, refutation: Refuted, repairs: Sequence[Repair]
) -> Severity | None:
    """Return None if the failure is not corroborated."""
    evidence = refutation.evidence
    is_local = get_certainty(refutation.comparison.used, claim.environment) is Certainty.LOCAL
    if claim.premises:
        return _assess_derived_equation(claim, refutation, repairs)
    if Evidence.CLOSED in evidence:
        if is_local:
            return "error"
        has_typo = any(
            r.edit.kind is EditKind.RESULT
            and len(r.edit.tex) > 2
            and is_single_typo(r.edit.old_tex, r.edit.tex)
            for r in repairs
        )
        return "warning" if has_typo else None
    # Sides that are one edit apart as written are an equation as often as a miscopy.
    is_near_copy = any(repair.is_trivial for repair in repairs)
    if not is_near_copy and any(_is_corroborating(repair, claim, evidence) for repair in repairs):
        return "error"
    if claim.modality is not Modality.ASSERTED or Evidence.SAME_UNKNOWNS not in evidence:
        return None
    if refutation.comparison.used:
        return "warning" if is_local and Evidence.COMPUTED in evidence else None
    is_step = Evidence.DERIVATION in evidence or claim.presentation is Presentation.ANNOUNCED
    return (
        "warning"
        if Evidence.COMPUTED in evidence or (is_step and not _resembles_side_condition(claim))
        else None
    )


def _resembles_side_condition(claim: Claim) -> bool:
    """Return whether the sides differ by a linear equation, or by parts with no common symbol."""
    narrowed = narrow_claim(claim)
    lhs, rhs = narrowed.lhs.expr, narrowed.rhs.expr
    factors = [{f.key for f in (e.args if e.kind == "mul" else (e,))} for e in (lhs, rhs)]
    is_substitution = collect_free_keys(lhs).isdisjoint(collect_free_keys(rhs))
    return is_substitution or _is_linear(lhs, rhs) or factors[1] < factors[0]


def _is_linear(*exprs: Expr) -> bool:
    return all(collect_node_kinds(expr) <= _LINEAR_KINDS for expr in exprs)


def _assess_derived_equation(
    claim: Claim, refutation: Refuted, repairs: Sequence[Repair]
) -> Severity | None:
    if claim.has_complete_premises and Evidence.CLOSED in refutation.evidence:
        return "error"
    has_repair = any(repair.edit.kind in _IN_PLACE_EDITS for repair in repairs)
    if claim.kind is ClaimKind.SOLUTION and Evidence.CLOSED in refutation.evidence:
        return None  # some edit turns any wrong number into the root
    if has_repair and claim.presentation is Presentation.ANNOUNCED:
        return "error"
    if claim.presentation is Presentation.ANNOUNCED:
        has_repair = any(repair.edit.kind is not EditKind.SYMBOL for repair in repairs)
        return "warning" if has_repair and claim.has_complete_premises else None
    is_large = count_nodes(claim.lhs.expr, claim.rhs.expr) >= MIN_NEXT_ROW_NODE_COUNT
    return (
        "warning" if has_repair and (is_large or Evidence.CLOSED in refutation.evidence) else None
    )


def _is_corroborating(repair: Repair, claim: Claim, evidence: Evidence) -> bool:
    """Return whether an equation or a misread formula would hardly have this repair."""
    if repair.mends_context:
        return True
    is_step = claim.presentation is not Presentation.STANDALONE or Evidence.COMPUTED in evidence
    if Evidence.SAME_UNKNOWNS not in evidence:
        if claim.operator is Operator.DERIVATIVE and claim.with_bindings:
            return repair.edit.kind in (*_IN_PLACE_EDITS, EditKind.SYMBOL)
        return is_step and repair.edit.kind in _IN_PLACE_EDITS
    if is_step:
        if (
            not claim.with_bindings
            and count_nodes(claim.lhs.expr, claim.rhs.expr) < MIN_STEP_NODE_COUNT
        ):
            return False
        return repair.edit.kind is not EditKind.INSERTED_FACTOR or bool(
            evidence & (Evidence.COMPUTED | Evidence.DERIVATION)
        )
    sides = claim.lhs.expr, claim.rhs.expr
    is_linear = _is_linear(*sides)
    if repair.edit.kind is EditKind.OPERATION:
        return not is_linear
    is_large = count_nodes(*sides) >= MIN_STANDALONE_NODE_COUNT * (1 + is_linear)
    return is_large and repair.edit.kind not in (EditKind.INSERTED_FACTOR, EditKind.SYMBOL)


def select_fix(claim: Claim, refutation: Refuted, candidates: Sequence[Repair]) -> Repair | None:
    """Return the only repair, unless the typo may be outside the claim or span several edits."""
    if len(candidates) != 1 or claim.premises or refutation.comparison.used:
        return None
    (repair,) = candidates
    edit = repair.edit
    if repair.breaks_context or edit.kind is EditKind.INSERTED_FACTOR:
        return None
    if repair.mends_context:
        return repair
    if claim.origin and (edit.operand is not claim.origin.rhs or get_adjacent_relations(claim)[1]):
        return None  # only the last line of a calculation can change alone
    if edit.kind is EditKind.RESULT:
        return repair if is_single_typo(edit.old_tex, edit.tex) else None
    if Evidence.CLOSED in refutation.evidence or Evidence.SAME_UNKNOWNS not in refutation.evidence:
        return None
    return repair if _locates_typo(edit) else None


def _locates_typo(edit: Edit) -> bool:
    """A constant term or an overall factor can absorb an error that lies anywhere else."""
    if edit.kind not in (*_IN_PLACE_EDITS, EditKind.SYMBOL):
        return False
    root = edit.operand.expr
    outermost = [
        root,
        *[strip_sign(arg) for arg in root.args if root.kind in ("add", "mul", "div")],
    ]
    is_overall = edit.old in outermost and edit.kind is EditKind.NUMBER
    return not is_overall and edit.old is not root


def select_candidates(repairs: Sequence[Repair]) -> list[Repair]:
    """Keep the repairs that agree best with the rest of the text."""
    mending = [repair for repair in repairs if repair.mends_context]
    return mending or [repair for repair in repairs if not repair.breaks_context] or list(repairs)

"""Assembling the finding for a refuted claim."""

from notes2cards.check.binding.environment import Binding
from notes2cards.check.claims.claim import Claim, ClaimKind
from notes2cards.check.evaluation.tolerance import get_entries
from notes2cards.check.evaluation.values import format_value, snap_to_integer
from notes2cards.check.repair.edits import INSERTIONS, Edit, EditKind
from notes2cards.check.repair.search import RepairSet
from notes2cards.check.report.messages import describe_edits, describe_refutation, quote_binding
from notes2cards.check.report.rule_names import get_claim_rule
from notes2cards.check.report.severity import select_candidates, select_fix
from notes2cards.check.rules import RESTATED_VALUE
from notes2cards.check.syntax.quoting import quote_tex
from notes2cards.check.verification.differences import narrow_claim
from notes2cards.check.verification.verdicts import Evidence, Refuted
from notes2cards.model.findings import Finding, Fix, Related, Severity
from notes2cards.model.source import Span


def build_finding(
    claim: Claim, refutation: Refuted, repair_set: RepairSet, severity: Severity
) -> Finding:
    candidates = select_candidates(repair_set.repairs)
    repair = select_fix(claim, refutation, candidates) if repair_set.is_exhaustive else None
    edits = [each.edit for each in candidates]
    edits = [edit for edit in edits if edit.kind not in INSERTIONS] or edits  # the likelier ones
    narrowed = narrow_claim(claim)
    if len(edits) == 1:
        span = _get_edit_span(edits[0])
    elif narrowed is not claim:
        span = narrowed.rhs.get_span()
    elif edits and all(edit.operand is edits[0].operand for edit in edits):
        span = edits[0].operand.get_span()
    else:
        span = claim.span if claim.premises else claim.sources[-1].get_span()
    related = [
        Related(each.chain.get_span(), "defined here") for each in refutation.comparison.used
    ]
    related += [Related(premise.get_span(), "the premise") for premise in claim.premises]
    is_evaluation = claim.kind is ClaimKind.IDENTITY and Evidence.CLOSED in refutation.evidence
    return Finding(
        get_claim_rule(ClaimKind.EVALUATION if is_evaluation else claim.kind, claim.operator),
        severity,
        span,
        describe_refutation(narrowed, refutation),
        describe_edits(edits, is_fix=repair is not None),
        _build_fix(repair.edit) if repair else None,
        tuple(related),
        (claim.span, *[source.get_span() for source in claim.sources]),
    )


def _get_edit_span(edit: Edit) -> Span:
    """A sign is too small to underline alone, so its term is included."""
    end = edit.old.end if edit.kind is EditKind.SIGN else edit.end
    return edit.operand.formula.tex.span(edit.start, end)


def _build_fix(edit: Edit) -> Fix:
    return Fix(edit.operand.formula.tex.span(edit.start, edit.end), edit.old_tex, edit.tex)


def build_restatement_finding(
    claim: Claim, refutation: Refuted, restated: Binding, severity: Severity
) -> Finding:
    original = restated.shadowed
    assert original
    required = quote_binding(original)
    values = ", ".join(
        format_value(snap_to_integer(v)) for v in get_entries(refutation.comparison.lhs)
    )
    if claim.origin:
        actual, stated = values, quote_tex(f"{claim.origin.lhs.get_tex()} = {claim.rhs.get_tex()}")
    else:
        head = claim.rhs.get_tex().partition("(")[0]
        actual, stated = quote_tex(f"{head}({values})"), quote_tex(claim.rhs.get_tex())
    value = restated.value
    return Finding(
        RESTATED_VALUE,
        severity,
        restated.chain.get_span(),
        f"{quote_binding(restated)} gives {actual}, but the result {stated} needs {required},"
        " as was stated earlier",
        f"replace {quote_binding(restated)} with {required}",
        Fix(value.get_span(), value.get_tex(), original.value.get_tex()),
        (
            Related(original.chain.get_span(), f"{required} is stated here"),
            Related(claim.rhs.get_span(), f"this result needs {required}"),
        ),
    )

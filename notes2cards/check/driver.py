"""Running the stages over a document. Only this module gives a finding its severity."""

import os
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate, takewhile

from notes2cards.check.binding.binder import bind_scope
from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim
from notes2cards.check.claims.extractors import RELATION_EXTRACTORS, SCOPE_EXTRACTORS
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.collector import collect_scopes
from notes2cards.check.discourse.scope import MAX_LOOKBEHIND_SCOPE_COUNT, Scope
from notes2cards.check.lints.registry import LINTS
from notes2cards.check.repair.restatement import find_restatement
from notes2cards.check.repair.search import find_repairs
from notes2cards.check.report.findings import build_finding, build_restatement_finding
from notes2cards.check.report.messages import describe_verification
from notes2cards.check.report.rule_names import get_claim_rule
from notes2cards.check.report.severity import assess_severity, get_unreportable_reason
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import UncheckedError, is_literal, is_name
from notes2cards.check.verification.comparisons import NOT_AN_IDENTITY
from notes2cards.check.verification.verdicts import Refuted, Unchecked, Verified
from notes2cards.check.verification.verifier import find_plausible_interpretation, verify_claim
from notes2cards.model.document import Document
from notes2cards.model.findings import CheckResult, Diagnostic, Finding
from notes2cards.model.findings import Claim as ClaimVerdict
from notes2cards.model.source import Span
from notes2cards.model.typos import TypoIndex

MAX_BATCH_FORMULA_COUNT = 20_000
_OVERLAP_LOOKBEHIND_COUNT = 20
_UNCORROBORATED = (
    "it fails, but nothing shows that it is a typo and not an equation or a misreading"
)


def check_document(document: Document, *, disabled: frozenset[str] = frozenset()) -> CheckResult:
    driver = _Driver(disabled, TypoIndex(document.diagnostics))
    for batch in _drain_batches(collect_scopes(document)):
        for scope in batch:
            driver.check_scope(scope)
        driver.run_lints(batch)
    findings = sorted(driver.findings, key=lambda finding: finding.span)
    verdicts = sorted(driver.verdicts, key=lambda verdict: verdict.span)
    return CheckResult(tuple(findings), tuple(verdicts), tuple(driver.diagnostics))


def _drain_batches(scopes: list[Scope]) -> Iterator[list[Scope]]:
    """Yield batches of about `MAX_BATCH_FORMULA_COUNT` formulas, and free their syntax trees."""
    while scopes:
        totals = accumulate(len(scope.formulas) for scope in scopes)
        count = 1 + sum(1 for _ in takewhile(lambda total: total < MAX_BATCH_FORMULA_COUNT, totals))
        batch, scopes[:count] = scopes[:count], []
        yield batch
        for scope in batch[:-MAX_LOOKBEHIND_SCOPE_COUNT]:
            scope.previous = None


class _Driver:
    def __init__(self, disabled: frozenset[str], typos: TypoIndex) -> None:
        self.disabled = disabled
        self.typos = typos
        self.has_syntax_error = False
        self.findings: list[Finding] = []
        self.verdicts: list[ClaimVerdict] = []
        self.diagnostics: list[Diagnostic] = []

    def check_scope(self, scope: Scope) -> None:
        scope_span = scope.get_span()
        self.has_syntax_error = bool(self.typos.find_typos(scope_span))
        with self._isolate_failure(scope_span):
            environments = bind_scope(scope)
            for chain in scope.chains:
                for relation in chain.iter_comparisons():
                    with self._isolate_failure(relation.get_span()):
                        self._check_relation(relation, environments[chain.index])
            for extractor in SCOPE_EXTRACTORS:
                with self._isolate_failure(scope_span):
                    for claims in extractor(scope, environments):
                        self._check_assertion(claims[0].span, claims)

    def run_lints(self, scopes: list[Scope]) -> None:
        claim_spans = sorted(each.span for each in self.findings)
        for rule, lint in LINTS.items():
            with self._isolate_failure(scopes[0].get_span()):
                for each in lint(scopes) if rule not in self.disabled else ():
                    index = bisect_left(claim_spans, each.span)
                    if not any(
                        _overlap(each.span, s) for s in claim_spans[max(0, index - 1) : index + 1]
                    ):
                        insort(claim_spans, each.span)
                        finding = Finding(
                            rule,
                            "warning",
                            each.span,
                            each.message,
                            each.suggestion,
                            each.fix,
                            each.related,
                        )
                        self.findings.append(finding)
                        self.verdicts.append(ClaimVerdict(each.span, "refuted", each.message, rule))

    def _check_relation(self, relation: Relation, environment: Environment) -> None:
        is_assignment = (
            relation.symbol == "=" and is_name(relation.lhs.expr) and is_literal(relation.rhs.expr)
        )
        self._check_assertion(
            relation.get_span(), _iter_claims(relation, environment), is_counted=not is_assignment
        )

    def _check_assertion(
        self, span: Span, claims: Iterable[Claim], *, is_counted: bool = True
    ) -> None:
        """`claims` are the interpretations of one assertion. It is refuted only if none holds."""
        refuted: list[tuple[Claim, Refuted]] = []
        unchecked: list[Unchecked] = []
        for claim in claims:
            verdict = verify_claim(claim)
            if isinstance(verdict, Verified):
                rule = get_claim_rule(claim.kind, claim.operator)
                self.verdicts.append(
                    ClaimVerdict(span, "verified", describe_verification(claim, verdict), rule)
                )
                return
            if isinstance(verdict, Refuted):
                refuted.append((verdict.masked_claim or claim, verdict))
                if claim.is_definitive:
                    break
            else:
                unchecked.append(verdict)
        for claim, refutation in refuted:
            if any(each.is_plausible for each in unchecked):
                break
            result = _assess_refutation(claim, refutation, self.has_syntax_error)
            if isinstance(result, Finding):
                self._record_finding(span, result)
                return
            unchecked.insert(0, result)
        if is_counted:
            unchecked.sort(key=lambda each: (not each.is_plausible, each.reason == NOT_AN_IDENTITY))
            self.verdicts.append(
                ClaimVerdict(
                    span, "unchecked", unchecked[0].reason if unchecked else NOT_AN_IDENTITY
                )
            )

    def _record_finding(self, span: Span, finding: Finding) -> None:
        recent = self.findings[-_OVERLAP_LOOKBEHIND_COUNT:]
        if finding.rule in self.disabled:
            self.verdicts.append(
                ClaimVerdict(span, "unchecked", "its rule is turned off", finding.rule)
            )
        elif any(_overlap(finding.span, each.span) or _overlap(span, each.span) for each in recent):
            self.verdicts.append(ClaimVerdict(span, "unchecked", "its cause is already reported"))
        else:
            self.verdicts.append(ClaimVerdict(span, "refuted", finding.message, finding.rule))
            self.findings.append(finding)

    @contextmanager
    def _isolate_failure(self, span: Span) -> Iterator[None]:
        """An internal error costs one claim or one scope, and becomes a diagnostic."""
        try:
            yield
        except (UncheckedError, OverflowError) as error:
            self.verdicts.append(ClaimVerdict(span, "unchecked", str(error)))
        except Exception as error:
            if os.environ.get("NOTES2CARDS_DEBUG"):
                raise
            message = f"the checker failed here ({type(error).__name__}: {error})"
            self.verdicts.append(ClaimVerdict(span, "unchecked", message))
            self.diagnostics.append(
                Diagnostic("checker-fault", message + "; please report it", span)
            )


def _iter_claims(relation: Relation, environment: Environment) -> Iterator[Claim]:
    for extractor in RELATION_EXTRACTORS:
        with suppress(UncheckedError):
            yield from extractor(relation, environment)


def _assess_refutation(
    claim: Claim, refutation: Refuted, has_syntax_error: bool
) -> Finding | Unchecked:
    is_denied = claim.modality is Modality.NEGATED
    if not is_denied and (restated := find_restatement(claim, refutation)):
        return build_restatement_finding(claim, refutation, restated, "error")
    if has_syntax_error and (refutation.comparison.used or claim.premises):
        return Unchecked("a syntax error in its scope may hide a definition")
    if reason := get_unreportable_reason(claim, refutation):
        return Unchecked(reason)
    repair_set = find_repairs(claim, refutation)
    severity = assess_severity(claim, refutation, repair_set.repairs)
    if severity is None:
        return Unchecked(_UNCORROBORATED)
    return find_plausible_interpretation(claim, refutation) or build_finding(
        claim, refutation, repair_set, severity
    )


def _overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end

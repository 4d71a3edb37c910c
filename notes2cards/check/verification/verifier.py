"""The entry points of verification, and the tables that they dispatch on."""

from collections.abc import Callable

from notes2cards.check.claims.claim import Claim, ClaimKind
from notes2cards.check.evaluation.comparison import Comparison
from notes2cards.check.evaluation.evaluator import StepLimitError
from notes2cards.check.evaluation.values import build_overflow_error
from notes2cards.check.syntax.expr import UncheckedError
from notes2cards.check.verification import conventions, notations, side_conditions
from notes2cards.check.verification.comparisons import verify_comparison
from notes2cards.check.verification.domains import apply_declared_modulus, find_satisfying_domain
from notes2cards.check.verification.entailment import verify_equation_entailment
from notes2cards.check.verification.operators import OPERATOR_VERIFIERS
from notes2cards.check.verification.verdicts import Refuted, Unchecked, Verdict, Verified, Verifier

Interpretation = Callable[[Claim, Comparison], bool]

_VERIFIERS: dict[ClaimKind, Verifier] = {
    ClaimKind.EVALUATION: verify_comparison,
    ClaimKind.IDENTITY: verify_comparison,
    ClaimKind.SOLUTION: verify_comparison,
    ClaimKind.ENTAILMENT: verify_equation_entailment,
}
_INTERPRETATIONS: dict[Interpretation, str] = {
    notations.has_non_scalar_unknown: "a symbol may be a matrix, a vector or a complex number",
    notations.has_overloaded_brackets: "brackets may denote a cycle, an ideal, a symbol or a label",
    notations.has_overloaded_operator: "an operator may not be the arithmetic one",
    notations.has_unknown_as_operator: "`E` may be an operator",
    notations.holds_with_symbol_as_unit: "a symbol may be the identity or the imaginary unit",
    notations.holds_with_known_signs: "it holds if the signs inside absolute values are known",
    notations.holds_with_unordered_signs: "it holds with the signs of ± in the other order",
    notations.holds_with_shorter_argument: "it holds if a function applies to one factor only",
    notations.holds_with_dot_as_product: "it holds if a dot is a multiplication sign",
    notations.holds_with_dot_as_separator: "it holds if a dot separates thousands",
    notations.holds_with_columns_and_binomials_exchanged: "it may be a vector or a binomial",
    notations.holds_as_running_calculation: "it holds as a running calculation",
    conventions.holds_after_rounding: "it holds after rounding",
    conventions.is_rounded_root: "it is a root rounded to an integer",
    conventions.is_shown_to_fail: "the text shows that it fails",
    conventions.holds_in_other_unit: "it holds after a change of unit",
    conventions.holds_in_magnitude: "it holds up to a sign that the text gives",
    conventions.holds_up_to_period: "it holds on another branch, or up to a period",
    conventions.holds_up_to_factor: "it may be meant up to a factor",
    conventions.holds_with_remainder: "the text gives a remainder",
    conventions.holds_as_approximation: "it holds as an approximation",
    conventions.holds_on_subdomain: "it holds for some values only",
    conventions.holds_with_constant_redefined: "it holds if an arbitrary constant is redefined",
    side_conditions.has_dependent_unknowns: "one unknown may depend on another",
    side_conditions.is_solved_later: "it is an equation that the text solves",
    side_conditions.follows_from_earlier_equations: "it may follow from other equations",
}
"""Meanings that the text does not declare, with the reason given if the claim holds under one."""


def verify_claim(claim: Claim) -> Verdict:
    """Verify `claim` under its declared meanings."""
    claim = apply_declared_modulus(claim)
    try:
        verify = OPERATOR_VERIFIERS.get((claim.kind, claim.operator), _VERIFIERS[claim.kind])
        verdict = verify(claim)
        if isinstance(verdict, Refuted) and (
            domain := find_satisfying_domain(claim, verdict.comparison)
        ):
            if domain.is_declared:
                return Verified(verdict.comparison, domain=domain.description)
            return Unchecked(f"it may be meant {domain.description}", is_plausible=True)
    except UncheckedError as error:
        return Unchecked(str(error))
    except OverflowError:
        return Unchecked(str(build_overflow_error()))
    return verdict


def find_plausible_interpretation(claim: Claim, refutation: Refuted) -> Unchecked | None:
    """Try the undeclared meanings. They are costly, so call this only before reporting."""
    for interpretation, reason in _INTERPRETATIONS.items():
        try:
            if interpretation(claim, refutation.comparison):
                return Unchecked(reason, is_plausible=True)
        except StepLimitError as error:
            return Unchecked(f"another interpretation could not be ruled out: {error}")
        except (UncheckedError, OverflowError):
            continue  # the claim has no value under this interpretation
    return None

"""Verifying that the solutions of some equations satisfy another."""

from collections.abc import Iterable
from itertools import islice, permutations

from notes2cards.check.claims.claim import Claim
from notes2cards.check.evaluation.comparison import create_state
from notes2cards.check.evaluation.solving import Point, Residual, find_solutions
from notes2cards.check.evaluation.symbols import OPAQUE
from notes2cards.check.evaluation.values import rationalize
from notes2cards.check.syntax.expr import build_node
from notes2cards.check.syntax.forms import have_same_form
from notes2cards.check.verification.comparisons import compare_claim
from notes2cards.check.verification.verdicts import Evidence, Refuted, Unchecked, Verdict, Verified

MAX_SOLVER_STEPS = 250_000
MAX_SOLUTION_COUNT = 3


def verify_equation_entailment(claim: Claim) -> Verdict:
    written = build_node("relation", claim.lhs.expr, claim.rhs.expr)
    if any(
        have_same_form(written, build_node("relation", *sides))
        for premise in claim.premises
        for sides in permutations((premise.lhs.expr, premise.rhs.expr))
    ):
        return Unchecked("it repeats an earlier equation", is_plausible=True)
    if _selects_factor(claim):
        return Unchecked("it is one factor of an earlier equation", is_plausible=True)
    state = create_state(claim.environment, steps=MAX_SOLVER_STEPS)
    conclusion = Residual(claim.lhs.expr, claim.rhs.expr, state)
    system = [Residual(each.lhs.expr, each.rhs.expr, state) for each in claim.premises]
    if conclusion.unknowns and any(map(conclusion.is_multiple_of, system)):
        return Verified(compare_claim(claim))
    known = frozenset[str]().union(*[each.evaluator.free for each in system])
    if (
        not conclusion.unknowns
        or not conclusion.evaluator.free <= known
        or not all(r.first for r in system)
    ):
        return Unchecked("it may depend on other premises")
    points = list(islice(find_solutions(system), MAX_SOLUTION_COUNT))
    if not points:
        return Unchecked("the previous equation could not be solved")
    points.sort(key=lambda point: holds_at(claim, conclusion, point))
    is_satisfied = holds_at_any(claim, conclusion, points)
    # A step may select some solutions, or add some; a typo in one factor does both.
    converse = _test_converse(claim, conclusion) if len(system) == 1 else None
    if (
        holds_at(claim, conclusion, points[0])
        or converse is True
        or (is_satisfied and converse is not False)
    ):
        is_general = (
            holds_at(claim, conclusion, points[0])
            and len(points) > 1
            and len(conclusion.unknowns) > len(system)
        )
        return Verified(compare_claim(claim, points[-1]), is_exact=is_general)
    comparison = compare_claim(claim, points[0])
    if comparison.holds is None or any(each.evaluator.inconclusive_reasons for each in system):
        return Unchecked(comparison.reason or "a premise is ambiguous")
    if state.choices and _holds_under_last_options(claim):
        return Unchecked("it follows under another interpretation", is_plausible=True)
    is_closed = (
        not is_satisfied
        and len(known) == len(system)
        and not any(key[0] == OPAQUE for key in known)
    )
    return Refuted(comparison, Evidence.CLOSED if is_closed else Evidence.SAME_UNKNOWNS, points[0])


def _selects_factor(claim: Claim) -> bool:
    products = [each.lhs.expr for each in claim.premises if each.rhs.expr.key == "0"]
    factors = [arg for each in products if each.kind in ("mul", "beside") for arg in each.args]
    return claim.rhs.expr.key == "0" and any(have_same_form(claim.lhs.expr, f) for f in factors)


def _test_converse(claim: Claim, conclusion: Residual) -> bool | None:
    """Return whether the solutions of the conclusion satisfy the premise; None if unknown."""
    premise = claim.with_exprs(claim.premises[0].lhs.expr, claim.premises[0].rhs.expr)
    results = {
        compare_claim(premise, {key: rationalize(value) for key, value in point.items()}).holds
        for point in islice(find_solutions([conclusion]), MAX_SOLUTION_COUNT)
    }
    if conclusion.evaluator.is_piecewise and True in results:
        return True
    return None if not results or None in results else all(results)


def holds_at(claim: Claim, residual: Residual, point: Point) -> bool:
    if residual.is_zero_at(point):
        return True
    is_approximate = bool(residual.evaluator.decimals) or claim.relation != "="
    return is_approximate and compare_claim(claim, point).holds is not False


def holds_at_any(claim: Claim, residual: Residual, points: Iterable[Point]) -> bool:
    """A solution with a zero coordinate satisfies too many equations to count alone."""
    results = [
        (
            holds_at(claim, residual, point),
            all(abs(point.get(k, 1)) > 1e-6 for k in residual.unknowns),
        )
        for point in points
    ]
    return (True, True) in results or (bool(results) and all(holds for holds, _ in results))


def _holds_under_last_options(claim: Claim) -> bool:
    state = create_state(claim.environment, steps=MAX_SOLVER_STEPS)
    state.prefers_last_option = True
    conclusion = Residual(claim.lhs.expr, claim.rhs.expr, state)
    system = [Residual(each.lhs.expr, each.rhs.expr, state) for each in claim.premises]
    return any(map(conclusion.is_zero_at, islice(find_solutions(system), MAX_SOLUTION_COUNT)))

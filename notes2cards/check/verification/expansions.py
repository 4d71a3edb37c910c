"""Verifying the coefficients of a truncated power series."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, takewhile

from msgspec.structs import replace

from notes2cards.check.claims.claim import Claim, ClaimKind
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.evaluation.calculus.binders import has_opaque
from notes2cards.check.evaluation.comparison import Comparison, create_state, iter_interpretations
from notes2cards.check.evaluation.evaluator import EvaluationState, Evaluator
from notes2cards.check.evaluation.structures.series import (
    ExpansionPoint,
    are_close,
    is_tail,
    replace_tails,
)
from notes2cards.check.evaluation.values import Value, format_value, normalize_value
from notes2cards.check.syntax.expr import Expr, UncheckedError, build_node, iter_names, walk
from notes2cards.check.verification.verdicts import Evidence, Refuted, Unchecked, Verdict, Verified

_PARAMETER_VALUES = (5, 3, 7, 2)
_NOT_A_SERIES = Unchecked("its terms are not the start of a power series")


def verify_expansion(claim: Claim) -> Verdict:
    state = create_state(claim.environment, with_bindings=claim.with_bindings)
    verdicts = [
        Unchecked(str(each)) if isinstance(each, UncheckedError) else each
        for each in iter_interpretations(state, lambda: _verify_interpretation(claim, state))
    ]
    return min(verdicts, key=lambda each: (Verified, Unchecked, Refuted).index(type(each)))


def _verify_interpretation(claim: Claim, state: EvaluationState) -> Verdict:
    terms = list(takewhile(lambda term: not is_tail(term), claim.rhs.expr.args))
    lhs, rhs = Evaluator(state), Evaluator(state)
    lhs.evaluate_number(replace_tails(claim.lhs.expr, None))
    rhs.evaluate_number(build_node("add", *terms))
    names = {name.key: name for term in terms for name in iter_names(term) if name.key in lhs.free}
    if len(names) > len(_PARAMETER_VALUES):
        return _NOT_A_SERIES
    is_conclusive = lhs.free == rhs.free and not has_opaque(lhs.free)
    is_conclusive &= not any(each.inconclusive_reasons or each.decimals for each in (lhs, rhs))
    result: Verdict = _NOT_A_SERIES
    for point in _iter_expansion_points(terms, names, state):
        verdict = _compare_coefficients(claim, terms, point)
        if isinstance(verdict, Verified):
            return verdict
        if isinstance(verdict, Refuted) and is_conclusive and result is _NOT_A_SERIES:
            used = tuple(lhs.used.values())
            result = replace(verdict, comparison=replace(verdict.comparison, used=used))
    return result


def _iter_expansion_points(
    terms: list[Expr], names: dict[str, Expr], state: EvaluationState
) -> Iterator[ExpansionPoint]:
    """Any unknown may be the variable, about 0, infinity or the `a` of a written `x - a`."""
    sums = [node.args for term in terms for node in walk(term) if node.kind == "add"]
    for key, name in names.items():
        parameters = dict(zip(sorted(names.keys() - {key}), _PARAMETER_VALUES, strict=False))
        shifts = [args[1] for args in sums if len(args) == 2 and args[0].key == key][:1]
        centers = [-Evaluator(state, 0, parameters).evaluate_number(each) for each in shifts]
        for center in (*centers, 0, math.inf):
            yield ExpansionPoint(state, name, center, parameters)


def _compare_coefficients(claim: Claim, terms: list[Expr], point: ExpansionPoint) -> Verdict:
    monomials = list(filter(None, takewhile(bool, map(point.match_monomial, terms))))
    orders, stated = [order for order, _ in monomials], dict(monomials)
    if len(orders) < len(terms) or any(first >= second for first, second in pairwise(orders)):
        return _NOT_A_SERIES
    tails = claim.rhs.expr.args[len(terms) :]
    end = point.find_tail_order(tails[0]) if tails else None
    if len(terms) < 2 if end is None else end <= orders[-1]:
        return _NOT_A_SERIES
    tested = range(orders[0], end or orders[-1] + 1)
    try:
        true = point.compute_coefficients(claim.lhs.expr, tested)
    except UncheckedError:
        point.state.require_steps()
        return _NOT_A_SERIES
    order = next((n for n in tested if not are_close(true[n], stated.get(n, 0))), None)
    if order is None:
        return Verified(Comparison(True), domain="term by term")
    # Only a correct leading term shows that the variable and the point are the intended ones.
    if order == orders[0] or (order not in stated and end is None):
        return _NOT_A_SERIES
    if not point.is_determined(claim.lhs.expr, order, true[order]):
        return _NOT_A_SERIES
    term = terms[orders.index(order)] if order in stated else None
    return _build_refutation(claim, point, order, true[order], term, stated.get(order, 0))


def _build_refutation(
    claim: Claim, point: ExpansionPoint, order: int, true: Value, term: Expr | None, stated: Value
) -> Refuted:
    """Narrow the claim to the coefficient of `term`, which is None if the term is missing."""
    name = claim.rhs.get_tex(point.variable)
    is_shifted = point.center not in (0, math.inf)
    base = f"({name} - {format_value(point.center)})".replace("- -", "+ ") if is_shifted else name
    power = f"{base}^{{{-order if point.center == math.inf else order}}}"
    written = claim.rhs.narrow_to(term) if term else claim.rhs
    narrowed = replace(
        claim,
        kind=ClaimKind.EVALUATION,
        modality=Modality.ASSERTED if claim.modality is Modality.APPROXIMATE else claim.modality,
        lhs=claim.lhs.with_expr(Expr("missing"), f"the coefficient of `{power}` in {{}}"),
        relation="=",
        rhs=written.with_expr(Expr("missing"), "that in {}"),
        sources=(written,),
    )
    comparison = Comparison(False, lhs=_simplify_value(true), rhs=_simplify_value(stated))
    return Refuted(comparison, Evidence.CLOSED, point.parameters, narrowed)


def _simplify_value(value: complex) -> Value:
    """Remove the error of the numerical method from a coefficient that is a simple fraction."""
    if abs(value.imag) > 1e-6 * abs(value):
        return value
    simple = Fraction(value.real).limit_denominator(10_000)
    return normalize_value(simple) if abs(simple - value.real) <= 1e-8 * abs(value) else value.real

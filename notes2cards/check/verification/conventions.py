"""Conventions under which `=` means less than equality. Each function tests the claim under one."""

import math
import re
from itertools import islice

from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Presentation
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.evaluation.calculus.binders import compute_magnitude
from notes2cards.check.evaluation.comparison import Comparison, create_state, evaluate_closed
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.solving import Residual, find_solutions
from notes2cards.check.evaluation.symbols import OPAQUE, assign_values
from notes2cards.check.evaluation.tolerance import (
    ESTIMATE_TOLERANCE,
    MEASUREMENT_TOLERANCE,
    get_entries,
    get_significant_unit,
    is_within_tolerance,
)
from notes2cards.check.evaluation.values import Structure, is_exact, rationalize
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.expr import (
    Expr,
    build_node,
    build_number,
    collect_node_kinds,
    get_terms,
    is_literal,
    is_printed_result,
    iter_names,
    match_call,
    walk,
)
from notes2cards.check.verification.comparisons import compare_claim
from notes2cards.check.verification.differences import narrow_claim

_CONVERSION_FACTORS = (
    *[10**power for power in range(1, 16)],
    *(12, 24, 60, 3600, 3.6, 3.6e6, 4.184, 4184, 101_325, 1024, 2**20, 2**30, 6.242e18, 6.242e12),
)
_CONVERSION_TOLERANCE = 0.02
_SPECIAL_VALUES = (
    (0.37, 0.71, 0.53, 0.19), (2.9, 1.3, 1.7, 2.3), (1.3, 2.9, 3.7, 1.7),
    (-0.43, -0.83, -0.29, -0.61),
)  # fmt: skip
_SPECIAL_INTEGERS = ((5, 7, 3, 9), (6, 4, 8, 10))
_PERIODIC = re.compile(r"sin|cos|\(\s*-\s*1|\b[ij]\b|\\pi")
_INTEGRATION = r"\\int|'|\\dot|\\frac\s*\{\s*(?:d|\\mathrm|\\partial)|\\ln|\\log"
_CONSTANT_SYMBOLS = re.compile(r"(?:index:\()?[CcKkABD](?:,\w\))?")
_MAX_SYMBOL_COUNT = 8


def _are_real_numbers(claim: Claim, failure: Comparison) -> bool:
    is_real = not any(isinstance(each, Structure | complex) for each in (failure.lhs, failure.rhs))
    return is_real and not failure.free and not claim.modulus


def _collect_sentence_cues(claim: Claim) -> frozenset[Cue]:
    annotation = claim.annotation
    return annotation.leading | annotation.trailing if annotation else frozenset()


def _has_unit(claim: Claim) -> bool:
    origin = claim.origin
    is_labelled = origin is not None and any(
        node.kind == "mul" and "words" in collect_node_kinds(node.args[-1])
        for operand in origin.chain.operands
        for node in walk(operand.expr)
    )
    return is_labelled or Cue.UNIT in _collect_sentence_cues(claim)


def _is_decimal(node: Expr, claim: Claim) -> bool:
    has_comma = claim.environment.scope.uses_decimal_comma and "," in node.text
    return node.kind == "number" and ("." in node.text or has_comma)


def holds_after_rounding(claim: Claim, failure: Comparison) -> bool:
    if failure.free or claim.modulus or claim.relation == r"\ne":
        return False
    true, stated = failure.lhs, failure.rhs
    is_estimate = claim.modality is Modality.APPROXIMATE or (
        claim.operator is not Operator.ALGEBRA
        and claim.environment.has_topic(Topic.NUMERICAL_METHOD)
    )
    # The four operations on numbers leave nothing to estimate, unless the result is a round one.
    is_plain = is_exact(true) and claim.relation == "=" and len(claim.rhs.get_tex().strip("0.")) > 1
    if is_estimate and not is_plain and is_within_tolerance(true, stated, ESTIMATE_TOLERANCE):
        return True
    sources = [claim.lhs.expr, claim.rhs.expr, *[each.value.expr for each in failure.used]]
    has_decimal = any(_is_decimal(n, claim) for e in sources for n in walk(e))
    is_measured = has_decimal or _has_unit(claim)
    has_printed_side = any(is_printed_result(side.expr) for side in (claim.lhs, claim.rhs))
    if (
        is_measured
        and (has_printed_side or isinstance(true, Structure))
        and is_within_tolerance(true, stated, MEASUREMENT_TOLERANCE)
    ):
        return True
    if not _are_real_numbers(claim, failure):
        return False
    printed = claim.rhs.expr
    if not is_literal(printed):
        printed, true, stated = claim.lhs.expr, stated, true
    if not is_literal(printed) or abs(true - stated) >= (
        unit := get_significant_unit(printed, stated)
    ):
        return False
    if not _collect_sentence_cues(claim).isdisjoint((Cue.ROUNDING, Cue.REMAINDER)):
        return bool(true % 1) or unit >= 10
    is_quotient = "/" in claim.lhs.get_tex() or r"\div" in claim.lhs.get_tex()
    if (
        abs(true - stated) < 1
        and true % 1
        and (is_quotient or (not is_exact(rationalize(true)) and abs(true - stated) <= 0.5))
    ):
        return True
    # Unannounced, rounding needs a result with two figures, or measured inputs.
    is_inexact = is_measured or bool(true % 1)
    return is_inexact and (
        abs(stated) >= 10 * unit or (has_decimal and abs(true - stated) <= unit / 2)
    )


def is_rounded_root(claim: Claim, failure: Comparison) -> bool:
    """An integer is given for a root that lies strictly between it and the next."""
    root = claim.sources[0].expr
    if (
        claim.kind is not ClaimKind.SOLUTION
        or not root.text.isdigit()
        or not _are_real_numbers(claim, failure)
    ):
        return False
    for neighbor in (int(root.text) - 1, int(root.text) + 1):
        moved = compare_claim(claim.replace_node(root, build_number(abs(neighbor), root)))
        if (
            moved.holds is False
            and _are_real_numbers(claim, moved)
            and (moved.lhs < moved.rhs) != (failure.lhs < failure.rhs)
        ):
            return True
    return False


def is_shown_to_fail(claim: Claim, failure: Comparison) -> bool:
    r"""In `2(3) + 1 = 5 \implies 7 = 5`, the author shows that the sides differ."""
    chain, environment = claim.environment.chain, claim.environment
    if chain is None or not _are_real_numbers(claim, failure):
        return False
    for later in environment.scope.chains[chain.index + 1 : chain.index + 4]:
        values = [
            v
            for each in later.operands
            if is_literal(each.expr)
            for v in evaluate_closed(each.expr, environment)[:1]
        ]
        if len(later.operands) == 2 and values in (
            [failure.lhs, failure.rhs],
            [failure.rhs, failure.lhs],
        ):
            return True
    return False


def holds_in_other_unit(claim: Claim, failure: Comparison) -> bool:
    if not _are_real_numbers(claim, failure) or not failure.lhs or not failure.rhs:
        return False
    if claim.environment.reads_units:
        return False
    is_level = _has_unit(claim) and failure.lhs > 0
    if is_level and any(abs(n * math.log10(failure.lhs) - failure.rhs) < 0.1 for n in (10, 20)):
        return True  # decibels
    ratio = max(failure.lhs / failure.rhs, failure.rhs / failure.lhs)
    if not 1 < ratio < 1e19:
        return False
    factors: tuple[float, ...] = (180 / math.pi,)
    if _has_unit(claim):
        factors += _CONVERSION_FACTORS
    return any(abs(ratio / factor - 1) < _CONVERSION_TOLERANCE for factor in factors)


def holds_in_magnitude(claim: Claim, failure: Comparison) -> bool:
    """Words such as "downwards" carry the sign, and a root may be taken on another branch."""
    if not _are_real_numbers(claim, failure):
        return False
    has_root = claim.lhs.expr.kind in ("root", "pow")
    is_unsigned = Cue.MAGNITUDE in _collect_sentence_cues(claim)
    if not is_unsigned and not (has_root and claim.environment.has_topic(Topic.ANGLES)):
        return False
    return bool(
        compare_claim(claim.with_exprs(build_node("neg", claim.lhs.expr), claim.rhs.expr)).holds
    )


def holds_up_to_period(claim: Claim, failure: Comparison) -> bool:
    """An angle is defined up to a full turn, and an inverse function up to its branch."""
    if not _are_real_numbers(claim, failure):
        return False
    nodes = [*walk(claim.lhs.expr), *walk(claim.rhs.expr)]
    if any(node.kind == "call" and node.text.startswith("ar") for node in nodes):
        gaps, periods = [failure.lhs - failure.rhs], [math.pi, 180.0]
        if claim.environment.has_topic(Topic.ANGLES):
            gaps.append(failure.lhs + failure.rhs)
    elif any(node.kind == "degrees" or node.key == r"\pi" for node in nodes):
        is_angle = claim.environment.has_topic(Topic.ANGLES) or any(
            n.kind == "degrees" for n in nodes
        )
        gaps, periods = [failure.lhs - failure.rhs], [math.tau, 360.0] * is_angle
    else:
        return False
    return any(
        abs(gap) < 1e6 and abs(math.remainder(gap, period)) < 0.003 * period
        for gap in gaps
        for period in periods
        if abs(gap) > period / 2 or gap is not gaps[0]
    )


def holds_up_to_factor(claim: Claim, failure: Comparison) -> bool:
    r"""True in a chain with `\propto` or `= 0`, and for vectors that stand for directions."""
    if isinstance(failure.lhs, Matrix) and isinstance(failure.rhs, Matrix):
        is_projective = bool(failure.unknowns[1]) or not claim.environment.scope.topics.isdisjoint(
            (Topic.PROJECTIVE, Topic.ALGEBRA)
        )
        return is_projective and Matrix([failure.lhs.entries, failure.rhs.entries]).rank() == 1
    chain = claim.origin.chain if claim.origin else None
    if chain is None or not failure.free or claim.premises:
        return False
    if r"\propto" in chain.relations:
        return _has_constant_ratio(claim, chain)
    if all(operand.expr.key != "0" for operand in chain.operands):
        return False
    state = create_state(claim.environment, with_bindings=claim.with_bindings)
    lhs, rhs = (Residual(side.expr, build_number(0), state) for side in (claim.lhs, claim.rhs))
    return lhs.is_multiple_of(rhs)


def _has_constant_ratio(claim: Claim, chain: RelationChain) -> bool:
    r"""The variable is the first argument at the start of the chain, as in `\pi(\theta \mid x)`."""
    call = match_call(chain.operands[0].expr)
    variable = next(iter_names(call[1][0]), None) if call else None
    if variable is None:
        return True
    first, second = (compare_claim(claim, {variable.key: value}) for value in (0.21, 0.47))
    if first.holds is None or second.holds is None:
        return True
    return is_within_tolerance(first.lhs * second.rhs, first.rhs * second.lhs, 1e-8)


def holds_with_remainder(claim: Claim, _: Comparison) -> bool:
    is_division = (
        claim.lhs.expr.kind in ("div", "either") and claim.operator is not Operator.REMAINDER
    )
    return is_division and bool(claim.annotation and Cue.REMAINDER in claim.annotation.trailing)


def _get_symbol_keys(failure: Comparison) -> list[str]:
    return sorted(key for key in failure.free if key[0] != OPAQUE)[:_MAX_SYMBOL_COUNT]


def holds_on_subdomain(claim: Claim, failure: Comparison) -> bool:
    """A formula may be meant only for small, large, negative, odd or even values."""
    keys = _get_symbol_keys(failure)
    if not keys or claim.premises:
        return False
    is_periodic = (
        _PERIODIC.search(claim.lhs.get_tex() + claim.rhs.get_tex())
        or claim.operator is Operator.SUM
    )
    for values in _SPECIAL_VALUES + _SPECIAL_INTEGERS * bool(is_periodic):
        comparison = compare_claim(claim, assign_values(keys, values))
        # With very small or large floats, an error disappears in the tolerance.
        if comparison.holds and all(
            is_exact(v) or abs(v) in (0, math.inf) or 1e-3 < abs(v) < 1e4
            for v in get_entries(comparison.rhs)
        ):
            return True
    return False


def holds_as_approximation(claim: Claim, failure: Comparison) -> bool:
    """The right side drops terms of the left, or is the start of its series."""
    return _is_truncation(claim, failure) or _is_truncation(narrow_claim(claim), failure)


def _is_truncation(claim: Claim, failure: Comparison) -> bool:
    lhs, rhs = claim.lhs.expr, claim.rhs.expr
    keys = _get_symbol_keys(failure)
    if (
        not keys
        or claim.premises
        or claim.operator not in (Operator.ALGEBRA, Operator.SUBSTITUTION)
    ):
        return False
    if {term.key for term in get_terms(rhs)} < {term.key for term in get_terms(lhs)}:
        return claim.presentation is not Presentation.ANNOUNCED
    typical = {key: 1.3 + 0.21 * index for index, key in enumerate(keys)}
    for key in keys:
        if _has_series(lhs, key) and not _has_series(rhs, key):
            points = (typical | {key: extreme} for extreme in (1e-3, 1e3))
            if any(_is_gap_below_last_term(claim, point) for point in points):
                return True
    return False


def _is_gap_below_last_term(claim: Claim, point: dict[str, float]) -> bool:
    comparison = compare_claim(claim, point)
    terms = [compare_claim(claim.with_exprs(t, t), point).rhs for t in get_terms(claim.rhs.expr)]
    if comparison.holds is None or None in terms:
        return False
    return compute_magnitude(comparison.lhs - comparison.rhs) < 0.05 * min(
        map(compute_magnitude, terms)
    )


def _has_series(expr: Expr, key: str) -> bool:
    """Return whether a subtree has an infinite power series in `key`."""

    def get_series_arguments(node: Expr) -> tuple[Expr, ...]:
        if node.kind in ("call", "log", "root"):
            return node.args
        if node.kind == "div" and "add" in collect_node_kinds(node.args[1]):
            return node.args[1:]
        return node.args if node.kind == "pow" and node.args[1].kind != "number" else ()

    arguments = [argument for node in walk(expr) for argument in get_series_arguments(node)]
    return any(name.key == key for each in arguments for name in iter_names(each))


def holds_with_constant_redefined(claim: Claim, failure: Comparison) -> bool:
    """An arbitrary constant keeps its symbol while it absorbs other constants."""
    names = (
        {name.key for name in iter_names(claim.rhs.expr)}
        if failure.free or claim.premises
        else set()
    )
    is_periodic = r"\pi" in names or "360" in claim.rhs.get_tex()
    is_integrated = claim.environment.scope.search_tex(_INTEGRATION)
    keys = [
        k
        for k in sorted(names)
        if k == "C"
        or (is_integrated and _CONSTANT_SYMBOLS.fullmatch(k))
        or (is_periodic and k in ("k", "n"))
    ]
    _, arguments = match_call(claim.lhs.expr) or ("", ())
    keys = [key for key in keys if all(key != argument.key for argument in arguments)]
    if len(keys) > 1 and claim.operator is Operator.INTEGRAL:
        return True  # several constants may change together
    return any(_has_consistent_value(claim, key, failure) for key in keys)


def _has_consistent_value(claim: Claim, key: str, failure: Comparison) -> bool:
    """Return whether one new value of `key` on the right side makes the claim hold everywhere."""
    state = create_state(claim.environment)
    lhs, old_value = claim.lhs.expr, 3
    if claim.premises:
        premise = Residual(
            claim.premises[0].lhs.expr, claim.premises[0].rhs.expr, state, {key: old_value}
        )
        points = list(islice(find_solutions([premise]), 3))
    else:
        for name in [name for name in iter_names(lhs) if name.key == key]:
            lhs = (
                claim.with_exprs(lhs, lhs)
                .replace_node(name, build_number(old_value, name))
                .lhs.expr
            )
        others = [each for each in _get_symbol_keys(failure) if each != key]
        points = [assign_values(others, values) for values in _SPECIAL_VALUES[:3]]
    residuals = [Residual(lhs, claim.rhs.expr, state, point) for point in points]
    candidates = find_solutions(residuals[:1], tries=3)
    return any(
        all(each.is_zero_at({key: c[key]}) for each in residuals) for c in candidates if key in c
    )

"""Verifying evaluations, identities and solutions, all of which compare two expressions."""

import math
import re
from collections.abc import Mapping

from msgspec.structs import replace

from notes2cards.check.binding.environment import Binding
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator
from notes2cards.check.evaluation.calculus.binders import (
    collect_free_keys,
    compute_magnitude,
    has_opaque,
)
from notes2cards.check.evaluation.comparison import Comparison, compare_expressions
from notes2cards.check.evaluation.constants import CONSTANTS
from notes2cards.check.evaluation.symbols import COUNTERS, OPAQUE, assign_values
from notes2cards.check.evaluation.tolerance import get_entries, is_within_tolerance
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import Expr, collect_node_kinds, is_name, walk
from notes2cards.check.syntax.forms import have_same_form
from notes2cards.check.verification.verdicts import Evidence, Refuted, Unchecked, Verdict, Verified

NOT_AN_IDENTITY = "it is not an identity, so it may be a definition, an equation or a known result"
_MASKABLE_KINDS = frozenset(
    {"integral", "sum", "product", "limit", "derivative", "norm", "between", "tuple"}
)
_ELEMENTARY_OPERATORS = (Operator.ALGEBRA, Operator.SUBSTITUTION, Operator.SIMPLIFICATION)
_SAMPLE_LOCATION = re.compile(r"\d\(.*")
"""The end of an opaque function's key: its derivative order and its arguments."""
_PROBE_INTEGERS = (13, 8, 12, 10)
_PROBE_REALS = (0.93, 1.71, 0.53, 1.19)
_CONVERGENCE_VALUES = ((0.37, 0.71, 0.53), (2.9, 1.3, 1.7), (1.3, 2.9, 3.7), (5, 7, 3))


def compare_claim(claim: Claim, bound: Mapping[str, Value] = {}) -> Comparison:
    return compare_expressions(
        claim.lhs.expr,
        claim.relation,
        claim.rhs.expr,
        claim.environment,
        with_bindings=claim.with_bindings,
        modulus=claim.modulus,
        bound=bound,
    )


def verify_comparison(claim: Claim) -> Verdict:
    if any(map(_is_indeterminate, (claim.lhs.expr, claim.rhs.expr))):
        return Unchecked("an indeterminate form has no value")
    comparison = compare_claim(claim)
    point: Mapping[str, Value] = {}
    if comparison.holds is None:
        if verdict := _verify_masked(claim):
            return verdict
        comparison, point = _compare_where_convergent(claim) or (comparison, point)
    if claim.with_bindings and not comparison.used:
        return Unchecked(comparison.reason or NOT_AN_IDENTITY)
    if comparison.holds and any(_restates(claim, binding) for binding in comparison.used):
        return Unchecked("it repeats a definition", is_plausible=True)
    if comparison.holds:
        is_zero = bool(comparison.free - COUNTERS.keys()) and not any(get_entries(comparison.lhs))
        return Verified(comparison, is_exact=not comparison.is_rounded and not is_zero)
    if comparison.holds is None:
        return Unchecked(comparison.reason)
    # Unknowns that only an unlikely grouping leaves free do not make it an equation.
    is_closed = not any(comparison.unknowns) and comparison.free.isdisjoint(CONSTANTS)
    if is_closed and not point and not has_opaque(comparison.free):
        return Refuted(replace(comparison, free=frozenset()), Evidence.CLOSED)
    lhs_unknowns, rhs_unknowns = _get_unknowns(comparison)
    if claim.kind is ClaimKind.SOLUTION or _have_same_unknowns(claim, comparison):
        evidence = Evidence.SAME_UNKNOWNS
        is_computed = claim.lhs.expr.kind != claim.rhs.expr.kind or bool(claim.lhs.description)
        if (
            claim.operator not in _ELEMENTARY_OPERATORS
            and is_computed
            and not has_opaque(comparison.free)
        ):
            evidence |= Evidence.COMPUTED
        if "dots" in collect_node_kinds(claim.lhs.expr) and not has_opaque(comparison.free):
            evidence |= Evidence.COMPUTED
        if any(
            _is_identity(each, claim, comparison) for each in get_adjacent_relations(claim) if each
        ):
            evidence |= Evidence.DERIVATION
        return Refuted(comparison, evidence, point)
    # A term may have failed to cancel because of a typo, but then a repair must show it.
    if rhs_unknowns and rhs_unknowns < lhs_unknowns and not is_name(claim.rhs.expr):
        return Refuted(comparison, Evidence.NONE, point)
    return Unchecked(NOT_AN_IDENTITY)


def _restates(claim: Claim, binding: Binding) -> bool:
    return {claim.lhs.expr.key, claim.rhs.expr.key} == {
        binding.name.expr.key,
        binding.value.expr.key,
    }


def _is_indeterminate(expr: Expr) -> bool:
    r"""True for `1^\infty`, which floating point evaluates to 1."""
    if expr.kind in ("pow", "mul") and any(arg.unwrapped.kind == "infinity" for arg in expr.args):
        return True
    return expr.kind not in _MASKABLE_KINDS and any(map(_is_indeterminate, expr.args))


def _verify_masked(claim: Claim) -> Verdict | None:
    """Retry with the subtrees that both sides share, and that cannot be evaluated, as unknowns."""
    lhs, rhs = claim.lhs.expr, claim.rhs.expr
    lhs_keys, rhs_keys = ({n.key for n in walk(e) if n.kind in _MASKABLE_KINDS} for e in (lhs, rhs))
    if not (shared := lhs_keys & rhs_keys):
        return None
    masked = claim.with_exprs(_mask(lhs, shared), _mask(rhs, shared))
    if masked.lhs.expr is lhs or masked.rhs.expr is rhs:
        return None
    verdict = verify_comparison(masked)
    return replace(verdict, masked_claim=masked) if isinstance(verdict, Refuted) else verdict


def _compare_where_convergent(claim: Claim) -> tuple[Comparison, Mapping[str, Value]] | None:
    """Retry a claim that has a value only if, for example, `s > a`."""
    keys, kinds = collect_free_keys(claim.lhs.expr), collect_node_kinds(claim.lhs.expr)
    is_improper = "infinity" in kinds and "index" not in kinds
    if not is_improper or not 0 < len(keys) <= 3 or keys != collect_free_keys(claim.rhs.expr):
        return None
    failure = None
    for values in _CONVERGENCE_VALUES:
        comparison = compare_claim(claim, point := assign_values(keys, values))
        if comparison.holds and not comparison.free:
            return comparison, point
        if comparison.is_false and compute_magnitude(comparison.lhs) < math.inf:
            failure = failure or (comparison, point)
    return failure


def _mask(expr: Expr, keys: set[str]) -> Expr:
    if expr.kind not in _MASKABLE_KINDS:
        return expr.with_args(*[_mask(arg, keys) for arg in expr.args])
    return Expr("symbol", OPAQUE + expr.key, (), expr.start, expr.end) if expr.key in keys else expr


def _get_unknowns(comparison: Comparison) -> tuple[frozenset[str], frozenset[str]]:
    """An opaque function counts as one unknown, wherever it is evaluated."""
    lhs, rhs = (
        frozenset(_SAMPLE_LOCATION.sub("", key) if key[0] == OPAQUE else key for key in keys)
        for keys in comparison.unknowns
    )
    return lhs, rhs


def _have_same_unknowns(claim: Claim, comparison: Comparison) -> bool:
    """An unknown that occurs on one side but cancels there does not count."""
    lhs, rhs = _get_unknowns(comparison)
    extra = lhs ^ rhs
    if not extra:
        # Otherwise it is a law of an unknown function, or a symbol is a constant in one reading.
        is_same_call = comparison.unknowns[0] == comparison.unknowns[1]
        return (is_same_call or claim.operator is Operator.DERIVATIVE) and (
            bool(lhs) or not comparison.free
        )
    if has_opaque(extra) or (lhs - rhs and rhs - lhs):
        return False
    is_integer = not extra.isdisjoint(COUNTERS) or claim.operator is Operator.SUM
    moved = compare_claim(
        claim, assign_values(extra, _PROBE_INTEGERS if is_integer else _PROBE_REALS)
    )
    before, after = (comparison.lhs, moved.lhs) if lhs > rhs else (comparison.rhs, moved.rhs)
    return moved.holds is False and is_within_tolerance(before, after, 1e-6)


def get_adjacent_relations(claim: Claim) -> tuple[Relation | None, Relation | None]:
    """Return the equalities before and after the written relation of `claim`."""
    if claim.origin is None or claim.premises:
        return None, None
    relations = {
        each.position: each
        for each in claim.origin.chain.iter_comparisons()
        if each.symbol in ("=", r"\approx")
    }
    return relations.get(claim.origin.position - 1), relations.get(claim.origin.position + 1)


def _is_identity(relation: Relation, claim: Claim, failure: Comparison) -> bool:
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    comparison = compare_expressions(lhs, "=", rhs, claim.environment)
    return (
        bool(comparison.holds) and comparison.free == failure.free and not have_same_form(lhs, rhs)
    )

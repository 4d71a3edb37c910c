"""Number systems other than the reals, under which a claim is evaluated again."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from notes2cards.check.claims.claim import Claim, Operator
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.scope import UNKNOWN_MODULUS
from notes2cards.check.evaluation.comparison import Comparison
from notes2cards.check.evaluation.symbols import OPAQUE, assign_values
from notes2cards.check.evaluation.tolerance import get_entries
from notes2cards.check.evaluation.values import is_exact
from notes2cards.check.syntax.expr import Expr, build_number, walk
from notes2cards.check.verification.comparisons import compare_claim

_INTEGER_SAMPLES = ((3, 7, 12, 5), (8, 5, 2, 11), (13, 4, 9, 6))
_BINARY_NUMERAL = re.compile("[01]{2,}")
_MAX_RADIX = 16
_UNDECLARED_MODULUS_TOPICS = (Topic.ALGEBRA, Topic.MODULAR_ARITHMETIC)
_ALGEBRAIC_OPERATORS = (Operator.ALGEBRA, Operator.SUBSTITUTION, Operator.MATRIX)


class Domain(NamedTuple):
    """A claim that holds in a declared domain is verified; in any other it is only plausible."""

    description: str
    is_declared: bool


def find_satisfying_domain(claim: Claim, failure: Comparison) -> Domain | None:
    """Return a domain that the scope allows and in which `claim` holds, or may hold."""
    finders = (_iter_modular_domains, _iter_radix_domains, _iter_unknown_domains)
    return next((domain for find in finders for domain in find(claim, failure)), None)


def _iter_modular_domains(claim: Claim, failure: Comparison) -> Iterator[Domain]:
    scope = claim.environment.scope
    if claim.modulus or claim.relation not in ("=", r"\equiv"):
        return
    if claim.operator is Operator.NUMBER_FACT and claim.lhs.expr.kind in ("mod", "call"):
        return  # a remainder or a divisor is an integer, not a residue
    nearby = scope.moduli | scope.collect_earlier_moduli(1)
    is_modular = UNKNOWN_MODULUS in nearby or not scope.topics.isdisjoint(
        _UNDECLARED_MODULUS_TOPICS
    )
    is_congruence = claim.relation == r"\equiv" and not failure.free
    is_modular |= is_congruence
    earlier = scope.collect_earlier_moduli() - {UNKNOWN_MODULUS}
    if not (nearby or earlier or is_modular) or not (
        divisor := _compute_gap_divisor(claim, failure)
    ):
        return
    for modulus in sorted(nearby - {UNKNOWN_MODULUS}):
        if divisor % modulus == 0:
            yield Domain(f"modulo {modulus}", modulus in scope.moduli and not failure.free)
    is_reduced = bool(failure.free) or all(abs(each) < divisor for each in get_entries(failure.rhs))
    if (
        divisor > 1
        and (is_reduced or is_congruence)
        and (is_modular or any(divisor % each == 0 for each in earlier))
    ):
        yield Domain("modulo some number", is_declared=False)


def _compute_gap_divisor(claim: Claim, failure: Comparison) -> int | None:
    """Return the largest modulus for which the claim holds at integer values of its unknowns."""
    keys = sorted(key for key in failure.free if key[0] != OPAQUE)
    comparisons = [
        compare_claim(claim, assign_values(keys, values))
        for values in (_INTEGER_SAMPLES if keys else ())
    ] or [failure]
    gaps = [
        lhs - rhs
        for each in comparisons
        if each.holds is not None
        for lhs, rhs in zip(get_entries(each.lhs), get_entries(each.rhs), strict=True)
    ]
    return (
        math.gcd(*[Fraction(gap).numerator for gap in gaps]) if all(map(is_exact, gaps)) else None
    )


def _iter_radix_domains(claim: Claim, failure: Comparison) -> Iterator[Domain]:
    lhs, rhs = claim.lhs.expr, claim.rhs.expr
    if failure.free or not is_exact(failure.lhs):
        return
    numerals = [node.text for side in (lhs, rhs) for node in walk(side) if node.kind == "number"]
    if claim.environment.has_topic(Topic.RADIX):
        radices = range(2, _MAX_RADIX + 1)
    else:
        radices = range(
            2, 2 + (len(numerals) > 2 and all(map(_BINARY_NUMERAL.fullmatch, numerals)))
        )
    for radix in radices:
        new_lhs, new_rhs = (_convert_numerals(side, radix) for side in (lhs, rhs))
        for pair in ((new_lhs, new_rhs), (lhs, new_rhs), (new_lhs, rhs)):
            comparison = compare_claim(claim.with_exprs(*pair))
            is_quotient = (
                comparison.holds is False
                and pair[0].kind == "div"
                and 0 < comparison.lhs - comparison.rhs < 1
            )
            if (comparison.holds and not comparison.is_rounded) or is_quotient:
                yield Domain(f"in base {radix}", is_declared=False)


def _convert_numerals(expr: Expr, radix: int) -> Expr:
    if expr.kind == "number" and expr.text.isdigit() and int(max(expr.text)) < radix:
        return build_number(int(expr.text[:200], radix), expr)
    return expr.with_args(*[_convert_numerals(arg, radix) for arg in expr.args])


def _iter_unknown_domains(claim: Claim, failure: Comparison) -> Iterator[Domain]:
    """Domains whose operations are not known, so that no claim is refuted in them."""
    topics = claim.environment.scope.topics
    if Topic.NONSTANDARD_ARITHMETIC in topics:
        yield Domain("in the arithmetic that the text defines", is_declared=False)
    numerals = {n.text for s in (claim.lhs, claim.rhs) for n in walk(s.expr) if n.kind == "number"}
    is_boolean = Topic.BOOLEAN in topics or (claim.lhs.expr.key == "add:(1,1)" and not failure.free)
    if is_boolean and numerals <= {"0", "1"}:
        yield Domain("in Boolean algebra", is_declared=False)
    if claim.operator in _ALGEBRAIC_OPERATORS:
        is_symbolic = bool(failure.free or failure.used or claim.premises)
        if is_symbolic and (Topic.ALGEBRA in topics or Topic.IDEMPOTENTS in topics):
            yield Domain("in a structure whose elements satisfy other relations", is_declared=False)
        if claim.operator is Operator.MATRIX and Topic.NONSTANDARD_PRODUCT in topics:
            yield Domain("with another product", is_declared=False)


def apply_declared_modulus(claim: Claim) -> Claim:
    r"""In "modulo 7, we have `3^5 \equiv 5`", the congruence has the scope's only modulus."""
    if claim.relation != r"\equiv" or claim.modulus:
        return claim
    moduli = claim.environment.scope.moduli
    if len(moduli) != 1 or UNKNOWN_MODULUS in moduli:
        return claim
    return replace(claim, modulus=build_number(min(moduli)))

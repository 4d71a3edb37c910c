"""Calculations with units, lowered to a comparison of numbers in the unit of the result."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.claims.comparisons import extract_comparisons
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.calculus.binders import build_product, collect_free_keys
from notes2cards.check.evaluation.units.quantities import (
    collect_bare_numbers,
    get_unit_text,
    is_unit,
)
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import Expr, build_node, build_number, is_literal, walk

_UPRIGHT_UNIT = re.compile(
    r"\d\}?(?:\\[,;: ]|[\s~]|\\mu|\^\W*circ\}?|\\frac\{)*\\(?:text|mathrm|mbox|Omega)"
)
_CONVERSION_FACTOR = re.compile(r"10+|60|3600|3[.,]6|12|24|36|365|1024|0[.,]0*1|2[.,]54|5280|273.*")
_ROUND_AMOUNT = re.compile(r"[1-9]0*(?![\d.,{])")
_UNIT_SYMBOLS = frozenset({r"\Omega", r"\mu"})


def extract_quantities(relation: Relation, environment: Environment) -> Iterator[Claim]:
    if relation.symbol not in ("=", r"\approx") or relation.chain.modulus:
        return
    lhs_tex, rhs_tex = relation.lhs.get_tex(), relation.rhs.get_tex()
    is_ratio = lhs_tex.startswith(r"\frac") and _UPRIGHT_UNIT.search(lhs_tex)
    if not is_ratio and not _UPRIGHT_UNIT.search(rhs_tex):
        return
    environment = replace(environment, reads_units=True)
    keys = collect_free_keys(relation.lhs.expr) | collect_free_keys(relation.rhs.expr)
    if keys <= _UNIT_SYMBOLS:
        claims = [build_relation_claim(ClaimKind.EVALUATION, Operator.UNIT, relation, environment)]
    else:
        claims = [c for c in extract_comparisons(relation, environment) if c.with_bindings][-1:]
    for claim in claims:
        inputs = _collect_inputs(claim.lhs.expr, claim.environment)
        if any(get_unit_text(node) for each in inputs for node in walk(each)):
            yield _convert_to_result_unit(claim, inputs)


def _collect_inputs(expr: Expr, environment: Environment) -> list[Expr]:
    """Return `expr` and the definitions that it depends on."""
    bindings = [environment.values.get(key) for key in sorted(collect_free_keys(expr))]
    inner = environment.without_names(*collect_free_keys(expr))
    return [expr, *[e for b in bindings if b for e in _collect_inputs(b.value.expr, inner)]]


def _convert_to_result_unit(claim: Claim, inputs: list[Expr]) -> Claim:
    bare_numbers = [number for each in inputs for number in collect_bare_numbers(each)]
    is_conversion = _split_quantity(claim.lhs.expr) is not None
    is_scaled = claim.environment.has_topic(Topic.SCALE) and (is_conversion or not inputs[1:])
    if is_scaled or any(map(_CONVERSION_FACTOR.fullmatch, bare_numbers)):
        claim = replace(claim, modality=Modality.QUESTIONED)
    elif is_conversion and _ROUND_AMOUNT.match(claim.rhs.get_tex()):
        is_asserted = claim.modality is Modality.ASSERTED
        claim = replace(claim, modality=Modality.APPROXIMATE) if is_asserted else claim
    # A bare number may convert the unit; then the claim holds with the units taken as labels.
    claim = replace(
        claim, kind=ClaimKind.EVALUATION, operator=Operator.UNIT, is_definitive=not bare_numbers
    )
    lhs, rhs = (_resolve_slash(side.expr) for side in (claim.lhs, claim.rhs))
    if (quantity := _split_quantity(rhs)) is None:
        return claim.with_exprs(lhs, rhs)
    amount, unit = quantity
    converted = claim.lhs.with_expr(build_node("div", lhs, unit), "in the unit of the result, {}")
    return replace(claim, lhs=converted, rhs=claim.rhs.narrow_to(amount))


def _resolve_slash(expr: Expr) -> Expr:
    """In `100 m / 8 s`, a unit stays with its number."""
    return expr.args[0] if expr.kind == "either" and "slash" in expr.text else expr


def _split_quantity(expr: Expr) -> tuple[Expr, Expr] | None:
    r"""Return the amount and the unit of a result such as `3 \times 10^8 \text{ m}/\text{s}`."""
    if expr.kind == "neg" and (positive := _split_quantity(expr.args[0])):
        return Expr("neg", "-", positive[:1], expr.start, positive[0].end), positive[1]
    factors: list[Expr] = []

    def remove_amount(node: Expr) -> Expr:
        if node.kind == "either":
            return remove_amount(node.args[0])
        if node.kind == "div":
            return node.with_args(remove_amount(node.args[0]), node.args[1])
        if node.kind == "mul":
            return node.with_args(*map(remove_amount, node.args))
        if node.kind == "number" or (node.kind == "pow" and node.args[0].key == "10"):
            factors.append(node)
            return build_number(1)
        return node

    unit = remove_amount(expr)
    if not factors or not is_unit(unit) or not any(map(get_unit_text, walk(unit))):
        return None
    amount = build_product(factors)
    return (amount, unit) if is_literal(amount) else None

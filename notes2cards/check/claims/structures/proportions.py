r"""`f \propto g`, lowered to the identity `f(t) / f(1/2) = g(t) / g(1/2)`."""

from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.claims.structures.lowering import build_substitution
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.syntax.chains import Operand, Relation
from notes2cards.check.syntax.expr import (
    Expr,
    build_node,
    build_number,
    collect_node_kinds,
    is_name,
    iter_names,
    match_call,
)

MAX_VARIABLE_COUNT = 4
_REFERENCE_VALUE = build_node("div", build_number(1), build_number(2))


def extract_proportions(relation: Relation, environment: Environment) -> Iterator[Claim]:
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if relation.symbol != r"\propto" or is_name(lhs):
        return
    first = relation.chain.operands[0].expr
    if (call := match_call(first)) and not relation.position:
        return
    shared_keys = collect_free_keys(lhs) & collect_free_keys(rhs)
    variables = {name.key: name for name in iter_names(lhs) if name.key in shared_keys}
    claim = build_relation_claim(ClaimKind.IDENTITY, Operator.PROPORTION, relation, environment)
    declared = _match_variable(call[1][0]) if call and call[1] else None
    if declared:
        variables = {declared: variables[declared]} if declared in variables else {}
    # Logarithms that differ by a constant are also called proportional.
    kinds = collect_node_kinds(first) | collect_node_kinds(lhs)
    if not declared or "log" in kinds or "add" in (lhs.kind, rhs.kind):
        claim = replace(claim, modality=Modality.QUESTIONED)
    for variable in list(variables.values())[:MAX_VARIABLE_COUNT]:
        description = f"{{}} relative to its value at `{relation.lhs.get_tex(variable)} = 1/2`"
        sides = [_normalize(each, variable, description) for each in (relation.lhs, relation.rhs)]
        yield replace(claim, lhs=sides[0], relation="=", rhs=sides[1])


def _match_variable(argument: Expr) -> str | None:
    r"""Return the key of the `\theta` in `\pi(\theta \mid x)` or `L(\theta; x)`."""
    name = argument.args[0] if argument.kind == "given" else argument
    return name.key if name.kind == "symbol" else None


def _normalize(operand: Operand, variable: Expr, description: str) -> Operand:
    reference = build_substitution(operand.expr, (variable, _REFERENCE_VALUE))
    return operand.with_expr(build_node("div", operand.expr, reference), description)

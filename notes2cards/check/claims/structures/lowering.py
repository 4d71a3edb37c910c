"""Builders that the extractors of this package share."""

from collections.abc import Sequence

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Premise, Presentation
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.syntax.chains import Operand, RelationChain
from notes2cards.check.syntax.expr import MISSING, Expr, build_node, build_number

_CONCLUDING_MODALITIES = (Modality.ASSERTED, Modality.TO_SOLVE)
"""In "solving the equation gives x = 2", the cue for an equation governs the result too."""


def build_substitution(body: Expr, *assignments: tuple[Expr, Expr]) -> Expr:
    """Return a tree that evaluates `body` with each name set to its value."""
    relations = [build_node("relation", *each, text="=") for each in assignments]
    return build_node("between", body, build_node("tuple", *relations), MISSING)


def build_sum(terms: Sequence[Expr]) -> Expr:
    return build_node("add", build_number(0), *terms)


def get_conclusion_modality(chain: RelationChain, environment: Environment) -> Modality:
    modality = environment.scope.discourse.annotate_chain(chain).modality
    return Modality.ASSERTED if modality in _CONCLUDING_MODALITIES else Modality.QUESTIONED


def build_solution_claim(
    operator: Operator,
    equation: RelationChain,
    sides: Sequence[Expr],
    solution: Sequence[Operand],
    environment: Environment,
) -> Claim:
    """`sides` are those of `equation` after the substitution of `solution`."""
    assert environment.chain
    lhs, *_, rhs = equation.operands
    modulus = equation.modulus.expr if equation.modulus else None
    return Claim(
        ClaimKind.SOLUTION,
        operator,
        lhs.with_expr(sides[0]),
        "=",
        rhs.with_expr(sides[1]),
        get_conclusion_modality(environment.chain, environment),
        environment,
        solution[0].get_span().through(solution[-1].get_span()),
        tuple(solution),
        presentation=Presentation.ANNOUNCED,
        premises=(Premise(lhs, equation.relations[0], rhs, modulus),),
        has_complete_premises=True,
    )

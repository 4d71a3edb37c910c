"""Constants that are found by comparing the coefficients of an identity."""

from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.scoping import is_equation_in_force
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Premise, build_relation_claim
from notes2cards.check.claims.structures.lowering import get_conclusion_modality
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.comparison import create_state
from notes2cards.check.evaluation.solving import Point, Residual, find_solutions
from notes2cards.check.evaluation.values import rationalize
from notes2cards.check.syntax.chains import Relation, RelationChain
from notes2cards.check.syntax.expr import get_terms, is_name, strip_sign

MAX_LOOKBEHIND_COUNT = 20
_VARIABLE_VALUES = (1.57, 1.86, 2.43, 2.71, 3.29, 4.14, 4.43)


def extract_coefficients(relation: Relation, environment: Environment) -> Iterator[Claim]:
    scope, chain = environment.scope, relation.chain
    is_announced = environment.has_topic(Topic.COEFFICIENTS)
    if relation.position or relation.symbol != "=" or chain.modulus:
        return
    if not is_announced and not scope.search_tex(r"frac\s*\{\s*[A-Za-z]\s*\}\s*\{[^{}]*[-+]"):
        return
    keys = collect_free_keys(relation.lhs.expr) | collect_free_keys(relation.rhs.expr)
    for earlier in reversed(scope.chains[max(0, chain.index - MAX_LOOKBEHIND_COUNT) : chain.index]):
        if not keys or set(earlier.relations) != {"="}:
            continue
        if {earlier.operands[0].expr.key} == keys:
            return  # a constant that has its value is free for another use
        identity = _match_identity(earlier, keys, is_announced=is_announced)
        if not identity:
            continue
        point = _solve_constants(*identity, environment)
        if point and is_equation_in_force(earlier, chain, scope):
            kind, modality = ClaimKind.ENTAILMENT, get_conclusion_modality(chain, environment)
            claim = build_relation_claim(kind, Operator.COEFFICIENT, relation, environment)
            claim = replace(claim, modality=modality, premises=identity[:1], points=(point,))
            yield replace(claim, has_complete_premises=True)
        return


def _match_identity(
    chain: RelationChain, keys: frozenset[str], *, is_announced: bool
) -> tuple[Premise, str] | None:
    """Return an equation that has the constants `keys` on one side only, and its variable."""
    lhs, rhs = chain.operands[-2:]
    known, assumed = sorted((lhs.expr, rhs.expr), key=lambda side: len(collect_free_keys(side)))
    variables, constants = collect_free_keys(known), collect_free_keys(assumed)
    constants -= variables
    if len(variables) != 1 or is_name(known) or not keys <= constants:
        return None
    terms = [strip_sign(term) for term in get_terms(assumed)]
    is_decomposition = known.kind == "div" and all(
        term.kind == "div" and collect_free_keys(term.args[1]) == variables for term in terms
    )
    is_determined = 1 < len(constants) < len(_VARIABLE_VALUES)
    if is_determined and (is_announced or is_decomposition):
        return Premise(lhs, "=", rhs), min(variables)
    return None


def _solve_constants(identity: Premise, variable: str, environment: Environment) -> Point | None:
    """Return the only constants with which `identity` holds for all values of `variable`."""
    state = create_state(environment)
    system = [
        Residual(identity.lhs.expr, identity.rhs.expr, state, {variable: value})
        for value in _VARIABLE_VALUES
    ]
    points = list(find_solutions(system, tries=2))
    if len(points) != 1 or variable not in collect_free_keys(identity.rhs.expr):
        return None
    point = {key: rationalize(round(value.real, 10)) for key, value in points[0].items()}
    is_exact = all(type(value) is not float for value in point.values())
    return point if is_exact and all(each.is_zero_at(point) for each in system) else None

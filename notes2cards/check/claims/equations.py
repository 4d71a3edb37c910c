"""Equations that the text derives from the previous ones, and roots that it gives for them."""

from collections.abc import Iterator

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.terms import get_term_key
from notes2cards.check.claims.claim import (
    Claim,
    ClaimKind,
    Operator,
    Premise,
    Presentation,
    build_relation_claim,
)
from notes2cards.check.discourse.annotations import Connective, Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.syntax.chains import Operand, Relation, RelationChain
from notes2cards.check.syntax.expr import Expr, collect_node_kinds, is_name, iter_names, walk

MAX_SKIPPED_CHAIN_COUNT = 3
MAX_SYSTEM_SIZE = 4
MAX_ROOT_COUNT = 6
DERIVING_CONNECTIVES = (Connective.IMPLICATION, Connective.STEP, Connective.CONSEQUENCE)
_LISTING_CONNECTIVES = (Connective.CONJUNCTION, Connective.ALTERNATIVE)
_CALCULUS_KINDS = {"derivative", "integral", "limit", "sum", "differential"}
_UNSOLVABLE_KINDS = {"cases", "limit"}
_LINEAR_KINDS = {"add", "neg", "mul", "number", "symbol"}
_OUTSIDE_PREMISE_CUES = frozenset({Cue.CITATION, Cue.SUBSTITUTION})


def extract_entailments(relation: Relation, environment: Environment) -> Iterator[Claim]:
    chain, scope = relation.chain, environment.scope
    if relation.position or relation.symbol not in ("=", r"\approx") or chain.modulus:
        return
    first = _find_first_root(chain, scope)
    previous = find_previous_relation_chain(first, scope)
    if previous is None or not _is_equation(previous):
        return
    if any(
        collect_node_kinds(o.expr) & _UNSOLVABLE_KINDS for o in (*previous.operands, relation.rhs)
    ):
        return
    connective = scope.discourse.get_connective(previous, first)
    cues = scope.discourse.collect_cues_between(previous, first)
    if connective not in (*DERIVING_CONNECTIVES, Connective.NEXT_ROW) and Cue.ROOTS not in cues:
        return
    claim = build_relation_claim(ClaimKind.ENTAILMENT, Operator.ALGEBRA, relation, environment)
    is_announced = connective is not Connective.NEXT_ROW
    if claim.modality is Modality.TO_SOLVE and connective in DERIVING_CONNECTIVES:
        claim = replace(claim, modality=Modality.ASSERTED)  # "solving gives"
    claim = replace(
        claim,
        premises=(_build_premise(previous),),
        presentation=Presentation.ANNOUNCED if is_announced else Presentation.CHAINED,
        has_complete_premises=is_announced and _cites_nothing_else(cues),
    )
    unknowns = _collect_unknowns(previous)
    if _is_root_of(relation, unknowns):
        yield from _extract_roots(claim, min(unknowns), chain)
    elif (plain := _remove_decoration(relation.lhs.expr, unknowns)) is not None:
        if collect_free_keys(relation.rhs.expr) | {plain.key} == unknowns:
            yield claim.with_exprs(plain, relation.rhs.expr)
    elif _is_rearrangement(chain, previous):
        yield claim
    if is_announced and len(system := _collect_system(previous, scope)) > 1:
        yield replace(claim, operator=Operator.SUBSTITUTION, premises=system)


def _cites_nothing_else(cues: frozenset[Cue]) -> bool:
    """In "so the midpoint is x = 2", the value is not a root."""
    is_description = Cue.COPULA in cues and Cue.ROOTS not in cues
    return cues.isdisjoint(_OUTSIDE_PREMISE_CUES) and not is_description


def find_previous_relation_chain(chain: RelationChain, scope: Scope) -> RelationChain | None:
    """Lone expressions, such as the divisor in "dividing by 2", are skipped."""
    earlier = scope.chains[max(0, chain.index - MAX_SKIPPED_CHAIN_COUNT) : chain.index]
    return next((each for each in reversed(earlier) if each.relations), None)


def _is_equation(chain: RelationChain) -> bool:
    return set(chain.relations) == {"="} and not chain.modulus and bool(chain.operands[0].tokens)


def _build_premise(chain: RelationChain) -> Premise:
    return Premise(chain.operands[0], "=", chain.operands[-1])


def _collect_unknowns(chain: RelationChain, rhs_index: int = -1) -> frozenset[str]:
    return collect_free_keys(chain.operands[0].expr) | collect_free_keys(
        chain.operands[rhs_index].expr
    )


def _is_rearrangement(chain: RelationChain, previous: RelationChain) -> bool:
    """An operator that the premise lacks has been applied to both of its sides."""
    has_same_unknowns = _collect_unknowns(chain, 1) == _collect_unknowns(previous)
    has_new_operator = not _collect_operators(chain) <= _collect_operators(previous)
    return has_same_unknowns and not has_new_operator and not _is_assignment(previous)


def _collect_operators(chain: RelationChain) -> set[str]:
    kinds = [collect_node_kinds(operand.expr) for operand in chain.operands]
    return _CALCULUS_KINDS & set[str]().union(*kinds)


def _is_assignment(chain: RelationChain) -> bool:
    r"""True for `x = 2`, which the next case is free to replace; false for `x = 1 \pm 2`."""
    value = chain.operands[-1].expr
    is_value = not collect_free_keys(value) and "pm" not in collect_node_kinds(value)
    return is_value and get_term_key(chain.operands[0].expr) is not None


def _remove_decoration(name: Expr, unknowns: frozenset[str]) -> Expr | None:
    r"""The solution for `p` is often called `\hat p` or `p^*`."""
    is_decorated = name.kind in ("accent", "marked") and name.text in ("hat", "*")
    return name.args[0] if is_decorated and name.key not in unknowns else None


def _is_root_of(relation: Relation, unknowns: frozenset[str]) -> bool:
    name = relation.lhs.expr
    if len(unknowns) != 1 or not is_name(name) or collect_free_keys(relation.rhs.expr):
        return False
    is_decorated = name.kind == "index" or name.text in ("hat", "*")  # `x_1` or `\hat p`
    return name.key in unknowns or (is_decorated and name.args[0].key in unknowns)


def _find_first_root(chain: RelationChain, scope: Scope) -> RelationChain:
    """Return the start of a list such as "x = 3 or x = 4"."""
    while (previous := scope.get_chain(chain.index - 1)) and _is_equation(previous):
        is_listed = scope.discourse.get_connective(previous, chain) in _LISTING_CONNECTIVES
        if not (is_listed and _is_assignment(previous) and _is_assignment(chain)):
            break
        chain = previous
    return chain


def _extract_roots(claim: Claim, unknown: str, chain: RelationChain) -> Iterator[Claim]:
    (equation,) = claim.premises
    scope = claim.environment.scope
    value = equation.rhs.expr
    is_assignment = is_name(equation.lhs.expr) and not collect_free_keys(value)
    if is_assignment and "pm" not in collect_node_kinds(value):
        return
    roots = [claim.rhs, *iter_listed_values(chain, scope)]
    kinds = collect_node_kinds(equation.lhs.expr) | collect_node_kinds(value)
    has_listable_roots = not kinds <= _LINEAR_KINDS and "call" not in kinds
    if not has_listable_roots and (roots[1:] or _find_first_root(chain, scope) is not chain):
        claim = replace(claim, has_complete_premises=False)  # further roots come from elsewhere
    yield build_root_claim(claim, equation, unknown, roots)


def iter_listed_values(chain: RelationChain, scope: Scope) -> Iterator[Operand]:
    """Yield the 3 and the 4 of "x = 2, 3 and 4"."""
    for following in scope.chains[chain.index + 1 : chain.index + MAX_ROOT_COUNT]:
        is_listed = scope.discourse.get_connective(chain, following) in _LISTING_CONNECTIVES
        if following.relations or not is_listed or collect_free_keys(following.operands[0].expr):
            return
        yield following.operands[0]
        chain = following


def build_root_claim(claim: Claim, equation: Premise, unknown: str, roots: list[Operand]) -> Claim:
    """Return the claim that each of `roots` satisfies `equation`, as one relation between rows."""

    def substitute_roots(side: Operand) -> Operand:
        values = [substitute_symbol(side.expr, unknown, root.expr) for root in roots]
        return side.with_expr(Expr("row", "", tuple(values)) if values[1:] else values[0])

    return replace(
        claim,
        kind=ClaimKind.SOLUTION,
        lhs=substitute_roots(equation.lhs),
        rhs=substitute_roots(equation.rhs),
        sources=tuple(roots),
        premises=(equation,),
    )


def substitute_symbol(expr: Expr, key: str, value: Expr) -> Expr:
    if expr.key == key and is_name(expr):
        return Expr("group", "{}", (value,), expr.start, expr.end)
    args = tuple(substitute_symbol(arg, key, value) for arg in expr.args)
    if expr.kind == "beside" and args[0] is not expr.args[0]:
        return Expr("mul", "", args, expr.start, expr.end)
    return expr.with_args(*args)


def _collect_system(last: RelationChain, scope: Scope) -> tuple[Premise, ...]:
    """Return the system that ends with `last`, unless earlier text constrains its unknowns."""
    chains = [last]
    while (previous := scope.get_chain(chains[0].index - 1)) and _is_equation(previous):
        connective = scope.discourse.get_connective(previous, chains[0])
        if connective not in (Connective.CONJUNCTION, Connective.NEXT_ROW):
            break
        chains.insert(0, previous)
        if len(chains) > MAX_SYSTEM_SIZE:
            return ()
    unknowns = frozenset[str]().union(*map(_collect_unknowns, chains))
    if len(unknowns) != len(chains) or any(map(_is_assignment, chains)):
        return ()
    earlier = [each for each in scope.chains[: chains[0].index] if each.relations]
    names = {
        name.key for each in earlier for side in each.operands for name in iter_names(side.expr)
    }
    has_functions = any(n.kind == "apply" for c in chains for o in c.operands for n in walk(o.expr))
    return () if has_functions or names & unknowns else tuple(map(_build_premise, chains))

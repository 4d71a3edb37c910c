"""Whether a claim that fails in general follows from the scope's other equations."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from notes2cards.check.claims.claim import Claim, ClaimKind
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.comparison import Comparison, create_state
from notes2cards.check.evaluation.evaluator import EvaluationState
from notes2cards.check.evaluation.solving import Residual, find_solutions
from notes2cards.check.syntax.chains import Relation, RelationChain
from notes2cards.check.syntax.expr import UncheckedError, count_nodes, is_literal, is_name, walk
from notes2cards.check.verification.entailment import MAX_SOLVER_STEPS, holds_at_any

MAX_CANDIDATE_COUNT = 60
MAX_PREMISE_COUNT = 14
MAX_PAIRED_PREMISE_COUNT = 6
MAX_INHERITED_COUNT = 10
MAX_LOOKAHEAD_COUNT = 5


def follows_from_earlier_equations(claim: Claim, failure: Comparison) -> bool:
    chain = claim.environment.chain
    if (
        chain is None
        or not (failure.free or claim.premises)
        or claim.relation not in ("=", r"\approx", r"\equiv")
    ):
        return False
    if claim.kind is ClaimKind.SOLUTION and claim.origin:
        # Each root may belong to an equation further back.
        equation, name = replace(claim, kind=ClaimKind.ENTAILMENT), claim.origin.lhs.expr
        roots = (equation.with_exprs(name, root.expr) for root in claim.sources)
        return all(follows_from_earlier_equations(root, failure) for root in roots)
    scope = claim.environment.scope
    candidates = _collect_equations(scope.chains[: chain.index])[:MAX_CANDIDATE_COUNT]
    own = {premise.lhs for premise in claim.premises} if len(claim.premises) == 1 else set()
    candidates = [each for each in candidates if each.lhs not in own]
    if scope.previous:
        candidates += _collect_equations(scope.previous.chains[-3 * MAX_INHERITED_COUNT :])[
            :MAX_INHERITED_COUNT
        ]
    # An equation stated with this one, as in "..., where p + q = 1", is a premise too.
    sentence_index = scope.discourse.get_sentence_index(chain)
    following = scope.chains[chain.index + 1 : chain.index + MAX_LOOKAHEAD_COUNT]
    if not claim.premises:
        candidates += _collect_equations(
            [
                c
                for c in following
                if scope.discourse.get_sentence_index(c) == sentence_index
                and c.formula is not chain.formula
                and not (is_name(c.operands[0].expr) and is_literal(c.operands[-1].expr))
            ]
        )
    return any(_is_supported(claim, candidates, state) for state in _iter_states(claim))


def is_solved_later(claim: Claim, failure: Comparison) -> bool:
    """Return whether a following equation is a simpler form of the claim, or one of its roots."""
    chain = claim.environment.chain
    if chain is None or not failure.free or claim.premises or claim.relation != "=":
        return False
    following = claim.environment.scope.get_chain(chain.index + 1)
    if following and following.separator == r"\iff" and len(chain.relations) == 1:
        return True
    state = create_state(
        claim.environment, with_bindings=claim.with_bindings, steps=MAX_SOLVER_STEPS
    )
    target = _build_residual(Relation(claim.lhs, "=", claim.rhs, chain, 0), state)
    size = count_nodes(claim.lhs.expr, claim.rhs.expr)
    for later in _iter_following_equations(claim.environment.scope, chain):
        residual = _build_residual(later, state)
        if (
            not target
            or not residual
            or not residual.unknowns
            or not residual.unknowns <= target.unknowns
        ):
            continue
        if is_name(later.lhs.expr) and len(residual.unknowns) == 1 and later.rhs.expr.key != "0":
            # A wrong factorisation still has the roots of its correct factors.
            is_common_root = claim.rhs.expr.kind in ("mul", "beside")
            if not is_common_root and holds_at_any(
                claim, target, find_solutions([residual], tries=2)
            ):
                return True
        elif count_nodes(later.lhs.expr, later.rhs.expr) < size and residual.is_multiple_of(target):
            is_restated = later.lhs.expr.key == chain.operands[
                0
            ].expr.key or claim.rhs.expr.key in (later.lhs.expr.key, later.rhs.expr.key)
            if not is_restated:
                return True
    return False


def has_dependent_unknowns(claim: Claim, failure: Comparison) -> bool:
    r"""True for `\overline{X_n}` beside `X_j`, and after `c = c(f)` or `P = P^2` in one chain."""
    nodes = [*walk(claim.lhs.expr), *walk(claim.rhs.expr)]
    barred = [node.args[0] for node in nodes if node.kind == "accent" and node.text == "bar"]
    means = {each.args[0].key for each in barred if each.kind == "index"}
    sums = [each for node in nodes if node.kind == "sum" for each in walk(node)]
    if failure.free and any(n.kind == "index" and n.args[0].key in means for n in sums):
        return True
    if claim.origin is None or not claim.origin.position:
        return False
    name, value = (operand.expr for operand in claim.origin.chain.operands[:2])
    is_recursive = is_name(name) and any(node.key == name.key for node in walk(value))
    return bool(failure.free) and is_recursive and claim.origin.position == 1


def _iter_following_equations(scope: Scope, chain: RelationChain) -> Iterator[Relation]:
    later = _collect_equations(
        scope.chains[chain.index + 1 : chain.index + 3 * MAX_LOOKAHEAD_COUNT]
    )
    return iter([each for each in reversed(later) if not each.position][:MAX_LOOKAHEAD_COUNT])


def _collect_equations(chains: list[RelationChain]) -> list[Relation]:
    """Return the equalities of `chains`, latest first."""
    return [
        Relation(chain.operands[index], "=", chain.operands[index + 1], chain, index)
        for chain in reversed(chains)
        for index in reversed(range(len(chain.relations)))
        if chain.relations[index] in ("=", ":=", r"\approx", r"\equiv") and not chain.modulus
    ]


def _iter_states(claim: Claim) -> Iterator[EvaluationState]:
    """Yield a state with the likeliest options and, if there are any, one with the last."""
    for prefers_last_option in (False, True):
        state = create_state(claim.environment, steps=MAX_SOLVER_STEPS)
        state.prefers_last_option = prefers_last_option
        yield state
        if not state.choices:
            return


def _build_residual(relation: Relation, state: EvaluationState) -> Residual | None:
    """Return None for an identity, and for an equation that cannot be evaluated."""
    try:
        residual = Residual(relation.lhs.expr, relation.rhs.expr, state)
    except UncheckedError:
        state.require_steps()
        return None
    return residual if abs(residual.first) > 1e-9 else None


def _is_supported(claim: Claim, candidates: list[Relation], state: EvaluationState) -> bool:
    chain = claim.environment.chain
    target = chain and _build_residual(Relation(claim.lhs, "=", claim.rhs, chain, 0), state)
    if not target or not target.unknowns:
        return False
    residuals = [each for relation in candidates if (each := _build_residual(relation, state))]
    reachable = target.unknowns.union(
        *[r.unknowns for r in residuals if r.unknowns & target.unknowns]
    )
    premises: list[Residual] = []
    for residual in residuals:
        if residual.is_multiple_of(target):
            return True
        if residual.unknowns & reachable and not any(map(residual.is_multiple_of, premises)):
            premises.append(residual)
    for system in _iter_systems(target, premises[:MAX_PREMISE_COUNT]):
        if len(system) > 2 and state.steps < MAX_SOLVER_STEPS // 3:
            break
        is_univariate = len(system) == len(system[0].unknowns) == 1
        if holds_at_any(claim, target, find_solutions(system, tries=12 if is_univariate else 4)):
            return True
    return False


def _iter_systems(target: Residual, premises: list[Residual]) -> Iterator[tuple[Residual, ...]]:
    systems = [
        *combinations(premises, 1),
        *combinations(premises[:MAX_PAIRED_PREMISE_COUNT], 2),
        *[tuple(premises[:count]) for count in range(3, len(premises) + 1)],
    ]
    for system in systems:
        keys = [key for premise in system for key in premise.unknowns]
        # A premise with an unknown that occurs nowhere else constrains nothing.
        has_unconstraining = any(
            keys.count(key) == 1 and key not in target.unknowns for key in keys
        )
        if not has_unconstraining and target.unknowns.intersection(keys):
            yield system

"""Inequalities that follow from another, and those that are stated for all values in a range."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, Premise, build_relation_claim
from notes2cards.check.claims.equations import DERIVING_CONNECTIVES, find_previous_relation_chain
from notes2cards.check.discourse.annotations import Connective, Modality
from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.comparison import compare_expressions, create_state
from notes2cards.check.evaluation.solving import Point, Residual, find_solutions
from notes2cards.check.evaluation.values import Value, normalize_value, rationalize
from notes2cards.check.syntax.chains import Relation, RelationChain
from notes2cards.check.syntax.commands import ORDERS
from notes2cards.check.syntax.expr import Expr, build_number, collect_node_kinds, is_name, walk

MAX_UNKNOWN_COUNT = 3
MAX_POINT_COUNT = 60
MAX_DISTANCE = 6
_INTEGER_SAMPLES = (1, 2, 3, 0, 4, 7, 20, -1, -2, -5)
_FRACTIONAL_SAMPLES = (0.5, 0.1, 0.9, 1.5, -0.5, -0.9)
_ALGEBRAIC_KINDS = {"number", "symbol", "add", "neg", "mul", "div", "pow", "group", "abs", "root"}
_INTEGER_SETS = (r"\mathbb{N}", r"\mathbb{Z}")
_ROUNDING_TOLERANCE = 0.06
_OUTSIDE_CUES = frozenset({Cue.CITATION, Cue.SUBSTITUTION, Cue.COPULA, Cue.ROUNDING, Cue.DENIAL})
_CONDITIONAL_CUES = frozenset(
    {Cue.ASSUMPTION, Cue.CONDITION, Cue.EQUATION, Cue.QUALIFIER, Cue.ALTERNATIVE, Cue.APPROXIMATION}
)

Bound = tuple[Expr, str, Expr]
Range = tuple[str, list[Bound], Expr | None]
"""The key of a symbol, its bounds, and the set that it is an element of."""


def _satisfies(bounds: Sequence[Bound], point: Point, environment: Environment) -> bool:
    return all(compare_expressions(*each, environment, bound=point).holds for each in bounds)


def _collect_bounds(chain: RelationChain) -> list[Bound]:
    return [(each.lhs.expr, each.symbol, each.rhs.expr) for each in chain.iter_comparisons()]


def _collect_keys(chain: RelationChain) -> frozenset[str]:
    return frozenset[str]().union(*[collect_free_keys(each.expr) for each in chain.operands])


def extract_rearrangements(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    """Only an arrow for equivalence makes the converse a claim too."""
    for chain in filter(_is_algebraic_inequality, scope.chains):
        previous = find_previous_relation_chain(chain, scope)
        if not previous or not _is_rearrangement(previous, chain, scope):
            continue
        pairs = [(previous, chain), (chain, previous)][: 1 + (chain.separator == r"\iff")]
        for premise, conclusion in pairs:
            yield from _iter_entailments(premise, conclusion, environments[chain.index])


def _is_algebraic_inequality(chain: RelationChain) -> bool:
    if not 0 < len(chain.relations) <= 2 or not ORDERS.issuperset(chain.relations):
        return False
    is_algebraic = all(collect_node_kinds(e.expr) <= _ALGEBRAIC_KINDS for e in chain.operands)
    return is_algebraic and len(_collect_keys(chain)) == 1


def _is_rearrangement(previous: RelationChain, chain: RelationChain, scope: Scope) -> bool:
    if not _is_algebraic_inequality(previous) or _collect_keys(previous) != _collect_keys(chain):
        return False
    exprs = [[each.expr for each in side.operands] for side in (previous, chain)]
    is_solved = all(is_name(each) or not collect_free_keys(each) for each in exprs[0])
    if is_solved or [each.key for each in exprs[0]] == [each.key for each in exprs[1]]:
        return False
    discourse, listing = scope.discourse, (Connective.CONJUNCTION, Connective.ALTERNATIVE)
    cues = discourse.collect_cues_between(previous, chain)  # "dividing by" cites nothing
    before, after = scope.get_chain(previous.index - 1), scope.get_chain(chain.index + 1)
    pairs = ((before, previous), (chain, after))
    is_listed = any(a and b and discourse.get_connective(a, b) in listing for a, b in pairs)
    return (
        not is_listed
        and discourse.get_connective(previous, chain) in DERIVING_CONNECTIVES
        and _OUTSIDE_CUES.isdisjoint(cues - {Cue.CITATION} if Cue.STEP in cues else cues)
        and discourse.annotate_chain(previous).modality is not Modality.NEGATED
    )


def _iter_entailments(
    premise: RelationChain, conclusion: RelationChain, environment: Environment
) -> Iterator[list[Claim]]:
    (key,), bounds = _collect_keys(premise), _collect_bounds(premise)
    old, kind = _find_boundaries(bounds, environment), ClaimKind.ENTAILMENT
    premises = tuple(Premise(e.lhs, e.symbol, e.rhs) for e in premise.iter_comparisons())
    for relation in conclusion.iter_comparisons() if old else ():
        bound = (relation.lhs.expr, relation.symbol, relation.rhs.expr)
        new = _find_boundaries([bound], environment)
        points = [{key: value} for value in _sample_intervals(sorted({*old, *new}))]
        points = [point for point in points if _satisfies(bounds, point, environment)]
        claim = build_relation_claim(kind, Operator.INEQUALITY, relation, environment)
        # An unstated range, such as `x > 0`, may select one interval or exclude the fractions.
        is_disjoint = not any(_satisfies([bound], point, environment) for point in points)
        is_disjoint &= (relation.symbol in "<>") == (premise.relations[0] in "<>")  # no negation
        is_moved = any(
            value and all(abs(value - each) > _ROUNDING_TOLERANCE * abs(each) for each in old)
            for value in new
        )
        failing = [p[key] for p in points if not _satisfies([bound], p, environment)]
        failing = [value for value in failing if value > 0 or max(old) <= 0]
        is_decisive = is_disjoint or (is_moved and any(type(each) is int for each in failing))
        is_asserted = is_decisive and claim.modality in (Modality.ASSERTED, Modality.TO_SOLVE)
        claim = replace(claim, modality=Modality.ASSERTED if is_asserted else Modality.QUESTIONED)
        yield [replace(claim, premises=premises, has_complete_premises=True, points=tuple(points))]


def _find_boundaries(bounds: Sequence[Bound], environment: Environment) -> list[Value]:
    state = create_state(environment)
    points = [p for lhs, _, rhs in bounds for p in find_solutions([Residual(lhs, rhs, state)])]
    roots = [rationalize(value) for point in points for value in point.values()]
    return [root for root in roots if not isinstance(root, complex)]


def _sample_intervals(boundaries: Sequence[Value]) -> list[Value]:
    """Return the integers next to each boundary, and then the midpoint of each interval."""
    integers = {n for each in boundaries for n in (math.ceil(each) - 1, math.floor(each) + 1)}
    midpoints = [normalize_value(Fraction(a + b) / 2) for a, b in pairwise(boundaries)]
    return [*sorted(integers, reverse=True), *midpoints]


def extract_universal_inequalities(relation: Relation, environment: Environment) -> Iterator[Claim]:
    """The sentence must consist of the inequality and of a range for each of its unknowns."""
    scope, chain = environment.scope, relation.chain
    if relation.symbol not in ORDERS or _match_range(chain):
        return
    annotation = scope.discourse.annotate_chain(chain)
    cues = annotation.leading | annotation.trailing
    keys = sorted(collect_free_keys(relation.lhs.expr) | collect_free_keys(relation.rhs.expr))
    if Cue.UNIVERSAL not in cues or not 0 < len(keys) <= MAX_UNKNOWN_COUNT:
        return
    ranges = _collect_ranges(chain, scope, has_type=not cues.isdisjoint((Cue.REAL, Cue.POSITIVE)))
    if sorted(ranges) != keys or cues & _CONDITIONAL_CUES:
        return
    samples = [_sample_range(ranges[key], cues, environment) for key in keys]
    points = [dict(zip(keys, each, strict=True)) for each in product(*samples)]
    points = points[:: 1 + len(points) // MAX_POINT_COUNT]
    claim = build_relation_claim(ClaimKind.IDENTITY, Operator.INEQUALITY, relation, environment)
    # Equality at one point is usually an endpoint that the author did not mean to include.
    weak = r"\le" if relation.symbol in ("<", r"\le") else r"\ge"
    yield replace(claim, relation=weak, points=tuple(points))


def _match_range(chain: RelationChain) -> Range | None:
    r"""Parse `0 < x \le 1` or `x \in [0, 1]`."""
    name, domain = chain.operands[0].expr, chain.operands[-1].expr
    if any(node.key in ("90", "180", "360") for node in walk(domain)):
        return None  # such a bound suggests degrees
    if chain.relations == [r"\in"] and is_name(name):
        if domain.kind == "tuple" and len(domain.args) == 2 and domain.text[:1] in ("(", "["):
            lower, upper = ("<" if each in "()" else r"\le" for each in domain.text)
            return name.key, [(domain.args[0], lower, name), (name, upper, domain.args[1])], domain
        bounds = [(build_number(0), "<", name)] * (domain.key == r"\mathbb{N}")
        return (name.key, bounds, domain) if domain.key in (r"\mathbb{R}", *_INTEGER_SETS) else None
    names = [each.expr for each in chain.operands if collect_free_keys(each.expr)]
    is_bounded = chain.relations and ORDERS.issuperset(chain.relations)
    if not is_bounded or len(names) != 1 or not is_name(names[0]):
        return None
    return names[0].key, _collect_bounds(chain), None


def _collect_ranges(chain: RelationChain, scope: Scope, *, has_type: bool) -> dict[str, Range]:
    """Return nothing if the sentence of `chain` has a formula that is not a symbol's only range."""
    get_index = scope.discourse.get_sentence_index
    ranges: dict[str, Range] = {}
    pending: list[str] = []
    for other in scope.chains[max(0, chain.index - MAX_DISTANCE) : chain.index + MAX_DISTANCE]:
        if other is chain or get_index(other) != get_index(chain):
            continue
        first = other.operands[0].expr
        names = first.args if first.kind == "tuple" else (first,)
        if not other.relations and all(map(is_name, names)):
            pending += [name.key for name in names]
        elif (match := _match_range(other)) and match[0] not in ranges:
            ranges |= dict.fromkeys((*pending, match[0]), match)  # `a, b > 0` bounds both
            pending = []
        else:
            return {}
    return {key: (key, [], None) for key in pending if has_type} | ranges


def _sample_range(range_: Range, cues: frozenset[Cue], environment: Environment) -> list[float]:
    """A symbol that is only greater than 3 may be a count, so it gets integers if any fit."""
    key, bounds, domain = range_
    bounds = bounds + [(build_number(0), "<", Expr("symbol", key))] * (Cue.POSITIVE in cues)
    integers, fractions = (
        [value for value in values if _satisfies(bounds, {key: value}, environment)]
        for values in (_INTEGER_SAMPLES, _FRACTIONAL_SAMPLES)
    )
    is_real = Cue.REAL in cues or domain is not None or not integers
    is_integer = domain.key in _INTEGER_SETS if domain else environment.has_topic(Topic.INTEGERS)
    # A float is never interpreted as a number of degrees.
    return list(map(float, integers + fractions * (is_real and not is_integer)))

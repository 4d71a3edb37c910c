"""The scoping policy: how certain it is that a binding still holds where it is used."""

from collections.abc import Iterable
from enum import IntEnum

from notes2cards.check.binding.environment import Binding, Environment
from notes2cards.check.discourse.annotations import Connective, Modality
from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.commands import ORDERS
from notes2cards.check.syntax.expr import is_printed_result, walk

MAX_SENTENCE_DISTANCE = 6
MAX_LOOKAHEAD_CHAIN_COUNT = 12
_DOMAIN_RELATIONS = ORDERS | {r"\in", r"\ne"}
_INVALIDATING_CUES = frozenset({Cue.SCOPE_CHANGE, Cue.TRANSFORMATION, Cue.ALTERNATIVE})


class Certainty(IntEnum):
    UNCERTAIN = 0
    """The binding can verify a claim, but never refute one."""
    DISTANT = 1
    """Nothing suggests a change, but sentences have passed."""
    LOCAL = 2
    """It was made in the same sentence or the previous one."""


def get_certainty(bindings: Iterable[Binding], environment: Environment) -> Certainty:
    """Return the lowest certainty of `bindings` at the chain of `environment`."""
    scope, use = environment.scope, environment.chain
    return min(
        (
            _get_binding_certainty(each, use, scope) if use else Certainty.UNCERTAIN
            for each in bindings
        ),
        default=Certainty.LOCAL,
    )


def is_equation_in_force(equation: RelationChain, use: RelationChain, scope: Scope) -> bool:
    """Return whether the text at `use` is still solving `equation`, which it may transform."""
    discourse, item_path = scope.discourse, equation.formula.item_path
    distance = discourse.get_sentence_index(use) - discourse.get_sentence_index(equation)
    return (
        use.formula.item_path[: len(item_path)] == item_path
        and distance <= MAX_SENTENCE_DISTANCE
        and Cue.SCOPE_CHANGE not in discourse.collect_cues_between(equation, use)
        and discourse.annotate_chain(equation).modality is not Modality.NEGATED
    )


def _get_binding_certainty(binding: Binding, use: RelationChain, scope: Scope) -> Certainty:
    discourse, definition = scope.discourse, binding.chain
    if definition.index >= use.index:
        return Certainty.LOCAL
    item_path = definition.formula.item_path
    if use.formula.item_path[: len(item_path)] != item_path or _is_partial(binding, use, scope):
        return Certainty.UNCERTAIN
    distance = discourse.get_sentence_index(use) - discourse.get_sentence_index(definition)
    between = discourse.collect_cues_between(definition, use)
    if distance > MAX_SENTENCE_DISTANCE or not between.isdisjoint(_INVALIDATING_CUES):
        return Certainty.UNCERTAIN
    annotation = discourse.annotate_chain(definition)
    if Cue.CONDITION in annotation.clause and distance:
        return Certainty.UNCERTAIN  # it holds for one case, which ends with its sentence
    if Cue.CONDITION in annotation.leading and Cue.CONDITION in between and distance:
        return Certainty.UNCERTAIN  # it was derived in one case, and the next has begun
    is_case = Cue.CONDITION in annotation.clause | annotation.next_word and not binding.parameters
    if is_case and (distance or Cue.CONDITION in between):
        return Certainty.UNCERTAIN
    if not binding.parameters and _is_reopened(binding, use, scope):
        return Certainty.UNCERTAIN
    if distance <= 1:
        return Certainty.LOCAL
    return Certainty.UNCERTAIN if _is_redefinition(binding) else Certainty.DISTANT


def _is_reopened(binding: Binding, use: RelationChain, scope: Scope) -> bool:
    """Return whether the symbol is an unknown again, in a new equation or solved for next."""
    key, discourse = binding.name.expr.key, scope.discourse
    following = scope.get_chain(use.index + 1)
    if following and following.relations and following.operands[0].expr.key == key:
        connective = discourse.get_connective(use, following)
        if connective not in (Connective.NONE, Connective.CONJUNCTION, Connective.QUALIFIER):
            return True
    sentence_index = discourse.get_sentence_index(use)
    if sentence_index != discourse.get_sentence_index(binding.chain) and any(
        later.operands[0].expr.key == key
        and later.relations == ["="]
        and is_printed_result(later.operands[1].expr)
        and discourse.get_sentence_index(later) == sentence_index
        for later in scope.chains[use.index + 1 : use.index + MAX_LOOKAHEAD_CHAIN_COUNT]
    ):
        return True
    previous = scope.chains[use.index - 1]
    is_derived = discourse.get_connective(previous, use) in (
        Connective.IMPLICATION,
        Connective.STEP,
        Connective.CONSEQUENCE,
    )
    if previous is binding.chain or not is_derived or not previous.relations:
        return False
    lhs = previous.operands[0].expr
    return lhs.kind not in ("apply", "beside") and any(n.key == key for n in walk(lhs))


def _is_redefinition(binding: Binding) -> bool:
    shadowed = binding.shadowed
    return shadowed is not None and (
        shadowed.value.expr.key != binding.value.expr.key or _is_redefinition(shadowed)
    )


def _is_partial(binding: Binding, use: RelationChain, scope: Scope) -> bool:
    """Return whether the definition is one of several alternatives, or has a restricted domain."""
    discourse, chain = scope.discourse, binding.chain
    annotation = discourse.annotate_chain(chain)
    if annotation.modality in (Modality.NEGATED, Modality.QUESTIONED):
        return True
    constraints = annotation.previous_word if binding.parameters else annotation.clause
    if Cue.EQUATION in constraints and binding.name.expr.kind in ("apply", "beside"):
        return True  # a constraint, such as `g(x) = 1`
    is_number = is_printed_result(binding.value.expr)
    if is_number and (Cue.LOCUS in annotation.clause or Cue.UNIT in annotation.next_word):
        return True  # a line such as `x = 0`, or a number whose unit may need converting
    if binding.shadowed and binding.shadowed.chain.index + 1 == chain.index:
        connective = discourse.get_connective(binding.shadowed.chain, chain)
        if connective in (Connective.ALTERNATIVE, Connective.CONJUNCTION):
            return True
    following = scope.get_chain(chain.index + 1)
    if following and discourse.get_sentence_index(following) != discourse.get_sentence_index(chain):
        following = None
    if binding.parameters:
        return _has_restricted_domain(binding, following, use, scope)
    if (
        following is None
        or following.relations
        or not is_printed_result(following.operands[0].expr)
    ):
        return False
    return discourse.get_connective(chain, following) in (
        Connective.ALTERNATIVE,
        Connective.CONJUNCTION,
    )


def _has_restricted_domain(
    function: Binding, following: RelationChain | None, use: RelationChain, scope: Scope
) -> bool:
    """`following` is the next chain in the sentence of the definition."""
    if any(parameter.kind == "index" for parameter in function.parameters):
        return True  # `f(x_i)` is defined at the points `x_i` only
    integrals = [n for operand in use.operands for n in walk(operand.expr) if n.kind == "integral"]
    limits = {limit.key for integral in integrals for limit in integral.args[2:]}
    if following and limits and limits <= {n.key for e in following.operands for n in walk(e.expr)}:
        return False  # it is integrated over exactly its domain
    if Topic.PIECEWISE in scope.topics and function.value.expr.kind != "cases":
        return True
    trailing = scope.discourse.annotate_chain(function.chain).trailing
    has_condition = following is not None and not _DOMAIN_RELATIONS.isdisjoint(following.relations)
    return has_condition and trailing.isdisjoint((Cue.CONSEQUENCE, Cue.UNIVERSAL))

"""The claim, which is all that the Verify, Repair and Report stages know of a note."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.discourse.annotations import Annotation, Modality
from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.chains import Operand, Relation
from notes2cards.check.syntax.commands import ORDERS
from notes2cards.check.syntax.expr import Expr, replace_node
from notes2cards.model.source import Span


class ClaimKind(StrEnum):
    EVALUATION = auto()
    """A closed expression has the stated value."""
    IDENTITY = auto()
    """A relation holds for all values of its symbols."""
    ENTAILMENT = auto()
    """The solutions of `premises` satisfy the relation."""
    SOLUTION = auto()
    """The relation is an equation into which a stated solution has been substituted."""


class Operator(StrEnum):
    """What a claim computes. With its kind, this selects the rule that reports it."""

    ALGEBRA = auto()
    SUBSTITUTION = auto()
    DERIVATIVE = auto()
    INTEGRAL = auto()
    LIMIT = auto()
    SUM = auto()
    MATRIX = auto()
    UNIT = auto()
    EXPANSION = auto()
    CONVERGENCE = auto()
    PROPORTION = auto()
    INEQUALITY = auto()
    CONGRUENCE = auto()
    REMAINDER = auto()
    COEFFICIENT = auto()
    CONJUGATE = auto()
    SET = auto()
    VECTOR = auto()
    EIGENVALUE = auto()
    KERNEL = auto()
    ROW_OPERATION = auto()
    DIFFERENTIAL_EQUATION = auto()
    AUXILIARY_EQUATION = auto()
    NAMED_OPERATION = auto()
    NUMBER_FACT = auto()
    DESCRIPTION = auto()
    SIMPLIFICATION = auto()
    DENSITY = auto()
    MOMENT = auto()
    PROBABILITY = auto()
    PROBABILITY_LAW = auto()
    POSTERIOR = auto()
    STATISTIC = auto()


class Presentation(StrEnum):
    """How clearly the text presents a relation as a step, and not as an equation."""

    STANDALONE = auto()
    CHAINED = auto()
    """It is part of a longer chain, or the next row of a display."""
    ANNOUNCED = auto()
    """Words or an arrow call it a step."""


class Premise(Struct, frozen=True):
    lhs: Operand
    relation: str
    rhs: Operand
    modulus: Expr | None = None

    def get_span(self) -> Span:
        return self.lhs.get_span().through(self.rhs.get_span())


class Claim(Struct, frozen=True, eq=False):
    """`lhs relation rhs`, evaluated in `environment`; its bindings apply if `with_bindings`.

    `lhs` and `rhs` may be synthetic trees. `sources` are the written operands whose subtrees they
    contain, which a repair may edit; the last is blamed by default. `origin` is the written
    relation, if there is one. `has_complete_premises` says that the text derives the claim from
    `premises`, or from the equation of a `SOLUTION`, and from nothing else. `points` are the
    values of the unknowns to test, if their type or range is known. With `is_definitive`, a
    refutation rules out the later interpretations, which ignore such types.
    """

    kind: ClaimKind
    operator: Operator
    lhs: Operand
    relation: str
    rhs: Operand
    modality: Modality
    environment: Environment
    span: Span
    sources: tuple[Operand, ...]
    with_bindings: bool = False
    origin: Relation | None = None
    presentation: Presentation = Presentation.STANDALONE
    modulus: Expr | None = None
    premises: tuple[Premise, ...] = ()
    has_complete_premises: bool = False
    points: tuple[Mapping[str, Value], ...] = ()
    is_definitive: bool = False

    @property
    def annotation(self) -> Annotation | None:
        chain = self.environment.chain
        return self.environment.scope.discourse.annotate_chain(chain) if chain else None

    def with_exprs(self, lhs: Expr, rhs: Expr) -> "Claim":
        return replace(
            self,
            lhs=self.lhs.with_expr(lhs, self.lhs.description),
            rhs=self.rhs.with_expr(rhs, self.rhs.description),
        )

    def replace_node(self, old: Expr, new: Expr) -> "Claim":
        return self.with_exprs(
            *(replace_node(each.expr, old, new) for each in (self.lhs, self.rhs))
        )


RelationExtractor = Callable[[Relation, Environment], Iterable[Claim]]
"""Yields interpretations of one written relation. Any that is verified verifies the relation."""
ScopeExtractor = Callable[[Scope, Sequence[Environment]], Iterable[list[Claim]]]
"""Yields the interpretations of each assertion that is not one relation, such as a sentence."""


def build_relation_claim(
    kind: ClaimKind, operator: Operator, relation: Relation, environment: Environment
) -> Claim:
    """Return the claim that `relation` makes as written."""
    annotation = environment.scope.discourse.annotate_chain(relation.chain)
    if Cue.REWRITE in annotation.leading or Cue.UNIVERSAL in annotation.next_word:
        presentation = Presentation.ANNOUNCED
    elif len(relation.chain.relations) > 1:
        presentation = Presentation.CHAINED
    else:
        presentation = Presentation.STANDALONE
    modulus = relation.chain.modulus if relation.symbol in ("=", r"\equiv") else None
    return Claim(
        kind,
        operator,
        relation.lhs,
        relation.symbol,
        relation.rhs,
        _get_relation_modality(relation, annotation, environment),
        environment,
        relation.get_span(),
        (relation.lhs, relation.rhs),
        origin=relation,
        presentation=presentation,
        modulus=modulus.expr if modulus else None,
    )


def _get_relation_modality(
    relation: Relation, annotation: Annotation, environment: Environment
) -> Modality:
    is_first, is_last = (
        not relation.position,
        relation.position + 1 == len(relation.chain.relations),
    )
    if (is_first and Cue.OPERATION in annotation.previous_word) or (
        is_last and Cue.OPERATION in annotation.next_word
    ):
        return Modality.QUESTIONED  # the adjacent word is part of the operand
    if is_last and environment.has_topic(Topic.CONTRADICTION):
        return Modality.QUESTIONED
    if (
        relation.symbol in ORDERS
        and Cue.CONDITION in annotation.leading - annotation.clause
        and is_last
        and is_first
    ):
        return Modality.QUESTIONED  # the consequence of a hypothesis may be there to refute it
    if annotation.modality in (Modality.ASSUMED, Modality.TO_SOLVE) and not is_first:
        return Modality.ASSERTED  # in "let a = b = c", only the first relation is assumed
    return annotation.modality

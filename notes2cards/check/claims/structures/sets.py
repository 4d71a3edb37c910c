"""Laws of sets and of propositional logic, lowered to truth tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator, build_relation_claim
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.comparison import compare_expressions
from notes2cards.check.syntax.chains import Operand, Relation
from notes2cards.check.syntax.commands import COMPLEMENTS, NEGATIONS
from notes2cards.check.syntax.cursor import build_label
from notes2cards.check.syntax.expr import Expr, UncheckedError, build_node, build_number, walk
from notes2cards.check.syntax.forms import have_same_form
from notes2cards.check.syntax.tokens import Token, split_tokens, strip_punctuation

MAX_TOKEN_COUNT = 60
MAX_VARIABLE_COUNT = 4
MIN_OPERATION_COUNT = 3
_SET_NOTATION = re.compile(r"\\(?:cup|cap|setminus)\b|[∪∩]")
_LOGIC_NOTATION = r"\\(?:neg|lnot|lor|vee)\b|[¬∨]"
_FUNCTIONS = {
    **dict.fromkeys((r"\cup", r"\lor", r"\vee", "∨"), "max"),
    **dict.fromkeys((r"\cap", r"\land", r"\wedge", "∧"), "min"),
    r"\setminus": "difference",
    r"\to": "implication",
}
_DUALS = {"max": "min", "min": "max"}


def extract_set_laws(relation: Relation, environment: Environment) -> list[Claim]:
    is_candidate = relation.symbol == "=" and _SET_NOTATION.search(relation.lhs.get_tex())
    return _extract_law(relation, environment, "the indicator of {}") if is_candidate else []


def extract_equivalences(
    scope: Scope, environments: Sequence[Environment]
) -> Iterator[list[Claim]]:
    r"""The formula is parsed as a whole, because `\land` and `\iff` separate chains."""
    for chain in scope.chains if scope.search_tex(_LOGIC_NOTATION) else ():
        formula = chain.formula
        if (
            chain.separator
            or chain.leading_text
            or not re.search(_LOGIC_NOTATION, formula.tex.text)
        ):
            continue
        sides = split_tokens(strip_punctuation(formula.tokens), r"\equiv", r"\iff")
        if len(sides) == 2 and all(sides):
            relation = Relation(
                Operand(formula, sides[0]), "=", Operand(formula, sides[1]), chain, 0
            )
            if claims := _extract_law(relation, environments[chain.index], "the truth value of {}"):
                yield claims


def _extract_law(relation: Relation, environment: Environment, description: str) -> list[Claim]:
    try:
        lhs, rhs = _lower_tokens(relation.lhs.tokens), _lower_tokens(relation.rhs.tokens)
    except UncheckedError:
        return []
    lhs_keys, rhs_keys = ({n.key for n in walk(e) if n.kind == "symbol"} for e in (lhs, rhs))
    if lhs_keys != rhs_keys or len(lhs_keys) > MAX_VARIABLE_COUNT:
        return []
    rows = product((1, 0), repeat=len(lhs_keys))
    claim = replace(
        build_relation_claim(ClaimKind.IDENTITY, Operator.SET, relation, environment),
        lhs=relation.lhs.with_expr(lhs, description),
        rhs=relation.rhs.with_expr(rhs, description),
        points=tuple(dict(zip(sorted(lhs_keys), row, strict=True)) for row in rows),
        origin=None,
    )
    is_boolean = environment.scope.topics.isdisjoint((Topic.ALGEBRA, Topic.NONSTANDARD_LOGIC))
    is_reportable = is_boolean and _holds_with_dual_operation(claim)
    return [claim if is_reportable else replace(claim, modality=Modality.QUESTIONED)]


def _holds_with_dual_operation(claim: Claim) -> bool:
    """A hypothesis about particular sets is hardly one exchanged operation away from a law."""
    operations = [
        node for side in (claim.lhs, claim.rhs) for node in walk(side.expr) if node.args[1:]
    ]
    for node in operations if len(operations) >= MIN_OPERATION_COUNT else ():
        if node.text in _DUALS and len(node.args) == 2:
            dual = claim.replace_node(node, build_node("call", *node.args, text=_DUALS[node.text]))
            lhs, rhs = dual.lhs.expr, dual.rhs.expr
            if not have_same_form(lhs, rhs) and all(
                compare_expressions(lhs, "=", rhs, claim.environment, bound=point).holds
                for point in claim.points
            ):
                return True
    return False


def _negate(expr: Expr) -> Expr:
    return build_node("add", build_number(1), build_node("neg", expr))


def _lower_tokens(tokens: Sequence[Token]) -> Expr:
    """Return arithmetic on 0 and 1. Different operations need brackets between them."""
    names = [_FUNCTIONS[token.text] for token in tokens if token.text in _FUNCTIONS]
    is_ambiguous = len(names) > 1 and set(names) not in ({"max"}, {"min"})
    if not 0 < len(tokens) <= MAX_TOKEN_COUNT or is_ambiguous:
        raise UncheckedError("it is not a Boolean expression")
    first = tokens[0]
    if names:
        left, *others = map(_lower_tokens, split_tokens(list(tokens), *_FUNCTIONS))
        if names[0] in _DUALS:
            return build_node("call", left, *others, text=names[0])
        difference = build_node("call", left, _negate(others[0]), text="min")
        return difference if names == ["difference"] else _negate(difference)
    if first.text in NEGATIONS:
        return _negate(_lower_tokens(tokens[1:]))
    is_raised = len(tokens) == 3 and tokens[1].text == "^"
    if is_raised and build_label(tokens[2].children or tokens[2:]).text in COMPLEMENTS:
        return _negate(_lower_tokens(tokens[:1]))
    if len(tokens) == 1 and first.kind == "letter" and "mathfrak" not in first.text:  # not an ideal
        return Expr("symbol", first.text)
    return _lower_tokens(first.children if not tokens[1:] and first.text in ("()", "[]") else ())

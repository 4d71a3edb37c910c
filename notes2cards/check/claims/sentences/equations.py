"""Lowerings of sentences that equate two expressions, or solve an equation."""

from msgspec.structs import replace

from notes2cards.check.claims.claim import ClaimKind, Operator, Premise
from notes2cards.check.claims.equations import build_root_claim, substitute_symbol
from notes2cards.check.claims.sentences.lowering import Assertions, build_claims, quote_operand
from notes2cards.check.claims.sentences.matcher import Sentence
from notes2cards.check.claims.sentences.slots import convert_expression
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import Expr, is_literal, is_name


def _collect_unknowns(operands: list[Operand]) -> frozenset[str]:
    return frozenset[str]().union(*[collect_free_keys(each.expr) for each in operands])


def lower_rewrite(sentence: Sentence, operator: Operator, relation: str = "=") -> Assertions:
    """The slot `r` is another form of the slot `a`, in the same unknowns."""
    old, new = sentence["a"].expr, sentence["r"].expr
    keys = collect_free_keys(old)
    is_atom = is_literal(old) or is_name(old) or is_name(new)
    if not is_atom and not sentence.chains["r"].relations and keys == collect_free_keys(new):
        yield build_claims(sentence.drop_bindings(*keys), operator, "", f"a {relation} r")


def lower_next_form(sentence: Sentence, operator: Operator) -> Assertions:
    """Across sentences the subject is a guess, which only the repair of a formula confirms."""
    is_formula = sentence["a"].formula.is_display and collect_free_keys(sentence["a"].expr)
    return lower_rewrite(sentence.assert_only_if(is_formula), operator)


def lower_evaluation(sentence: Sentence, operator: Operator) -> Assertions:
    """The assignments `x` give every unknown of the slot `a` a value."""
    keys = {name.expr.key for name, _ in sentence.get_pairs("x")}
    is_complete = keys == collect_free_keys(sentence["a"].expr) and not is_name(sentence["a"].expr)
    if is_complete and not sentence.chains["r"].relations:
        yield build_claims(sentence, operator)


def lower_roots(sentence: Sentence, operator: Operator) -> Assertions:
    """The slot `a` is an equation in one unknown, or an expression that is 0 at the roots `r`."""
    chain, roots = sentence.chains["a"], sentence.slots["r"]
    if chain.relations == ["="] and len(_collect_unknowns(chain.operands)) == 1:
        sides = [] if chain.modulus else chain.operands
    else:
        is_equation = "equation" in sentence.text or "solutions" in sentence.text
        sides = [] if is_equation else convert_expression(chain, sentence.environment)
    unknowns = _collect_unknowns(sides)
    if len(unknowns) != 1 or any(is_name(side.expr) for side in sides[:1]):
        return
    sentence = sentence.with_slots(a=sides[0], b=sides[-1]).drop_bindings(*unknowns)
    (claim,) = build_claims(sentence, operator, "", "a = b" if sides[1:] else "a = 0")
    equation = Premise(claim.lhs, "=", claim.rhs)
    span = roots[0].get_span().through(roots[-1].get_span())
    claim = replace(claim, span=span, has_complete_premises=True)
    yield [build_root_claim(claim, equation, min(unknowns), roots)]


def lower_solution(sentence: Sentence, operator: Operator) -> Assertions:
    """The assignments `x` and `r` give each unknown of the equations `a` one value."""
    assignments = sentence.get_pairs("x") + sentence.get_pairs("r")
    equations = sentence.get_pairs("a")
    keys = sorted(name.expr.key for name, _ in assignments)
    if keys != sorted(_collect_unknowns(sentence.slots["a"])) or len(keys) < 2:
        return
    lhs, rhs = (Expr("row", "", tuple(pair[n].expr for pair in equations)) for n in (0, 1))
    for name, value in assignments:
        lhs, rhs = (substitute_symbol(side, name.expr.key, value.expr) for side in (lhs, rhs))
    lhs, rhs = (side if equations[1:] else side.args[0] for side in (lhs, rhs))
    values = [each.with_expr(each.expr, "{} for " + quote_operand(n)) for n, each in assignments]
    (claim,) = build_claims(sentence, operator)
    claim = replace(claim.with_exprs(lhs, rhs), kind=ClaimKind.SOLUTION, with_bindings=False)
    premises = tuple(Premise(left, "=", right) for left, right in equations)
    claim = replace(claim, premises=premises, has_complete_premises=True)
    yield [replace(claim, span=sentence.chains["r"].get_span(), sources=tuple(values))]

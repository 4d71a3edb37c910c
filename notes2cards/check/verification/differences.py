"""Locating the smallest subexpressions in which the two sides of a claim differ."""

from msgspec.structs import replace

from notes2cards.check.claims.claim import Claim
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import Expr, build_node, get_terms, strip_sign
from notes2cards.check.syntax.quoting import quote_tex
from notes2cards.check.verification.comparisons import compare_claim

MAX_OPERAND_COUNT = 24
_COMPONENTWISE_KINDS = frozenset(
    {"div", "neg", "pow", "root", "call", "log", "tuple", "matrix", "row", "integral", "abs"}
)


def narrow_claim(claim: Claim) -> Claim:
    """Return a claim about subexpressions that fails for the same reason as `claim`."""
    if claim.relation not in ("=", r"\approx") or claim.premises or claim.modulus:
        return claim
    if claim.lhs.description or claim.rhs.description:
        return claim
    while pair := _descend(claim):
        lhs, rhs = _narrow_operand(claim.lhs, pair[0]), _narrow_operand(claim.rhs, pair[1])
        narrowed = replace(claim, lhs=lhs, rhs=rhs)
        if compare_claim(narrowed).holds is not False:
            break
        claim = narrowed
        if lhs.description or rhs.description:
            break
    return claim


def _descend(claim: Claim) -> tuple[list[Expr], list[Expr]] | None:
    """Return the operands of both sides that remain when those of equal value are cancelled."""
    lhs, rhs = claim.lhs.expr.unwrapped, claim.rhs.expr.unwrapped

    def are_equal(first: Expr, second: Expr) -> bool:
        return first.key == second.key or bool(compare_claim(claim.with_exprs(first, second)).holds)

    if lhs.kind == rhs.kind and lhs.kind in _COMPONENTWISE_KINDS and len(lhs.args) == len(rhs.args):
        if lhs.kind == "call" and lhs.text != rhs.text:
            return None
        pairs = [pair for pair in zip(lhs.args, rhs.args, strict=True) if not are_equal(*pair)]
        return ([pairs[0][0]], [pairs[0][1]]) if len(pairs) == 1 else None
    is_product = lhs.kind == rhs.kind == "mul"
    lefts, rights = (list(side.args if is_product else get_terms(side)) for side in (lhs, rhs))
    operand_count = len(lefts) + len(rights)
    for left in list(lefts) if operand_count <= MAX_OPERAND_COUNT else ():
        if (right := next((each for each in rights if are_equal(left, each)), None)) is not None:
            lefts.remove(left)
            rights.remove(right)
    if not lefts or not rights or len(lefts) + len(rights) == operand_count:
        return None
    return (lefts, rights) if not is_product or len(lefts) == len(rights) == 1 else None


def _narrow_operand(operand: Operand, terms: list[Expr]) -> Operand:
    if len(terms) == 1:
        return operand.narrow_to(terms[0])
    signed = [
        ("- " if term.kind == "neg" else "+ ") + operand.get_tex(strip_sign(term)) for term in terms
    ]
    narrowed = operand.narrow_to(build_node("add", *terms))
    narrowed.description = quote_tex(" ".join(signed).removeprefix("+ "))
    return narrowed

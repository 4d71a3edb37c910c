"""The interpretations of a run of factors, where `1/2x` may be a half of x or one over 2x."""

from collections.abc import Set

from notes2cards.check.syntax.commands import DIVIDES, TIMES
from notes2cards.check.syntax.expr import Expr, build_ambiguity, build_node

Factors = list[tuple[str, Expr]]
"""Each factor with the sign before it, which is empty for juxtaposition."""

_PRECEDENCES = (
    [{""}, TIMES | DIVIDES],
    [{""} | TIMES | DIVIDES],
    [{""} | TIMES, {"/"}, {r"\div"}],
)


def build_product_chain(factors: Factors) -> Expr:
    if len(factors) == 1:
        return factors[0][1]
    divides = any(sign in DIVIDES for sign, _ in factors[:-1])
    interpretations: dict[str, Expr] = {}
    for levels in _PRECEDENCES if divides else _PRECEDENCES[:1]:
        folded = factors
        for signs in levels:
            folded = _fold_factors(folded, signs)
        if not divides:
            return folded[0][1]
        interpretations.setdefault(folded[0][1].key, folded[0][1])
    first, *others = interpretations.values()
    return build_ambiguity("the reach of a slash", first, *others) if others else first


def _fold_factors(factors: Factors, signs: Set[str]) -> Factors:
    """Join, from left to right, the factors that these signs connect."""
    folded: Factors = []
    position = 0
    while position < len(factors):
        lead, first = factors[position]
        run, times = [first], ""
        position += 1
        while position < len(factors) and factors[position][0] in signs:
            sign, factor = factors[position]
            if sign in DIVIDES:
                run = [build_quotient(_build_product(run, times), factor, sign)]
            else:
                run.append(factor)
                times = sign or times
            position += 1
        folded.append((lead, _build_product(run, times)))
    return folded


def _build_product(run: list[Expr], sign: str) -> Expr:
    return build_node("mul", *run, text=sign) if len(run) > 1 else run[0]


def build_quotient(top: Expr, bottom: Expr, sign: str) -> Expr:
    if top.kind == bottom.kind == "differential":
        return Expr("derivative", "d", top.args + bottom.args, top.start, bottom.end)
    return build_node("div", top, bottom, text=sign)

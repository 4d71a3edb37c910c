"""Replacing a printed result by the true value, in the same format."""

import math
import re
from fractions import Fraction

from notes2cards.check.evaluation.values import Structure, Value, is_exact, rationalize
from notes2cards.check.repair.edits import Edit, EditKind
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import Expr, collect_node_kinds, is_printed_result, walk
from notes2cards.check.syntax.parser import parse_expression
from notes2cards.check.syntax.tokens import tokenize

_DECIMALS = re.compile(r"(\.|\{,\}|,(?=\d\d?(?!\d)|\d{4})|(?<=\b0),)(\d+)")
_MAX_DENOMINATOR = 10**6
_MAX_DECIMAL_PLACES = 12


def build_result_edit(operand: Operand, printed: Expr, true: Value, stated: Value) -> Edit | None:
    """`printed` is the node of `operand` that evaluates to `stated`."""
    if isinstance(true, Structure | complex) or not is_printed_result(printed):
        return None
    if not 1e-99 < abs(true or 1) < 1e99:
        return None
    tex, kinds, end = operand.get_tex(printed), collect_node_kinds(printed), printed.end
    digits = next(node for node in walk(printed) if node.kind == "number")
    has_suffix = not kinds.isdisjoint(("percent", "degrees"))
    if has_suffix and stated:
        true = true * Fraction(digits.text.replace(",", ".", 1).replace(",", "")) / abs(stated)
    true = rationalize(true) if type(true) is float and abs(true) < 1e6 else true
    decimals = _DECIMALS.search(tex)
    place_count = len(decimals[2]) if decimals else 0
    if "pow" in kinds:
        exponent = math.floor(math.log10(abs(true or 1)))
        times = r"\cdot" if r"\cdot" in tex else r"\times"
        new = f"{_round(true / Fraction(10) ** exponent, place_count)} {times} 10^{{{exponent}}}"
    elif is_exact(true) and not decimals and not has_suffix and true.denominator < _MAX_DENOMINATOR:
        numerator, denominator = abs(true.numerator), true.denominator
        fraction = (
            f"{numerator}/{denominator}"
            if "/" in tex
            else rf"\frac{{{numerator}}}{{{denominator}}}"
        )
        new = "-" * (true < 0) + (fraction if denominator > 1 else str(numerator))
    elif "div" in kinds:
        return None
    else:
        new, end = _round(true, place_count), digits.end
    suffix = operand.formula.tex.text[end : printed.end] if has_suffix else ""
    expr = parse_expression(tokenize(new + suffix))
    new = new.replace(".", decimals[1]) if decimals else new
    return Edit(EditKind.RESULT, operand, printed, expr, printed.start, end, new)


def _round(value: Value, place_count: int) -> str:
    """Round to `place_count` decimals, or to more if that leaves fewer than two figures."""
    value = float(value)
    while (
        place_count < _MAX_DECIMAL_PLACES
        and abs(value) < 10 ** (1 - place_count)
        and abs(round(value, place_count) - value) > 1e-12
    ):
        place_count += 1
    text = f"{value:.{place_count}f}"
    has_exact_zeros = "." in text and abs(float(text) - value) < 1e-12
    return text.rstrip("0").rstrip(".") if has_exact_zeros else text


def is_single_typo(old: str, new: str) -> bool:
    """Return whether one character is changed, added or removed, or two adjacent ones swapped."""
    old, new = (re.sub(r"[\s{}]|\\[dt]?frac", "", text) for text in (old, new))
    while old and new and old[0] == new[0]:
        old, new = old[1:], new[1:]
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return max(len(old), len(new)) <= 1 or (len(old) == 2 and old == new[::-1])

"""The text of findings and verdicts."""

from collections.abc import Sequence
from fractions import Fraction

from notes2cards.check.binding.environment import Binding
from notes2cards.check.claims.claim import Claim, ClaimKind, Premise
from notes2cards.check.evaluation.calculus.binders import compute_magnitude
from notes2cards.check.evaluation.comparison import Comparison, compute_residue, evaluate_closed
from notes2cards.check.evaluation.symbols import assign_values
from notes2cards.check.evaluation.values import (
    Structure,
    Value,
    format_value,
    is_exact,
    rationalize,
    snap_to_integer,
)
from notes2cards.check.repair.edits import Edit, EditKind
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import (
    Expr,
    is_literal,
    is_printed_result,
    iter_names,
    strip_sign,
)
from notes2cards.check.syntax.quoting import format_list, quote_tex
from notes2cards.check.verification.comparisons import compare_claim
from notes2cards.check.verification.verdicts import Refuted, Verified

MAX_LISTED_REPAIR_COUNT = 4
_DISPLAY_VALUES = ((2, 3, 5, 7), (3, 2, 1, 4), (1, 2, 3, 4), (0.5, 0.2, 0.3, 0.1), (5, 3, 2, 7))
_MAX_DISPLAY_MAGNITUDE = 1e7
_NEGATED_RELATIONS = {
    "<": "is not less than", ">": "is not greater than", r"\le": "is greater than",
    r"\ge": "is less than", r"\ne": "equals",
}  # fmt: skip


def describe_operand(operand: Operand) -> str:
    quoted = quote_tex(operand.get_tex())
    return operand.description.replace("{}", quoted, 1) if operand.description else quoted


def quote_premise(premise: Premise) -> str:
    modulus = rf" \pmod{{{premise.modulus.key}}}" if premise.modulus else ""
    return quote_tex(f"{premise.lhs.get_tex()} {premise.relation} {premise.rhs.get_tex()}{modulus}")


def quote_binding(binding: Binding) -> str:
    return binding.description or quote_tex(f"{binding.name.get_tex()} = {binding.value.get_tex()}")


def _describe_bindings(bindings: Sequence[Binding]) -> str:
    quoted = list(dict.fromkeys(map(quote_binding, bindings)))
    return f"with {format_list(quoted)}, " if quoted else ""


def _describe_premises(claim: Claim) -> str:
    return format_list([quote_premise(premise) for premise in claim.premises])


def describe_verification(claim: Claim, verdict: Verified) -> str:
    comparison = verdict.comparison
    if claim.premises:
        verb = "satisfies" if claim.kind is ClaimKind.SOLUTION else "follows from"
        return f"it {verb} {_describe_premises(claim)}"
    prefix = _describe_bindings(comparison.used)
    if verdict.domain or claim.modulus:
        return f"{prefix}it holds {verdict.domain or 'as a congruence'}"
    if comparison.free:
        return f"{prefix}the two sides agree at sample points"
    lhs, rhs = (format_value(snap_to_integer(value)) for value in (comparison.lhs, comparison.rhs))
    return prefix + (f"both sides are {lhs}" if lhs == rhs else f"the sides are {lhs} and {rhs}")


def describe_refutation(claim: Claim, refutation: Refuted) -> str:
    """`claim` may be a narrowed form of the one that `refutation` refutes."""
    if claim.kind is ClaimKind.ENTAILMENT:
        return _describe_failed_entailment(claim, refutation)
    assignments, failure = _find_display_point(claim, refutation)
    prefix = _describe_bindings(failure.used)
    if assignments:
        prefix += f"at {format_list(assignments)}, "
    if failure.free:
        prefix += f"with sample values for {'the other' if assignments else 'its'} unknowns, "
    if claim.kind is ClaimKind.SOLUTION and claim.premises:
        stated = format_list([describe_operand(each) for each in claim.sources])
        lhs, rhs = _format_distinct(failure.lhs, failure.rhs)
        substitution = f"substituting {stated} into {_describe_premises(claim)}"
        return f"{prefix}{substitution} gives {lhs} on the left and {rhs} on the right"
    return prefix + _describe_values(claim, failure)


def _describe_values(claim: Claim, failure: Comparison) -> str:
    lhs, rhs = describe_operand(claim.lhs), describe_operand(claim.rhs)
    if claim.modulus and (
        moduli := evaluate_closed(
            claim.modulus, claim.environment, with_bindings=claim.with_bindings
        )
    ):
        first, second = (compute_residue(each, moduli[0]) for each in (failure.lhs, failure.rhs))
        verdict = f"not {second}" if claim.rhs.expr.key == str(second) else f"but {rhs} is {second}"
        return f"modulo {moduli[0]}, {lhs} is {first}, {verdict}"
    is_decimal = any("." in each.get_tex() for each in (claim.lhs, claim.rhs))
    first_text, second_text = _format_distinct(failure.lhs, failure.rhs, is_decimal=is_decimal)
    if claim.relation == r"\ne" and claim.lhs.description:
        return f"{lhs} is {first_text}"
    if claim.relation in _NEGATED_RELATIONS:
        lhs += "" if is_literal(claim.lhs.expr) else f" ({first_text})"
        rhs += "" if is_literal(claim.rhs.expr) else f" ({second_text})"
        return f"{lhs} {_NEGATED_RELATIONS[claim.relation]} {rhs}"
    is_lhs_printed, is_rhs_printed = (
        _is_printed(e.expr) and not e.description for e in (claim.lhs, claim.rhs)
    )
    if is_lhs_printed and is_rhs_printed and is_literal(claim.lhs.expr):
        return f"the left side has {lhs} where the right side has {rhs}"
    if is_rhs_printed:
        if strip_sign(claim.rhs.expr).kind == "percent" and abs(failure.rhs) < 1:
            first_text = format_value(float(failure.lhs) * 100) + "%"
        return f"{lhs} is {first_text}, not {rhs}"
    if is_lhs_printed:
        return f"{rhs} is {second_text}, not {lhs}"
    return f"{lhs} is {first_text}, but {rhs} is {second_text}"


def _is_printed(expr: Expr) -> bool:
    is_array = expr.kind in ("row", "tuple") or (expr.kind == "matrix" and expr.text != "vmatrix")
    return all(map(_is_printed, expr.args)) if is_array else is_printed_result(expr)


def _describe_failed_entailment(claim: Claim, refutation: Refuted) -> str:
    conclusion = quote_premise(Premise(claim.lhs, claim.relation, claim.rhs))
    message = f"{conclusion} does not follow from {_describe_premises(claim)}"
    names = _collect_name_tex([side for p in claim.premises for side in (p.lhs, p.rhs)])
    values = {key: rationalize(value) for key, value in refutation.point.items() if key in names}
    if values and len(values) == len(refutation.point) <= max(len(claim.premises), 3):
        point = format_list(
            [quote_tex(f"{names[key]} = {format_value(v)}") for key, v in values.items()]
        )
        return f"{message}, which {'hold' if claim.premises[1:] else 'holds'} at {point}"
    return message


def _collect_name_tex(operands: Sequence[Operand]) -> dict[str, str]:
    return {n.key: each.get_tex(n) for each in operands for n in iter_names(each.expr) if n.end}


def _find_display_point(claim: Claim, refutation: Refuted) -> tuple[list[str], Comparison]:
    """Return assignments of small numbers at which the claim fails, and the comparison there."""
    failure = compare_claim(claim, refutation.point)
    failure = failure if failure.holds is False else refutation.comparison
    names = _collect_name_tex([*[each.value for each in failure.used], *claim.sources])
    keys = sorted(failure.free & names.keys())
    points = [assign_values(keys, values) for values in _DISPLAY_VALUES]
    for point in points if keys else ():
        comparison = compare_claim(claim, {**refutation.point, **point})
        if comparison.holds is False and compute_magnitude(comparison.lhs) < _MAX_DISPLAY_MAGNITUDE:
            is_complex = isinstance(comparison.lhs - comparison.rhs, complex)
            if not is_complex or isinstance(failure.lhs - failure.rhs, complex):
                return [
                    quote_tex(f"{names[key]} = {value}") for key, value in point.items()
                ], comparison
    return [
        quote_tex(f"{names.get(k, k)} = {format_value(v)}") for k, v in refutation.point.items()
    ], failure


def _to_float(value: Value) -> Value:
    return float(value) if type(value) is Fraction and 1e-300 < abs(value) < 1e300 else value


def _format_distinct(first: Value, second: Value, *, is_decimal: bool = False) -> tuple[str, str]:
    """Format both values with enough digits to tell them apart."""
    first, second = (_clean_value(each, is_decimal=is_decimal) for each in (first, second))
    if is_exact(first) != is_exact(second) and not isinstance(first, Structure | complex):
        first, second = _to_float(first), _to_float(second)
    digit_count = next(
        (n for n in range(4, 15) if format_value(first, n) != format_value(second, n)), 15
    )
    return format_value(first, digit_count), format_value(second, digit_count)


def _clean_value(value: Value, *, is_decimal: bool) -> Value:
    """Remove the error of a numerical method from a value that is a simple fraction."""
    if isinstance(value, complex) and abs(value.imag) < 1e-10 * abs(value.real):
        value = value.real
    if is_decimal or type(value) is not float or not 1e-4 < abs(value) < 1e6:
        return snap_to_integer(_to_float(value) if is_decimal else value)
    return rationalize(value)


def describe_edit(edit: Edit) -> str:
    if edit.kind is EditKind.SIGN:
        return f"change the sign of {quote_tex(edit.operand.get_tex(strip_sign(edit.old)))}"
    if not edit.tex:
        return f"remove {quote_tex(edit.old_tex)}"
    return f"replace {quote_tex(edit.old_tex)} with {quote_tex(edit.tex)}"


def describe_edits(edits: Sequence[Edit], *, is_fix: bool) -> str:
    descriptions = list(dict.fromkeys(map(describe_edit, edits)))[:MAX_LISTED_REPAIR_COUNT]
    if is_fix or not descriptions:
        return descriptions[0] if descriptions else ""
    return f"possible {'repairs' if descriptions[1:] else 'repair'}: {'; or '.join(descriptions)}"

"""The types of a template's slots.

A converter returns the operands that a formula supplies for its type, or none on a type mismatch.
"""

from collections.abc import Callable

from notes2cards.check.binding.environment import Environment
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.comparison import evaluate_closed
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.linear.operations import TRANSPOSES
from notes2cards.check.syntax.chains import Operand, RelationChain
from notes2cards.check.syntax.expr import MISSING, Expr, collect_node_kinds, is_name, match_call

Converter = Callable[[RelationChain, Environment], list[Operand]]

_NON_SCALAR_KINDS = frozenset({"tuple", "matrix", "relation", "given", "words", "dots", "unparsed"})
_COUNTERS = frozenset("nkmj")


def is_closed(expr: Expr) -> bool:
    return not collect_free_keys(expr) and collect_node_kinds(expr).isdisjoint(_NON_SCALAR_KINDS)


def convert_expression(chain: RelationChain, _: Environment) -> list[Operand]:
    """Accept `x^2`, `y = x^2` and `4! = 24`, but not an equation such as `x^2 = 4`."""
    first, last = chain.operands[0].expr, chain.operands[-1]
    if chain.modulus or not set(chain.relations) <= {"="} or last.expr.kind == "unparsed":
        return []
    call = match_call(first) if first.kind != "call" else None
    head = first.args[0] if call and all(map(is_name, call[1])) else first
    is_named = is_name(head) and head.key not in collect_free_keys(last.expr)
    is_value = not chain.relations or is_closed(first) or first.text == "det"
    return [last] if is_named or is_value else []


def _build_converter(accepts: Callable[[Expr, Environment], object]) -> Converter:
    return lambda chain, environment: [
        each for each in convert_expression(chain, environment) if accepts(each.expr, environment)
    ]


def _is_number(expr: Expr, _: Environment) -> bool:
    """Brackets around a number make it a reference to an equation, or an ideal."""
    return is_closed(expr) and expr.kind != "group"


def _is_integer(expr: Expr, environment: Environment) -> bool:
    values = evaluate_closed(expr, environment) if _is_number(expr, environment) else []
    return list(map(type, values)) == [int]


def _is_matrix(expr: Expr, environment: Environment) -> bool:
    values = evaluate_closed(expr, environment, with_bindings=True)
    return len(values) == 1 and isinstance(values[0], Matrix) and not values[0].is_vector


def _convert_vector(chain: RelationChain, environment: Environment) -> list[Operand]:
    """A point may follow its name, as in `A(1, 2)`."""
    for operand in convert_expression(chain, environment):
        expr = operand.expr.unwrapped
        if expr.kind == "marked" and expr.text in TRANSPOSES:
            expr = expr.args[0].unwrapped
        if expr.kind == "tuple" and expr.text in ("()", "[]", r"\langle\rangle"):
            entries = expr.args
        elif expr.kind == "apply" and expr.args[0].text.isupper():
            entries = expr.args[1:]
        elif expr.kind == "matrix" and 1 in (len(expr.args), len(expr.args[0].args)):
            entries = tuple(entry for row in expr.args for entry in row.args)
        else:
            break
        if len(entries) > 1 and all(map(is_closed, entries)):
            return [operand.with_expr(Expr("row", "", entries, expr.start, expr.end))]
    return []


def _convert_equation(chain: RelationChain, _: Environment) -> list[Operand]:
    is_equation = chain.relations == ["="] and not chain.modulus and chain.operands[0].tokens
    return chain.operands if is_equation else []


def _convert_assignments(chain: RelationChain, _: Environment) -> list[Operand]:
    """Return names and values alternately, for `x = 3` or `(x, y) = (3, 2)`."""
    if set(chain.relations) != {"="} or chain.modulus:
        return []
    name, value = chain.operands[0], chain.operands[-1]
    pairs = [(name, value)]
    if name.expr.kind == value.expr.kind == "tuple" and len(name.expr.args) == len(value.expr.args):
        nodes = zip(name.expr.args, value.expr.args, strict=True)
        pairs = [(name.narrow_to(left), value.narrow_to(right)) for left, right in nodes]
    is_valid = all(is_name(left.expr) and is_closed(right.expr) for left, right in pairs)
    return [operand for pair in pairs for operand in pair] if is_valid else []


def _convert_arrow(chain: RelationChain, _: Environment) -> list[Operand]:
    r"""Return both ends of `a \to b`, whether or not the chain was split at the arrow."""
    last = chain.operands[-1]
    if chain.relations:
        is_limit = chain.relations[-1] == r"\to" and set(chain.relations[:-1]) <= {"="}
        return chain.operands[-2:] if is_limit else []
    is_arrow = last.expr.kind == "relation" and last.expr.text == r"\to"
    return [last.narrow_to(arg) for arg in last.expr.args] if is_arrow else []


def _convert_series_term(chain: RelationChain, _: Environment) -> list[Operand]:
    """Accept an infinite series whose term depends only on its index."""
    series = chain.operands[0]
    if chain.relations or series.expr.kind != "sum":
        return []
    term, index, lower, upper = series.expr.args
    keys = collect_free_keys(term)
    is_bare = lower is upper is MISSING and keys <= _COUNTERS
    is_indexed = upper.kind == "infinity" and keys == {index.key}
    return [series.with_expr(term)] if len(keys) == 1 and (is_bare or is_indexed) else []


def _convert_division(chain: RelationChain, environment: Environment) -> list[Operand]:
    r"""Return the dividend, the divisor and then the right side of `7 \div 2 = 3`."""
    division = chain.operands[0]
    is_division = _convert_equation(chain, environment) and division.expr.kind == "div"
    if not is_division or not all(_is_integer(arg, environment) for arg in division.expr.args):
        return []
    return [*map(division.narrow_to, division.expr.args), chain.operands[1]]


CONVERTERS: dict[str, Converter] = {
    "chain": lambda chain, _: chain.operands,
    "expression": convert_expression,
    "number": _build_converter(_is_number),
    "integer": _build_converter(_is_integer),
    "percentage": _build_converter(lambda expr, _: expr.kind == "percent" and is_closed(expr)),
    "series_value": _build_converter(lambda expr, _: expr.kind in ("sum", "integral")),
    "matrix": _build_converter(_is_matrix),
    "vector": _convert_vector,
    "equation": _convert_equation,
    "assignment": _convert_assignments,
    "arrow": _convert_arrow,
    "series": _convert_series_term,
    "division": _convert_division,
}


def split_list(chain: RelationChain) -> list[RelationChain]:
    r"""Return the items of `1, 2, 3` or `\{1, 2, 3\}`, or else `chain` itself."""
    operand = chain.operands[0]
    if chain.relations or operand.expr.kind != "tuple" or operand.expr.text not in ("", r"\{\}"):
        return [chain]
    return [RelationChain([operand.narrow_to(item)], []) for item in operand.expr.args]

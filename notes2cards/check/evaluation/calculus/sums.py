r"""Sums and products: finite, infinite, and over data such as the `x_i` of `\sum x_i`."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from functools import reduce

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.bound_terms import evaluate_bound_sum
from notes2cards.check.evaluation.calculus.binders import (
    FORMAL,
    NOT_CONVERGED,
    build_product,
    contains_symbol,
    has_opaque,
    track_unknowns,
)
from notes2cards.check.evaluation.calculus.extrapolation import (
    ACCURACY,
    extrapolate_limit,
    is_converging,
)
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.symbols import (
    hash_to_unit_interval,
    resolve_binding,
    sample_unknown,
)
from notes2cards.check.evaluation.values import Structure, Value, divide, normalize_value
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    UncheckedError,
    build_node,
    build_number,
    collect_node_kinds,
    is_name,
    iter_names,
    replace_node,
    walk,
)

MAX_TERMS = 2_500
MAX_DATA_LENGTH = 120
_SERIES_TERMS = 512
_OF_DATA = frozenset("ijkt")
_LAST = re.compile(
    r"\\(?:sum|prod)(?:\\limits)?_\{\s*[a-z]\s*=\s*1\s*\}\s*\^\s*\{?\s*([nNmMT]\b|\d+)"
)
_TERM = re.compile(r"(\\?[A-Za-z]+)\s*_\s*\{?\s*[ijkt]\b(?!\s*[,=])")

Term = Callable[[int], Value]


class DataSeries:
    """The lists of numbers that a scope sums over, and how long they are."""

    def __init__(self, scope: Scope) -> None:
        tex = scope.tex
        terms = _TERM.findall(tex) if r"\sum" in tex else []
        self.names = {name if name[0] == "\\" else name[-1] for name in terms}
        lengths = list(dict.fromkeys(_LAST.findall(tex)))[:3] or [
            "N" if re.search(r"\bN\b(?!\s*\()", tex) and not re.search(r"\bn\b", tex) else "n"
        ]
        self.lengths = [Expr("number" if text.isdigit() else "symbol", text) for text in lengths]

    def length(self, evaluator: Evaluator, of: str = "") -> Expr:
        return evaluator.choose_option(f"the number of data {of}", self.lengths)


def _evaluate_mean(evaluator: Evaluator, expr: Expr) -> Value | None:
    (base,) = expr.args
    if expr.text != "bar" or resolve_binding(evaluator, expr.key) is not None:
        return None
    data = evaluator.environment.scope.analyze(DataSeries)
    if base.key not in data.names or resolve_binding(evaluator, base.key) is not None:
        return None
    length = evaluator.evaluate_integer(data.length(evaluator, base.key))
    if not 0 < length <= MAX_DATA_LENGTH:
        raise UncheckedError("there are too many terms to sum")
    evaluator.consume_steps(length // 2)
    keys = [f"index:({base.key},{position + 1})" for position in range(length)]
    values = [
        sample_unknown(evaluator, key)
        if (value := resolve_binding(evaluator, key)) is None
        else value
        for key in keys
    ]
    return divide(sum(values), length)


def _may_extend_body(expr: Expr) -> bool:
    lasts = [term.args[-1] if term.kind == "mul" else term for term in expr.args[:-1]]
    return any(last.kind in ("sum", "derivative") for last in lasts)


def _resolve_sum_extent(evaluator: Evaluator, expr: Expr) -> Value | None:
    r"""`\sum 2k - 1` may be meant to take in the 1."""
    for position, term in enumerate(expr.args[:-1]):
        total = term.args[-1] if term.kind == "mul" else term
        is_open = term.kind == "derivative" and term.args[0].kind in ("pow", "mul", "call")
        if total.kind != "sum" and not is_open:
            continue
        rest = expr.args[position + 1 :]
        if any(part.kind in (total.kind, "dots") for other in rest for part in walk(other)):
            continue
        is_bracketed = total is not term or "group" in collect_node_kinds(total.args[0])
        if is_bracketed and not any(contains_symbol(other, total.args[1].key) for other in rest):
            continue
        has_a_mean = any(part.text == "bar" for other in rest for part in walk(other))
        if has_a_mean and total.kind == "sum" and total.args[0].kind in ("mul", "pow"):
            continue  # `\sum x_i^2 - \bar x^2` has lost its n
        if evaluator.choose_option("the reach of a sum", (False, True)):
            body, *others = total.args
            wide = replace_node(
                term, total, total.with_args(build_node("add", body, *rest), *others)
            )
            return evaluator.evaluate(expr.with_args(*expr.args[:position], wide))
    return None


def _evaluate_series(evaluator: Evaluator, expr: Expr) -> Value:
    if (total := evaluate_bound_sum(evaluator, expr)) is not None:
        return total
    body, index, lower, upper = expr.args
    if lower.kind == "relation" and lower.text == r"\in" and is_name(lower.args[0]):
        index, lower = lower.args
    elif index is MISSING:
        index = _infer_index(body, lower)
    if expr.kind == "product" and (narrow := _narrow_body(evaluator, expr, index)):
        return evaluator.evaluate(narrow)
    if evaluator.environment.has_topic(Topic.PRIMES):
        evaluator.mark_inconclusive("a sum may run over the primes alone")
    if not contains_symbol(body, index.key) and _has_bare_data(evaluator, body):
        evaluator.mark_inconclusive("a symbol may depend on the index")

    def term(position: Value) -> Value:
        return evaluator.evaluate_at(body, {index.key: position})

    positions = _get_indices(evaluator, expr.with_args(body, index, lower, upper), term)
    if isinstance(positions, int):
        return _sum_infinite_series(evaluator, lambda count: term(positions + count), expr.kind)
    combine = operator.add if expr.kind == "sum" else operator.mul
    try:
        terms = map(term, positions)
        first = next(terms, int(expr.kind == "product"))
        return reduce(lambda total, value: normalize_value(combine(total, value)), terms, first)
    except TypeError:
        raise UncheckedError("the operand types are incompatible") from None


def _has_bare_data(evaluator: Evaluator, body: Expr) -> bool:
    r"""As in `\sum x^2`, where the subscript is left out."""
    data = evaluator.environment.scope.analyze(DataSeries).names | set("xyXYfp")
    return any(name.key in data for name in iter_names(body))


def _get_indices(evaluator: Evaluator, expr: Expr, term: Term) -> Iterable[Value] | int:
    """The values of the index or, if they never end, the first."""
    body, index, lower, upper = expr.args
    if lower.kind == "tuple" and lower.text == r"\{\}":
        return [evaluator.evaluate(member) for member in lower.args]
    if lower is MISSING and upper is MISSING and _is_over_data(body, index):
        lower, upper = (
            build_number(1),
            evaluator.environment.scope.analyze(DataSeries).length(evaluator),
        )
    if (
        lower is MISSING
        or upper is MISSING
        or (lower.kind == "neg" and lower.args[0].kind == "infinity")
    ):
        return _sample_indices(evaluator, lower.key)
    first = evaluator.evaluate_integer(lower)
    last = None if upper.kind == "infinity" else evaluator.evaluate_integer(upper)
    if last is not None and last < first:
        evaluator.mark_inconclusive("a sum runs backwards")
        return ()
    with track_unknowns(evaluator) as encountered:
        term(first + 1 if last is None else last)
    is_known = not has_opaque(encountered) and not _has_subscript(body, index, encountered)
    if last is not None:
        if last - first >= (MAX_TERMS if is_known else MAX_DATA_LENGTH):
            raise UncheckedError("there are too many terms to sum")
        return range(first, last + 1)
    if is_known:
        return first
    evaluator.mark_inconclusive(FORMAL)
    return range(first, first + 4)


def _infer_index(body: Expr, lower: Expr) -> Expr:
    subscripts = {
        subscript.key: subscript
        for part in walk(body)
        if part.kind == "index"
        for subscript in part.args[1:]
        if subscript.key in _OF_DATA or subscript.key == "n"
    }
    if len(subscripts) != 1 or lower.kind not in ("missing", "number"):
        raise UncheckedError("a sum has no index range")
    return next(iter(subscripts.values()))


def _has_subscript(body: Expr, index: Expr, encountered: set[str]) -> bool:
    return any(key.startswith(("index:", "marked:")) for key in encountered) and any(
        part.kind in ("index", "marked") and contains_symbol(part, index.key) for part in walk(body)
    )


def _is_over_data(body: Expr, index: Expr) -> bool:
    """The index is a subscript and nothing else, so that where it starts does not matter."""
    if body.kind == "index":
        return index.key in _OF_DATA and all(len(part.args) == 0 for part in body.args[1:])
    return body.key != index.key and all(_is_over_data(arg, index) for arg in body.args)


def _sample_indices(evaluator: Evaluator, of: str) -> range:
    evaluator.mark_inconclusive(FORMAL)
    evaluator.free.add(f"?range({of})")
    start = 1 + int(3 * hash_to_unit_interval(of))
    return range(start, start + 3)


def _narrow_body(evaluator: Evaluator, expr: Expr, index: Expr) -> Expr | None:
    r"""In `\prod a_i \cdot b` the b may stand outside."""
    body, *others = expr.args
    if body.kind != "mul" and (body.kind != "div" or body.text == r"\frac"):
        return None
    count = max(
        (n + 1 for n, arg in enumerate(body.args) if contains_symbol(arg, index.key)), default=0
    )
    if count in (0, len(body.args)) or evaluator.choose_option(
        "the reach of a product", (True, False)
    ):
        return None
    inner = expr.with_args(build_product(body.args[:count]), *others)
    return body.with_args(inner, *body.args[count:])


def _sum_infinite_series(evaluator: Evaluator, term: Term, kind: str) -> Value:
    totals: list[complex] = []
    sizes: list[float] = []
    total: complex = float(kind == "product")
    for count in range(1, _SERIES_TERMS + 1):
        value = term(count - 1)
        if isinstance(value, Structure):
            raise UncheckedError("expected a number")
        before, total = total, total + value if kind == "sum" else total * value
        totals.append(total)
        sizes.append(abs(total - before))
        if count >= 16 and count % 8 == 0 and _is_negligible(sizes, total):
            if max(sizes) > 1e5 * abs(total):
                evaluator.widen_tolerance(min(1e-3, 1e-14 * max(sizes)) + 1e-9)
            return total
        if count == 48 and (early := _estimate_from_few_terms(totals, sizes)) is not None:
            evaluator.widen_tolerance(ACCURACY)
            return early
    doubled = [totals[2**power - 1] for power in range(1, 10)]
    if is_converging(doubled) and sizes[-1] + sizes[-2] < (sizes[127] + sizes[126]) / 4:
        if (limit := extrapolate_limit(doubled)) is not None:
            evaluator.widen_tolerance(ACCURACY)
            return limit
    elif isinstance(total, float) and total > totals[255].real > totals[127].real > 0:
        if evaluator.free:
            raise UncheckedError(NOT_CONVERGED)
        if kind != "sum" or not sizes[-1] == sizes[255] == sizes[0]:
            evaluator.mark_inconclusive("a series may converge slowly")
        return math.inf
    raise UncheckedError(NOT_CONVERGED)


def _is_negligible(sizes: list[float], total: complex) -> bool:
    """A run of terms that vanish may be a gap, as in a sum over squares: they must fade first."""
    small = 1e-16 * max(abs(total), 1e-3 * max(sizes))
    return max(sizes[-8:]) <= small and (
        len(sizes) > 128 or any(0 < s < 1e8 * small for s in sizes)
    )


def _estimate_from_few_terms(totals: list[complex], sizes: list[float]) -> complex | None:
    """Enough for a series that alternates, or that is nearly geometric."""
    late, early = max(sizes[-8:]), max(sizes[16:24])
    if (not late and any(sizes)) or late > 0.9 * early or not early:
        return None
    moved = [total for total, size in zip(totals, sizes, strict=True) if size]
    one, other = (
        extrapolate_limit(moved[-16:]),
        extrapolate_limit(moved[: len(moved) * 2 // 3][-16:]),
    )
    if one is None or other is None or abs(one - other) > 1e-7 * abs(one):
        return None
    return one


SEMANTICS = (
    Semantics(("accent",), _evaluate_mean),
    Semantics(("add",), _resolve_sum_extent, _may_extend_body),
    Semantics(
        (
            "sum",
            "product",
        ),
        _evaluate_series,
    ),
)

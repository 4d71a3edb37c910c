r"""Sums and products with dots, such as `1 + 3 + 5 + \dots + (2n - 1)`."""

from collections.abc import Sequence
from itertools import pairwise

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import Value, divide, is_exact, normalize_value
from notes2cards.check.syntax.expr import (
    Expr,
    UncheckedError,
    build_node,
    build_number,
    iter_names,
    walk,
)

MAX_TERMS = 3_000
_INDEX = Expr("symbol", "□ place")
_UNCLEAR = "the pattern behind the dots is not clear"


def _find_ellipsis_indices(expr: Expr) -> list[int]:
    return [
        position for position, arg in enumerate(expr.args) if _strip_term_sign(arg).kind == "dots"
    ]


def _evaluate_ellipsis(evaluator: Evaluator, expr: Expr) -> Value | None:
    dots = _find_ellipsis_indices(expr)
    head, tail = expr.args[: dots[0]], expr.args[dots[0] + 1 :]
    if len(dots) > 1 or not head or (len(head) == 1 and head[0].kind == "number"):
        raise UncheckedError(_UNCLEAR)
    if not tail:
        return _evaluate_infinite(evaluator, head, expr.kind)
    terms = _expand_from_last_term(evaluator, head, tail)
    if not terms and len(head) == 1:
        raise UncheckedError(_UNCLEAR)
    terms = (
        terms
        or _expand_from_values(evaluator, head, tail)
        or _expand_from_shape(evaluator, head, tail)
    )
    result: Value = 0 if expr.kind == "add" else 1
    for term in terms:
        result = normalize_value(result + term if expr.kind == "add" else result * term)
    return result


def _strip_term_sign(term: Expr) -> Expr:
    return term.args[0] if term.kind == "neg" else term


def _have_same_shape(ones: Sequence[Value], others: Sequence[Value]) -> bool:
    return len(ones) == len(others) and all(
        a == b if is_exact(a) and is_exact(b) else abs(a - b) <= 1e-11 * abs(a)
        for a, b in zip(ones, others, strict=True)
    )


def _limit_term_count(evaluator: Evaluator, count: int) -> int:
    if count > MAX_TERMS:
        raise UncheckedError("the number of terms exceeds the step limit")
    evaluator.consume_steps(count * 3)
    return count


def _expand_from_last_term(
    evaluator: Evaluator, head: Sequence[Expr], tail: Sequence[Expr]
) -> list[Value]:
    """The last term is a formula in a counter, which the first ones follow from some start."""
    last = tail[-1]
    known = {name.key for term in head for name in iter_names(term)}
    counters = {name.key: name for name in iter_names(last) if name.key not in known}
    if len(counters) != 1:
        return []
    ((key, counter),) = counters.items()
    if counter.kind != "symbol":
        return []
    end = evaluator.evaluate_integer(counter)
    first = [evaluator.evaluate_number(term) for term in head]
    for start in (1, 0, 2, 3, -1):
        try:
            positions = range(start, start + len(head))
            is_match = _have_same_shape(
                first, [evaluator.evaluate_at(last, {key: position}) for position in positions]
            )
        except UncheckedError:
            continue
        if is_match:
            if len(head) < 3 and any(n.kind == "pow" and n.args[1].key == key for n in walk(last)):
                evaluator.mark_inconclusive(_UNCLEAR)  # 1 + 2 + ... + 2^n may count in steps of 1
            _limit_term_count(evaluator, end - start)
            return [
                evaluator.evaluate_at(last, {key: position}) for position in range(start, end + 1)
            ]
    return []


def _expand_from_values(
    evaluator: Evaluator, head: Sequence[Expr], tail: Sequence[Expr]
) -> list[Value]:
    """Numbers in an arithmetic or a geometric progression."""
    first, last = ([evaluator.evaluate_number(term) for term in terms] for terms in (head, tail))
    if not all(map(is_exact, first + last)) or first[0] == first[1]:
        return []
    candidates: list[list[Value]] = []
    step = normalize_value(first[1] - first[0])
    count = divide(last[-1] - first[0], step)
    if type(count) is int and count >= len(head):
        candidates.append(
            [
                first[0] + step * position
                for position in range(_limit_term_count(evaluator, count) + 1)
            ]
        )
    if first[0] and abs(ratio := divide(first[1], first[0])) not in (0, 1):
        terms = [first[0]]
        while terms[-1] != last[-1] and len(terms) < 120:
            terms.append(normalize_value(terms[-1] * ratio))
        candidates.append(terms)
    fitting = [t for t in candidates if t[: len(first)] == first and t[-len(last) :] == last]
    if any(name for term in (*head, *tail) for name in iter_names(term)):
        evaluator.mark_inconclusive(_UNCLEAR)
    return evaluator.choose_option("the pattern behind the dots", fitting) if fitting else []


def _get_shape(term: Expr) -> str:
    return " ".join("#" if part.text.isdigit() else part.kind + part.text for part in walk(term))


def _infer_general_term(terms: Sequence[Expr]) -> tuple[Expr, int]:
    """The last terms of one shape as a formula in their index, and how many they are.

    Their numbers must grow evenly, and their signs stay the same or alternate.
    """
    count = 1
    while count < len(terms) and _get_shape(_strip_term_sign(terms[-count - 1])) == _get_shape(
        _strip_term_sign(terms[-1])
    ):
        count += 1
    terms = terms[-count:]
    signs = [term.kind == "neg" for term in terms]
    changes = {one != other for one, other in pairwise(signs)}
    if len(changes) != 1:
        raise UncheckedError(_UNCLEAR)
    general = _generalize_terms([_strip_term_sign(term) for term in terms])
    if True in changes:
        general = build_node(
            "mul", build_node("pow", build_node("neg", build_number(1)), _INDEX), general
        )
    return build_node("neg", general) if signs[0] else general, count


def _generalize_terms(parts: Sequence[Expr]) -> Expr:
    first = parts[0]
    if all(part.key == first.key for part in parts):
        return first
    if first.kind != "number":
        if any(len(part.args) != len(first.args) for part in parts):
            raise UncheckedError(_UNCLEAR)
        return first.with_args(
            *map(_generalize_terms, zip(*[part.args for part in parts], strict=True))
        )
    steps = {int(b.text[:50]) - int(a.text[:50]) for a, b in pairwise(parts)}
    if len(steps) != 1:
        raise UncheckedError(_UNCLEAR)
    step = steps.pop()
    growth = build_node("mul", build_number(abs(step)), _INDEX)
    return build_node("add", first, growth if step > 0 else build_node("neg", growth))


def _expand_from_shape(
    evaluator: Evaluator, head: Sequence[Expr], tail: Sequence[Expr]
) -> list[Value]:
    general, count = _infer_general_term(head)
    if _get_shape(_strip_term_sign(tail[-1])) != _get_shape(_strip_term_sign(head[-1])):
        raise UncheckedError(_UNCLEAR)
    if count < 3:
        evaluator.mark_inconclusive(_UNCLEAR)
    last = [evaluator.evaluate_number(term) for term in tail]
    terms = [evaluator.evaluate_number(term) for term in head]
    for position in range(count, MAX_TERMS):
        terms.append(evaluator.evaluate_at(general, {_INDEX.key: position}))
        if _have_same_shape(terms[-len(last) :], last):
            if not is_exact(last[-1]):
                evaluator.mark_inconclusive(_UNCLEAR)  # a sine comes back to the same value
            return terms
    raise UncheckedError(_UNCLEAR)


def _evaluate_infinite(evaluator: Evaluator, head: Sequence[Expr], kind: str) -> Value:
    if kind != "add" or len(head) < 3:
        raise UncheckedError(_UNCLEAR)
    values: list[Value] = [evaluator.evaluate_number(term) for term in head]
    if evaluator.free:
        evaluator.mark_inconclusive("a series may be cut short")
    if abs(values[-1]) >= abs(values[-2]):
        raise UncheckedError("the series may not converge")
    ratios = [divide(b, a) for a, b in pairwise(values) if a]
    if len(ratios) == len(head) - 1 and _have_same_shape(ratios[1:], ratios[:-1]):
        return divide(values[0], 1 - ratios[0])
    general, count = _infer_general_term(head)
    if count < 3:
        evaluator.mark_inconclusive(_UNCLEAR)
    rest = Expr("sum", "", (general, _INDEX, build_number(count), Expr("infinity")))
    return sum(values) + evaluator.evaluate(rest)


SEMANTICS = (
    Semantics(
        (
            "add",
            "mul",
        ),
        _evaluate_ellipsis,
        lambda expr: len(expr.args) > 2 and _find_ellipsis_indices(expr),
    ),
)

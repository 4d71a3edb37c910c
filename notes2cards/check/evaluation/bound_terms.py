r"""Terms that were bound to a value directly, as in `P(A) = 0.3` or `\sum x_i = 14`."""

from notes2cards.check.binding.terms import (
    get_sequence_key,
    get_term_key,
    is_variance,
    match_counter,
)
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.symbols import resolve_binding
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import MISSING, Expr, is_literal, iter_names


def _evaluate_bound_variance(evaluator: Evaluator, expr: Expr) -> Value | None:
    values, base = evaluator.environment.values, expr.args[0].key
    is_a_number = expr.key in values and is_literal(values[expr.key].value.expr)
    is_open = base not in values and base not in evaluator.bound
    return resolve_binding(evaluator, expr.key) if is_a_number and is_open else None


def _evaluate_bound_term(evaluator: Evaluator, expr: Expr) -> Value | None:
    if (
        not evaluator.with_bindings
        or not evaluator.environment.values
        or not (key := get_term_key(expr))
    ):
        return None
    if any(argument.key in evaluator.bound for argument in expr.args):
        return None
    return resolve_binding(evaluator, key)


def evaluate_bound_sum(evaluator: Evaluator, total: Expr) -> Value | None:
    """The number that a sum was given, unless that one had other limits."""
    key = get_term_key(total) or ""
    binding = evaluator.environment.values.get(key) if evaluator.with_bindings else None
    if binding is None or not is_literal(binding.value.expr) or evaluator.bound:
        return None
    limits = zip(total.args[2:], binding.name.expr.args[2:], strict=True)
    is_same = all(MISSING in pair or pair[0].key == pair[1].key for pair in limits)
    return resolve_binding(evaluator, key) if is_same else None


def _evaluate_sequence_term(evaluator: Evaluator, expr: Expr) -> Value | None:
    environment = evaluator.environment
    binding = (
        environment.functions.get(get_sequence_key(expr.args[0]))
        if evaluator.with_bindings
        else None
    )
    if binding is None or len(expr.args) != 2:
        return None
    if any(name.key not in evaluator.bound for name in iter_names(expr.args[1])):
        return None
    position = evaluator.evaluate_integer(expr.args[1])
    key = f"index:({expr.args[0].key},{position})"
    counter, shift = match_counter(binding.parameters[0]) or ("", 0)
    if key in environment.values or position < 2 or evaluator.depth > 60:
        return None  # the first terms are often set apart
    evaluator.used[get_sequence_key(expr.args[0])] = binding
    return evaluator.evaluate_at(binding.value.expr, {counter: position - shift})


SEMANTICS = (
    Semantics(("pow",), _evaluate_bound_variance, is_variance),
    Semantics(
        (
            "call",
            "apply",
            "beside",
        ),
        _evaluate_bound_term,
    ),
    Semantics(("index",), _evaluate_sequence_term),
)

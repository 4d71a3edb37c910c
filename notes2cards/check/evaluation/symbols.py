"""Names and opaque terms: a stated value, or else a random one that is the same everywhere."""

import cmath
import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul
from zlib import crc32

from notes2cards.check.binding.environment import Binding
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.constants import CONSTANTS, infer_constants
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics, get_symbol_family
from notes2cards.check.evaluation.values import Number, Value, normalize_value
from notes2cards.check.syntax.expr import (
    Expr,
    UncheckedError,
    build_node,
    is_name,
    iter_names,
    replace_node,
    walk,
)

OPAQUE = "?"
"""Starts the key of an opaque term, to tell it from the key of a name."""
COUNTERS = {"n": 7, "N": 9, "m": 4, "k": 2, "j": 2}
"""Symbols that are assumed to be integers, with the least value that each is given."""
_RANGES = (
    (0.15, 0.85),
    (1.2, 2.9),
    (0.1, 1.9),
    (0.02, 0.3),
    (-0.9, -0.1),
    (4, 40),
    (-3, 3),
    (-9, 9),
)
SAMPLE_POINT_COUNT = len(_RANGES)
_OPERATOR_SYMBOLS = ("o", "O", r"\mathcal{O}", r"\Delta", r"\delta", "D", "d", "E")
_NOT_NUMBERS = (r"\mathbf", r"\mathbb", r"\mathcal", r"\mathscr", r"\mathfrak")
_SYMBOL_DECORATIONS = r"\s*(?:\\left)?\(\s*(?:[a-z]|\\[a-z]+)\s*(?:\\right|\\mid|[)|])"
_BARE_PI = r"(?<![\w)}])(?<![\w)}] )\\pi\s*(?:\\left)?\(\s*\d+\s*(?:\\right)?\)(?![\^(])"


@lru_cache(maxsize=4096)
def hash_to_unit_interval(*seed: object) -> float:
    """A number in [0, 1) that depends on nothing but the seed."""
    return (crc32(repr(seed).encode()) * 0.6180339887498949 % 1 * 9973.0) % 1


def assign_values(keys: Iterable[str], values: Sequence[float]) -> dict[str, Value]:
    """Give each key one of `values`, shifted once they run out. A counter gets only an integer."""
    count = len(values)
    point = {key: values[n % count] + n // count for n, key in enumerate(sorted(keys))}
    return {key: value for key, value in point.items() if type(value) is int or key not in COUNTERS}


def sample_unknown(evaluator: Evaluator, key: str) -> Number:
    """The random value of a name or of an opaque term."""
    if key in evaluator.bound:
        value: Number = evaluator.bound[key]
        return value
    evaluator.free.add(key)
    if key in COUNTERS or get_symbol_family(key) in evaluator.state.integer_families:
        return _sample_integer(key, evaluator.point)
    return _sample_real(key, evaluator.point)


@lru_cache(maxsize=1024)
def _sample_integer(key: str, point: int) -> int:
    first, stride = divmod(int(hash_to_unit_interval(key) * 20), 4)
    return COUNTERS.get(key, 2) + (first + (1 + stride) * point) % 5


@lru_cache(maxsize=4096)
def _sample_real(key: str, point: int) -> float:
    low, high = _RANGES[point % SAMPLE_POINT_COUNT]
    return low + (high - low) * hash_to_unit_interval(key, point)


def sample_function(
    evaluator: Evaluator, name: str, arguments: Sequence[Number], order: int = 0
) -> Number:
    """A smooth, positive function that has no other property, or a derivative of one."""
    position = ",".join([f"{complex(argument):.6g}" for argument in arguments])
    evaluator.free.add(f"{OPAQUE}{name}{order}({position})")
    total: Number = 0 if order else 1.1 + hash_to_unit_interval(name, evaluator.point)
    for rates, shift in _sample_sinusoids(name, evaluator.point, len(arguments)):
        phase = sum(map(mul, rates, arguments)) + (shift + order * math.pi / 2)
        total += 0.5 * rates[0] ** order * cmath.sin(phase)
    result: Number = normalize_value(total)
    return result


@lru_cache(maxsize=256)
def _sample_sinusoids(name: str, point: int, count: int) -> list[tuple[list[float], float]]:
    """The rate of each wave in each argument, and its shift."""
    return [
        (
            [0.3 + hash_to_unit_interval(name, point, wave, at) for at in range(count)],
            6 * hash_to_unit_interval(name, wave),
        )
        for wave in range(2)
    ]


def resolve_binding(evaluator: Evaluator, key: str) -> Value | None:
    """The value of a name that is bound or, in an informed trial, stated."""
    if key in evaluator.bound:
        return evaluator.bound[key]
    binding = evaluator.environment.values.get(key) if evaluator.with_bindings else None
    if binding is None or key in evaluator.resolving:
        return None
    return _resolve(evaluator, key, binding, {})


def _resolve(evaluator: Evaluator, key: str, binding: Binding, values: dict[str, Value]) -> Value:
    evaluator.used[key] = binding
    evaluator.resolving.add(key)
    try:
        return evaluator.evaluate_at(binding.value.expr, values)
    finally:
        evaluator.resolving.discard(key)


def _evaluate_symbol(evaluator: Evaluator, expr: Expr) -> Value:
    name = expr.text
    if name in evaluator.bound:
        return evaluator.bound[name]
    if evaluator.with_bindings and (value := resolve_binding(evaluator, name)) is not None:
        return value
    if name in CONSTANTS and name not in evaluator.environment.values:
        options = evaluator.environment.scope.analyze(infer_constants)[name]
        if (
            evaluator.choose_option(f"`{name}` is a constant", options)
            if options[1:]
            else options[0]
        ):
            return CONSTANTS[name]
    if name.startswith(_NOT_NUMBERS):
        evaluator.mark_inconclusive(f"`{name}` may not be a number")
    return sample_unknown(evaluator, name)


def _evaluate_index(evaluator: Evaluator, expr: Expr) -> Value:
    if (value := resolve_binding(evaluator, expr.key)) is not None:
        return value
    base, *subscripts = expr.args
    if not is_name(base) and base.kind != "words":
        raise UncheckedError("a subscript on an expression is not understood")
    if base.key in (r"\delta", r"\varepsilon", r"\epsilon") and len(subscripts) > 1:
        raise UncheckedError("tensors are not evaluated")
    positions = [_format_subscript_key(evaluator, subscript) for subscript in subscripts]
    key = f"index:({base.key},{','.join(positions)})"
    value = resolve_binding(evaluator, key)
    return sample_unknown(evaluator, key) if value is None else value


def _format_subscript_key(evaluator: Evaluator, subscript: Expr) -> str:
    """`a_{n+1}` and `a_{1+n}` are one term, while the symbol in `v_x` is only a label."""
    if subscript.kind == "symbol" and subscript.text not in evaluator.bound:
        if subscript.text not in COUNTERS or subscript.text in CONSTANTS:
            return subscript.text
    elif subscript.kind in ("words", "number"):
        return subscript.text
    position = evaluator.evaluate_number(subscript)
    return str(position) if type(position) is int else f"{complex(position):.7g}"


def _evaluate_decorated(evaluator: Evaluator, expr: Expr) -> Value:
    if (value := resolve_binding(evaluator, expr.key)) is not None:
        return value
    if expr.kind != "words" and not is_name(expr):
        raise UncheckedError("a mark on an expression is not understood")
    if expr.kind == "words":
        evaluator.mark_inconclusive(f"`{expr.text}` may be an operator or a unit")
    if expr.text in ("vec", "T", r"\top", r"\dagger", "underline"):
        evaluator.mark_inconclusive("vectors and matrices are not plain numbers")
    return sample_unknown(evaluator, expr.key)


def _evaluate_differential(evaluator: Evaluator, expr: Expr) -> Value:
    if expr.key in evaluator.bound:
        return evaluator.bound[expr.key]
    if evaluator.choose_option("`d` is a differential", (True, False)):
        return sample_unknown(evaluator, expr.key)
    return evaluator.evaluate(build_node("mul", Expr("symbol", "d"), *expr.args))


def _evaluate_juxtaposition(evaluator: Evaluator, expr: Expr) -> Value:
    head, factor = expr.args
    brackets = factor
    while brackets.kind != "group" and brackets.args:
        brackets = brackets.args[0]
    if brackets.kind != "group" or not _is_function(evaluator, head, factor, brackets):
        return evaluator.evaluate(_evaluate_as_product(head, factor))
    return evaluator.evaluate(_evaluate_as_application(head, factor, brackets))


@lru_cache(maxsize=256)
def _evaluate_as_product(head: Expr, factor: Expr) -> Expr:
    return build_node("mul", head, factor)


@lru_cache(maxsize=256)
def _evaluate_as_application(head: Expr, factor: Expr, brackets: Expr) -> Expr:
    call = Expr("apply", "", (head, *brackets.args), head.start, brackets.end)
    return replace_node(factor, brackets, call)


def _is_function(evaluator: Evaluator, head: Expr, factor: Expr, brackets: Expr) -> bool:
    """`factor` is the brackets with any power or the like that follows them."""
    name, content = (head.args[0] if head.kind == "pow" else head).key, brackets.args[0]
    if name in _OPERATOR_SYMBOLS:
        evaluator.mark_inconclusive(f"`{name}` may be an operator")
    if name in evaluator.environment.functions:
        return True
    if name in (r"\pi", "i", "e") and factor is brackets and _is_applied(evaluator, name, content):
        return evaluator.choose_option(f"`{name}` is a function", (True, False))
    if name == r"\pi":
        is_bare = content.kind == "number" and evaluator.environment.scope.search_tex(_BARE_PI)
        is_possible = factor is brackets and (is_bare or any(iter_names(content)))
    else:
        is_possible = name != "i" and name not in evaluator.environment.values
    is_power = head.kind == "pow" and head.args[1].key != "neg:-(1)" and not is_name(content)
    if not is_possible or is_power or name in evaluator.bound:
        return False
    is_likely = content.kind != "add" and name != r"\pi"
    if is_likely and (factor is not brackets or content.kind != "symbol"):
        is_likely = name not in _collect_bare_names(*evaluator.state.operands)
    return evaluator.choose_option(f"`{name}` is a function", (is_likely, not is_likely))


def _is_applied(evaluator: Evaluator, constant: str, argument: Expr) -> bool:
    """Nobody brackets the r of πr, so the symbol is a prior, a permutation or a current."""
    if argument.kind != "number":
        return is_name(argument) and constant not in evaluator.bound
    scope = evaluator.environment.scope
    if constant == r"\pi" and Topic.PI_AS_VARIABLE in scope.topics:
        return True
    return scope.search_tex(rf"(?<![a-z\\]){re.escape(constant)}{_SYMBOL_DECORATIONS}")


@lru_cache(maxsize=2)
def _collect_bare_names(*operands: Expr) -> set[str]:
    """The names that stand somewhere with no bracket after them."""
    heads = [part.args[0] for side in operands for part in walk(side) if part.kind == "beside"]
    return {name.key for side in operands for name in iter_names(side) if name not in heads}


def _evaluate_call(evaluator: Evaluator, expr: Expr) -> Value:
    head, *arguments = expr.args
    if head.kind == "pow":
        if head.args[1].key == "neg:-(1)":
            return _evaluate_opaque_term(evaluator, head.key, arguments)
        evaluator.mark_inconclusive("a power on a function may mean that it is repeated")
        return evaluator.evaluate(
            head.with_args(expr.with_args(head.args[0], *arguments), head.args[1])
        )
    binding = evaluator.environment.functions.get(head.key) if evaluator.with_bindings else None
    if (
        binding
        and len(binding.parameters) == len(arguments)
        and head.key not in evaluator.resolving
    ):
        keys = [parameter.key for parameter in binding.parameters]
        values = dict(zip(keys, map(evaluator.evaluate, arguments), strict=True))
        if all(type(value) is int for key, value in values.items() if key in COUNTERS):
            return _resolve(evaluator, head.key, binding, values)
    if head.kind == "prime" and len(arguments) == 1:
        return _evaluate_opaque_term(evaluator, head.args[0].key, arguments, len(head.text))
    if head.kind == "index":
        positions = [_format_subscript_key(evaluator, subscript) for subscript in head.args[1:]]
        return _evaluate_opaque_term(evaluator, f"{head.args[0].key}_{positions}", arguments)
    return _evaluate_opaque_term(evaluator, head.key, arguments)


def _evaluate_unknown_function(evaluator: Evaluator, expr: Expr) -> Value:
    return _evaluate_opaque_term(evaluator, expr.text, expr.args)


def _evaluate_opaque_term(
    evaluator: Evaluator, name: str, arguments: Sequence[Expr], order: int = 0
) -> Value:
    """Events and conditions are part of the function's name, and their sides its arguments."""
    numbers: list[Number] = []
    pending = list(arguments)
    while pending:
        argument = pending.pop(0)
        if argument.kind in ("given", "relation", "tuple"):
            name += f" {argument.kind}{argument.text}{len(argument.args)}"
            pending[:0] = argument.args
        elif argument.kind == "dots":
            name += " dots"
        else:
            numbers.append(evaluator.evaluate_number(argument))
    return sample_function(evaluator, name, numbers or [0], order)


SEMANTICS = (
    Semantics(("symbol",), _evaluate_symbol),
    Semantics(("index",), _evaluate_index),
    Semantics(
        (
            "accent",
            "prime",
            "marked",
            "words",
        ),
        _evaluate_decorated,
    ),
    Semantics(("differential",), _evaluate_differential),
    Semantics(("beside",), _evaluate_juxtaposition),
    Semantics(("apply",), _evaluate_call),
    Semantics(("call",), _evaluate_unknown_function),
)

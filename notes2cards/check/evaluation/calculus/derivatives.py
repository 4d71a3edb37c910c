r"""Derivatives, by differences.

A symbol that the scope differentiates, such as the y of `y'` or `\frac{dy}{dx}`, depends on
the variable, at rates that are unknowns of their own. Any other symbol is held constant.
"""

import math
import re
from collections.abc import Callable
from itertools import groupby

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.calculus.binders import (
    build_product,
    collect_free_keys,
    compute_magnitude,
    contains_symbol,
    has_opaque,
    track_unknowns,
)
from notes2cards.check.evaluation.calculus.extrapolation import extrapolate_richardson
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.symbols import OPAQUE, sample_unknown
from notes2cards.check.evaluation.values import Structure, Value, normalize_value
from notes2cards.check.syntax.expr import (
    Expr,
    UncheckedError,
    build_node,
    collect_node_kinds,
    is_name,
    iter_names,
)

MAX_ORDER = 4
_SYMBOL = r"(\\[A-Za-z]+|[A-Za-z])"
_D = r"(?:d|\\partial|\\\w+\s*\{\s*d\s*\})"
_DIFFERENTIATED = (
    rf"frac\s*\{{\s*{_D}\s*(?:\^\s*\{{?\d\}}?)?\s*\{{?{_SYMBOL}(?:_\w|_\{{\w+\}})?[\s}}]+\{{\s*{_D}"
    rf"|\\d?dot\s*\{{?\s*{_SYMBOL}\}}?_?|{_SYMBOL}(?:_\w)?\s*(?:'|\^\{{?\\prime)|\bd{_SYMBOL}\s*/\s*d"
    rf"|\\partial_\S+\s+{_SYMBOL}"
)
_ORDINARY = re.compile(r"frac\s*\{\s*(?:d|\\mathrm\s*\{d\})")
_KEY = re.compile(r"(?:prime:(?P<primes>'+)|accent:(?P<dots>d?dot))\((?P<base>.*)\)")
_ROOT = re.compile(r"\\?[A-Za-z]+(?=[,)]|$)")


class Dependents:
    """The symbols that a scope differentiates."""

    def __init__(self, scope: Scope) -> None:
        found = list(re.finditer(_DIFFERENTIATED, scope.tex))
        self.symbols = {"".join(each.groups("")) for each in found}
        self.indexed = {"".join(each.groups("")) for each in found if "_" in each[0]}

    def __contains__(self, key: str) -> bool:
        """Where only x is differentiated, `x_0` is a constant."""
        is_labelled = key.startswith("index:") and not re.search(r",[xyzt]\)$", key)
        return _get_root_key(key) in (self.indexed if is_labelled else self.symbols)


def estimate_derivative(
    function: Callable[[float], Value], order: int, scale: float
) -> tuple[Value, float]:
    """A derivative at 0, and its accuracy. Steps shrink until the estimates agree."""
    known: dict[float, Value] = {}

    def difference(step: float) -> Value:
        for position in range(order + 1):
            if (shift := (order / 2 - position) * step) not in known:
                known[shift] = function(shift)
        weights = [(-1) ** position * math.comb(order, position) for position in range(order + 1)]
        terms = [known[(order / 2 - n) * step] * (w / step**order) for n, w in enumerate(weights)]
        return sum(terms[1:], terms[0])

    tolerance = 10.0 ** (order - 8)
    step = scale * (0.004, 0.02, 0.05, 0.08)[order - 1]
    rows = [difference(step)]
    for halvings in range(1, 6):
        rows.append(difference(step / 2**halvings))
        *_, rough, fine = extrapolate_richardson(rows, 4)
        size = compute_magnitude(fine[-1])
        noise = (
            4e-15
            * max(map(compute_magnitude, known.values()))
            * (2 ** (halvings + 1) / step) ** order
        )
        if not size or size <= 100 * noise <= 1e-4:
            return fine[-1] * 0, max(tolerance, size)
        if compute_magnitude(fine[-1] - rough[-1]) <= tolerance * size > noise:
            return fine[-1], 5 * tolerance
    raise UncheckedError("a derivative does not converge numerically")


def _evaluate_derivative(evaluator: Evaluator, expr: Expr) -> Value:
    body, *variables = expr.args
    if count := _get_step_scale(evaluator, body):
        narrow = expr.with_args(build_product(body.args[:count]), *variables)
        return evaluator.evaluate(body.with_args(narrow, *body.args[count:]))
    variable, run = next(groupby(variables, key=lambda name: name.key))
    order = len(list(run))
    if len(variables) > MAX_ORDER:
        raise UncheckedError("a derivative of so high an order is not evaluated")
    if order < len(variables):
        body = expr.with_args(body, *variables[order:])
    if variable.startswith((r"\mathbf", "accent:vec")):
        raise UncheckedError("a derivative with respect to a vector is not evaluated")
    position = evaluator.evaluate_number(variables[0])
    with track_unknowns(evaluator) as encountered:
        evaluator.evaluate_at(body, {variable: position})
    definition = evaluator.environment.values.get(variable) if evaluator.with_bindings else None
    if definition and any(name.key in encountered for name in iter_names(definition.value.expr)):
        evaluator.mark_inconclusive("the variable is itself a function of another")
    value = evaluator.environment.values.get(body.key) if evaluator.with_bindings else None
    if value and not collect_free_keys(value.value.expr):
        evaluator.mark_inconclusive("a value at one point does not determine a derivative")
    encountered |= {name.key for name in iter_names(body) if name.key in evaluator.bound}
    if is_name(body.unwrapped) and body.key in encountered and body.key != variable:
        return sample_unknown(
            evaluator, _evaluate_derived(evaluator, body.key, variable, expr.text, order)
        )
    rates = {
        key: [
            sample_unknown(evaluator, _evaluate_derived(evaluator, key, variable, expr.text, n))
            for n in range(order + 1)
        ]
        for key in _find_dependents(evaluator, body, variable, encountered)
    }

    def evaluate_shifted(shift: float) -> Value:
        values: dict[str, Value] = {variable: position + shift}
        for key, series in rates.items():
            values[key] = sum(rate * shift**n / math.factorial(n) for n, rate in enumerate(series))

        value = evaluator.evaluate_at(body, values)
        if isinstance(value, Structure) and not isinstance(value, Matrix):
            raise UncheckedError("expected a number")
        return value

    return _measure_derivative(evaluator, evaluate_shifted, order, position)


def _get_step_scale(evaluator: Evaluator, body: Expr) -> int:
    r"""How many factors `\frac{d}{dx}(u) v` differentiates, if not all."""
    if body.kind != "mul" or len(body.args) < 2:
        return 0
    if body.args[0].kind != "group" and not body.text and body.args[-1].kind != "derivative":
        return 0
    return evaluator.choose_option(f"the reach of a derivative {body.start}", range(len(body.args)))


def _measure_derivative(
    evaluator: Evaluator, evaluate_shifted: Callable[[float], Value], order: int, position: Value
) -> Value:
    with track_unknowns(evaluator, keep=False):
        value, accuracy = estimate_derivative(
            evaluate_shifted, order, min(1.0, float(abs(position))) or 1.0
        )
    evaluator.widen_tolerance(accuracy)
    return normalize_value(value)


def _find_dependents(
    evaluator: Evaluator, body: Expr, variable: str, encountered: set[str]
) -> list[str]:
    dependents = evaluator.environment.scope.analyze(Dependents)
    others = [
        key
        for key in encountered
        if key[0] != OPAQUE and _get_root_key(key) != _get_root_key(variable)
    ]
    moving = sorted(key for key in others if key in dependents)
    is_idle = not moving and not contains_symbol(body, variable) and not has_opaque(encountered)
    if encountered and is_idle and (not evaluator.used or is_name(body)):
        evaluator.mark_inconclusive("a symbol may depend on the variable")
    return evaluator.choose_option("other letters vary too", (moving, [])) if moving else []


def _get_root_key(key: str) -> str:
    """The y of `y_1'`."""
    return "".join(_ROOT.findall(key)[:1])


def _evaluate_derived(evaluator: Evaluator, key: str, variable: str, sign: str, order: int) -> str:
    r"""The key of `y''`, `\ddot y` or `u_{xx}`, so that each notation meets the others."""
    if not order:
        return key
    chain = evaluator.environment.chain
    if sign != "d" and not (chain and _ORDINARY.search(chain.formula.tex.text)):
        base, *positions = key[7:-1].split(",") if key.startswith("index:(") else [key]
        return f"index:({base},{','.join(sorted(positions + [variable] * order))})"
    if parts := _KEY.fullmatch(key):
        key = parts["base"]
        order += len(parts["primes"] or parts["dots"][:-2])
    if variable == "t" and order < 3 and evaluator.environment.scope.search_tex(r"\\d?dot(?!s)"):
        return f"accent:{'d' * order}ot({key})"
    evaluator.prime_variable = evaluator.prime_variable or variable
    if evaluator.prime_variable == variable:
        return "prime:" + "'" * order + f"({key})"
    evaluator.mark_inconclusive("the variables may depend on each other")
    return f"rate:({key},{variable},{order})"


def _evaluate_primed_bracket(evaluator: Evaluator, expr: Expr) -> Value | None:
    (body,) = expr.args
    if is_name(body) or "matrix" in collect_node_kinds(body) or body.unwrapped.kind == "tuple":
        return None
    keys = [name.key for name in iter_names(body)]
    variable = next((key for key in ("x", "t", "z", r"\theta") if key in keys), "x")
    symbols = evaluator.environment.scope.analyze(Dependents).symbols
    are_functions = all(key in symbols and key.islower() for key in keys if key != "e")
    if variable in symbols or (variable not in keys and not are_functions):
        evaluator.mark_inconclusive("it is not clear what a prime means here")
    return evaluator.evaluate(
        build_node("derivative", body, *[Expr("symbol", variable)] * len(expr.text), text="d")
    )


SEMANTICS = (
    Semantics(("derivative",), _evaluate_derivative),
    Semantics(("prime",), _evaluate_primed_bracket),
)

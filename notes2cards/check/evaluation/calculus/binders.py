"""What the operators that bind a variable share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.symbols import OPAQUE
from notes2cards.check.evaluation.values import Structure, Value
from notes2cards.check.syntax.expr import MISSING, Expr, UncheckedError, build_node, is_name, walk

Function = Callable[[float], complex]

FORMAL = "it runs over terms or a range that are not known"
"""The doubt about a sum or an integral that is only known to be linear in its body."""


NOT_CONVERGED = "the numerical estimate does not converge"


def build_function(evaluator: Evaluator, body: Expr, variable: Expr) -> Function:
    """The body as a function of the variable, in floating point."""
    if not is_name(variable):
        raise UncheckedError("the variable is not clear")
    key, differential = variable.key, f"differential:({variable.key})"

    def function(position: float) -> complex:
        value = evaluator.evaluate_at(body, {key: position, differential: 1})
        if isinstance(value, Structure):
            raise UncheckedError("expected a number")
        return value if type(value) is complex else float(value)

    return function


@contextmanager
def track_unknowns(evaluator: Evaluator, *, keep: bool = True) -> Iterator[set[str]]:
    """The unknowns that are met inside the block. Unless kept, they are forgotten after it."""
    outer = evaluator.free
    encountered = evaluator.free = set()
    try:
        yield encountered
    finally:
        evaluator.free = outer
        if keep:
            outer |= encountered


def compute_magnitude(value: Value) -> float:
    entries: Sequence[Value] = value.entries if isinstance(value, Structure) else [value]
    return float(max(map(abs, entries)))


def has_opaque(keys: set[str] | frozenset[str]) -> bool:
    return any(key[0] == OPAQUE for key in keys)


def contains_symbol(expr: Expr, key: str) -> bool:
    """Whether a name occurs, if only as a subscript, other than as the index of an inner sum."""
    if expr.kind in ("sum", "product") and expr.args[1].key in (key, MISSING.key):
        return any(contains_symbol(limit, key) for limit in expr.args[2:])
    return expr.key == key or any(contains_symbol(arg, key) for arg in expr.args)


def has_number_over(size: int, expr: Expr) -> bool:
    """Or a power of ten. Such a number sets a scale that sampling may not reach."""
    return any(
        (part.kind == "pow" and part.args[0].key == "10" and part.args[1].kind == "number")
        or (part.kind == "number" and float(part.text.replace(",", "")) > size)
        for part in walk(expr)
    )


def build_derivative(expr: Expr, variable: Expr) -> Expr:
    """It stands where the expression does in the text."""
    bracketed = build_node("group", expr, text="()")
    return Expr("derivative", "d", (bracketed, variable), expr.start, expr.end)


def build_product(factors: Sequence[Expr]) -> Expr:
    return build_node("mul", *factors) if len(factors) > 1 else factors[0]


def collect_free_keys(expr: Expr) -> frozenset[str]:
    """The keys of the names that no integral, sum or limit binds."""
    if is_name(expr):
        return frozenset({expr.key} - {"e", "i", r"\pi"})
    symbols = frozenset[str]().union(*map(collect_free_keys, expr.args))
    is_binder = expr.kind in ("integral", "sum", "product", "limit")
    return symbols - {expr.args[1].key} if is_binder else symbols


def mark_if_variable_unused(
    evaluator: Evaluator, body: Expr, variable: Expr, encountered: set[str]
) -> None:
    r"""The `v` of `\int v dt` is hardly a constant."""
    if encountered and not any(part.key == variable.key for part in walk(body)):
        evaluator.mark_inconclusive("a symbol may depend on the variable")

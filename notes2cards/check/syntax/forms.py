"""A normal form under which trivially equal expressions are identical."""

from collections.abc import Hashable

from notes2cards.check.syntax.expr import Expr


def have_same_form(lhs: Expr, rhs: Expr) -> bool:
    """Return whether they differ only in brackets, in ones, and in the order of operands."""
    return _normalize(lhs) == _normalize(rhs)


def _normalize(expr: Expr) -> Hashable:
    expr = expr.unwrapped
    if expr.kind in ("pow", "div") and expr.args[1].key == "1":
        return _normalize(expr.args[0])
    if expr.kind not in ("add", "mul", "beside"):
        return (expr.kind, expr.text if expr.kind != "div" else "", *map(_normalize, expr.args))
    kinds = ("add",) if expr.kind == "add" else ("mul", "beside")
    pending, operands = list(expr.args), []
    while pending:
        operand = pending.pop().unwrapped
        if operand.kind in kinds:
            pending += operand.args
        elif operand.key != "1" or expr.kind == "add":
            operands.append(_normalize(operand))
    return operands[0] if len(operands) == 1 else (kinds, *sorted(operands, key=repr))

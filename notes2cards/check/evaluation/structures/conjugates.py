"""A bar or a star as the complex conjugate, where a symbol under it has a complex value."""

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import Expr, walk


def match_conjugate(expr: Expr) -> Expr | None:
    r"""Return the operand of `\bar z` or `z^*`; for `\bar z_1`, it is `z_1`."""
    if expr.kind == "index":
        base = match_conjugate(expr.args[0])
        return base and expr.with_args(base, *expr.args[1:])
    return expr.args[0] if (expr.kind, expr.text) in (("accent", "bar"), ("marked", "*")) else None


def _evaluate_conjugate(evaluator: Evaluator, expr: Expr) -> Value | None:
    operand, bound = match_conjugate(expr), evaluator.bound
    if not operand or expr.key in bound:
        return None
    if not any(type(bound.get(node.key)) is complex for node in walk(operand)):
        return None
    return evaluator.evaluate_number(operand).conjugate()


SEMANTICS = (Semantics(("accent", "marked", "index"), _evaluate_conjugate, match_conjugate),)

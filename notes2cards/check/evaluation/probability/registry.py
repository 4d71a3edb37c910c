"""The operators of this package."""

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.probability.terms import is_term
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import Expr


def _evaluate_term(evaluator: Evaluator, expr: Expr) -> Value:
    # Late, because most notes have no probability in them.
    from notes2cards.check.evaluation.probability.operators import evaluate_term

    return evaluate_term(evaluator, expr)


def _get_bound_value(evaluator: Evaluator, expr: Expr) -> Value | None:
    """Inside an operator, `θ | x` and a distribution node are variables with a value."""
    return evaluator.bound.get(expr.key)


SEMANTICS = (
    Semantics(("apply",), _evaluate_term, is_term),
    Semantics(("apply",), _get_bound_value, is_term),
    Semantics(("given",), _get_bound_value),
)

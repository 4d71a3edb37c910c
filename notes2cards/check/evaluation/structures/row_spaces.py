"""The row space of a matrix."""

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.linear.matrix import Matrix, dot
from notes2cards.check.evaluation.values import Value
from notes2cards.check.syntax.expr import Expr, UncheckedError

ROW_COMBINATION = "row combination"
"""The name of a synthetic call with the arguments `matrix` and `row`."""


def _evaluate_combination(evaluator: Evaluator, expr: Expr) -> Value:
    """Return the vector in the row space of `matrix` that equals `row` in the pivot columns."""
    matrix, row = map(evaluator.evaluate, expr.args)
    if type(matrix) is not Matrix or type(row) is not Matrix:
        raise UncheckedError("an operand is not a matrix")
    reduced, rank, _ = matrix.reduced()
    basis = reduced.rows[:rank]
    weights = [row.entries[next(n for n, v in enumerate(each) if abs(v) > 0.5)] for each in basis]
    return Matrix.vector(dot(weights, [each[n] for each in basis]) for n in range(matrix.width))


SEMANTICS = (
    Semantics(("call",), _evaluate_combination, lambda expr: expr.text == ROW_COMBINATION),
)

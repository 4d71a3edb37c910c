"""Eigenvalues, images of vectors, and slopes."""

from notes2cards.check.evaluation.evaluator import Evaluator
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.values import Value, divide, is_exact, rationalize
from notes2cards.check.syntax.expr import Expr, UncheckedError

_EIGENVALUE_PRECISION = 60
"""In decimal digits. An eigenvalue of multiplicity m keeps only 1/m of them."""


def _evaluate_matrix(evaluator: Evaluator, expr: Expr) -> Matrix:
    value = evaluator.evaluate(expr)
    if not isinstance(value, Matrix):
        raise UncheckedError("an operand is not a matrix or a vector")
    return value


def _compute_shifted_determinant(matrix: Matrix, shift: Value) -> Value:
    return (shift * Matrix.identity(matrix.height) - matrix).determinant()


def compute_characteristic_polynomial(evaluator: Evaluator, matrix: Expr, variable: Expr) -> Value:
    array = _evaluate_matrix(evaluator, matrix)
    sign = evaluator.choose_option("the order of the subtraction", (1, (-1) ** array.height))
    return sign * _compute_shifted_determinant(array, evaluator.evaluate_number(variable))


def compute_nearest_eigenvalue(evaluator: Evaluator, matrix: Expr, target: Expr) -> Value:
    array, value = _evaluate_matrix(evaluator, matrix), evaluator.evaluate_number(target)
    if not _compute_shifted_determinant(array, value):
        return value
    import mpmath

    evaluator.consume_steps(50 * array.height**3)
    evaluator.widen_tolerance(1e-6)
    rows = [[e if is_exact(e) else complex(e) for e in row] for row in array.rows]
    with mpmath.workdps(_EIGENVALUE_PRECISION):
        try:
            eigenvalues = [complex(each) for each in mpmath.eig(mpmath.matrix(rows), right=False)]
        except RuntimeError:
            raise UncheckedError("the eigenvalue iteration does not converge") from None
    return rationalize(min(eigenvalues, key=lambda each: abs(each - value)))


def compute_image(evaluator: Evaluator, matrix: Expr, vector: Expr) -> Value:
    """A matrix whose rows sum to 1 may act on row vectors."""
    array, column = _evaluate_matrix(evaluator, matrix), _evaluate_matrix(evaluator, vector)
    if array.is_square and all(abs(sum(row) - 1) < 0.025 for row in array.rows):
        array = evaluator.choose_option("the matrix acts on rows", (array.transposed(), array))
    return array * column


def compute_matching_multiple(evaluator: Evaluator, vector: Expr, target: Expr) -> Value:
    """Return the multiple of `vector` that agrees with `target` in the largest entry."""
    source, goal = (_evaluate_matrix(evaluator, each).entries for each in (vector, target))
    index = max(range(len(source)), key=lambda each: abs(source[each]))
    return divide(goal[index], source[index]) * Matrix.vector(source)


def compute_slope(evaluator: Evaluator, displacement: Expr) -> Value:
    entries = _evaluate_matrix(evaluator, displacement).entries
    if len(entries) != 2:
        raise UncheckedError("a slope needs points in the plane")
    return divide(entries[1], entries[0])

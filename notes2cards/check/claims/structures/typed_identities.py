"""Identities in vectors, matrices or complex numbers, tested at points of those types."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from notes2cards.check.binding.environment import Environment
from notes2cards.check.claims.claim import (
    Claim,
    ClaimKind,
    Operator,
    Presentation,
    build_relation_claim,
)
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.cues import Topic
from notes2cards.check.evaluation.calculus.binders import collect_free_keys
from notes2cards.check.evaluation.comparison import compare_expressions
from notes2cards.check.evaluation.linear.matrix import Matrix
from notes2cards.check.evaluation.linear.operations import TRANSPOSES
from notes2cards.check.evaluation.solving import Point
from notes2cards.check.evaluation.structures.conjugates import match_conjugate
from notes2cards.check.evaluation.symbols import hash_to_unit_interval
from notes2cards.check.syntax.chains import Relation
from notes2cards.check.syntax.expr import Expr, collect_node_kinds, is_name, iter_names, walk

DIMENSION = 3
_ARRAY_NOTATION = re.compile(
    r"\\(?:mathbf|boldsymbol|bm|vec|underline|langle|lVert|Vert|top|\||det)"
    r"|\^\W*(?:math\w+\W*)?T|\)\^\{-1|tr\b"
)
_CONJUGATE_NOTATION = re.compile(r"\\bar|\\overline|\^\{?\*")
_VECTOR_FONT = re.compile("mathbf|:vec|:underline")
_CAPITAL = re.compile(r"(?:index:\()?(?:\\mathbf\{)?\\?[A-Z]")
_ALGEBRAIC_KINDS = {
    "number", "symbol", "index", "accent", "marked", "words", "add", "neg", "mul", "div", "pow",
    "group", "beside", "abs", "norm", "tuple", "call",
}  # fmt: skip
_IDENTITY_MATRICES = frozenset({"I", r"\mathbf{I}", "index:(I,n)"})


def _build_claim(
    operator: Operator, relation: Relation, environment: Environment, points: Sequence[Point]
) -> Claim:
    """All but the first two `points` are special cases, which the text may have assumed."""
    claim = build_relation_claim(ClaimKind.IDENTITY, operator, relation, environment)
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    results = (compare_expressions(lhs, "=", rhs, environment, bound=each) for each in points)
    is_special = next(results).holds is False and any(r.holds and r.lhs != 0 for r in results)
    is_step = claim.presentation is not Presentation.STANDALONE
    return replace(
        claim,
        lhs=claim.lhs.with_expr(lhs, "{}"),
        rhs=claim.rhs.with_expr(rhs, "{}"),
        modality=Modality.QUESTIONED if is_special else claim.modality,
        presentation=Presentation.CHAINED if is_step else Presentation.STANDALONE,
        points=tuple(points[:2]),
    )


def _collect_keys(expr: Expr) -> set[str]:
    """`A^T` and the conjugate of `A` count as `A`."""
    names = [n.args[0] if n.kind == "marked" else match_conjugate(n) or n for n in iter_names(expr)]
    return {key for name in names for key in collect_free_keys(name)}


def extract_conjugate_identities(relation: Relation, environment: Environment) -> Iterator[Claim]:
    if relation.symbol != "=" or not environment.has_topic(Topic.COMPLEX_NUMBERS):
        return
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if is_name(lhs) or not _CONJUGATE_NOTATION.search(relation.lhs.formula.tex.text):
        return
    operands = [operand for n in (*walk(lhs), *walk(rhs)) if (operand := match_conjugate(n))]
    conjugated = {key for each in operands for key in _collect_keys(each)}
    keys = _collect_keys(lhs)
    if not conjugated or keys != _collect_keys(rhs) or any(map(_CAPITAL.match, conjugated)):
        return
    points = [
        {
            key: z * (n + 1) + n * z.real if key in conjugated else n + 3
            for n, key in enumerate(sorted(keys))
        }
        for z in (3 + 4j, 2 - 5j, 3 + 0j, 2j)
    ]
    yield _build_claim(Operator.CONJUGATE, relation, environment, points)


def extract_array_identities(relation: Relation, environment: Environment) -> Iterator[Claim]:
    if relation.symbol != "=":
        return
    lhs, rhs = relation.lhs.expr, relation.rhs.expr
    if is_name(lhs) or is_name(rhs):
        return
    if not _ARRAY_NOTATION.search(relation.lhs.get_tex() + relation.rhs.get_tex()):
        return
    lhs_keys, rhs_keys = _collect_keys(lhs), _collect_keys(rhs)
    is_algebraic = collect_node_kinds(lhs) | collect_node_kinds(rhs) <= _ALGEBRAIC_KINDS
    if not is_algebraic or not lhs_keys ^ rhs_keys <= _IDENTITY_MATRICES:
        return
    vectors, matrices = _infer_types(lhs, rhs)
    if not vectors and not (matrices and environment.has_topic(Topic.MATRICES)):
        return
    keys, nodes = sorted(lhs_keys | rhs_keys), [*walk(lhs), *walk(rhs)]
    points = [{key: _sample_value(key, seed, vectors, matrices) for key in keys} for seed in (0, 1)]
    has_product = any(n.text in (r"\cdot", r"\langle\rangle") or _is_transpose(n) for n in nodes)
    special_points = _iter_special_points(points[0], may_be_orthogonal=not has_product)
    claim = _build_claim(Operator.VECTOR, relation, environment, [*points, *special_points])
    # In `T(u + v)`, a symbol of no known type may be a map.
    has_map = any(n.kind == "beside" and type(points[0].get(n.args[0].key)) is int for n in nodes)
    if has_map or environment.has_topic(Topic.NONSTANDARD_PRODUCT):
        claim = replace(claim, modality=Modality.QUESTIONED)
    if _is_order_kept(lhs, rhs) and not environment.has_topic(Topic.COMMUTATIVITY):
        claim = replace(claim, kind=ClaimKind.EVALUATION, is_definitive=True)
    yield claim
    if matrices and vectors and claim.modality is Modality.ASSERTED:
        # The matrix of a quadratic form is symmetric.
        yield replace(claim, points=tuple(next(_iter_special_points(each)) for each in points))


def _is_transpose(expr: Expr) -> bool:
    mark = expr.text if expr.kind == "marked" else expr.args[1].key if expr.kind == "pow" else ""
    return mark in TRANSPOSES and mark != "t"


def _infer_types(lhs: Expr, rhs: Expr) -> tuple[set[str], set[str]]:
    """Return the keys of the vectors and of the matrices, from their fonts and their operators."""
    nodes, keys = [*walk(lhs), *walk(rhs)], _collect_keys(lhs) | _collect_keys(rhs)
    capitals = set(filter(_CAPITAL.match, keys))
    vectors = set(filter(_VECTOR_FONT.search, keys))
    for node in nodes:
        if node.kind == "norm" or node.text == r"\langle\rangle":
            vectors.update(*map(_collect_last_factors, node.args))
        elif _is_transpose(node):
            vectors |= _collect_last_factors(node.args[0]) - capitals
    has_matrix_operator = any(_is_transpose(n) or n.text in ("det", "tr", "Tr") for n in nodes)
    matrices = capitals if has_matrix_operator else capitals - vectors
    return vectors - matrices, matrices


def _collect_last_factors(expr: Expr) -> set[str]:
    expr = expr.unwrapped
    if expr.kind == "add":
        return set[str]().union(*map(_collect_last_factors, expr.args))
    if expr.kind in ("mul", "neg", "beside", "div"):
        return _collect_last_factors(expr.args[0 if expr.kind == "div" else -1])
    return {expr.key} if is_name(expr) else set()


def _sample_value(key: str, seed: int, vectors: set[str], matrices: set[str]) -> Matrix | int:
    if key in matrices and key in _IDENTITY_MATRICES:
        return Matrix.identity(DIMENSION)
    rows = [
        [2 + int(9 * hash_to_unit_interval(key, seed, row, column)) for column in range(DIMENSION)]
        for row in range(DIMENSION)
    ]
    if key in vectors:
        return Matrix(row[:1] for row in rows)
    return Matrix(rows) if key in matrices else rows[0][0]


def _build_projection(matrix: Matrix) -> Matrix:
    column = Matrix(row[:1] for row in matrix.rows)
    projection: Matrix = column * column.transposed() / (column.transposed() * column)
    return projection


def _build_reflection(matrix: Matrix) -> Matrix:
    return Matrix.identity(DIMENSION) - 2 * _build_projection(matrix)


def _iter_special_points(point: Point, *, may_be_orthogonal: bool = False) -> Iterator[Point]:
    """Matrices become symmetric, skew, orthogonal or idempotent; vectors unit or orthogonal."""
    arrays = {k: v for k, v in point.items() if type(v) is Matrix and k not in _IDENTITY_MATRICES}
    transforms: tuple[Callable[[Matrix], Matrix], ...] = (
        lambda matrix: matrix + matrix.transposed(),
        lambda matrix: matrix - matrix.transposed(),
        _build_reflection,
        _build_projection,
    )
    for transform in transforms:
        yield {**point, **{k: transform(v) for k, v in arrays.items() if v.is_square}}
    axes = [Matrix([entry] for entry in row) for row in Matrix.identity(DIMENSION).rows]
    vectors = {key: value for key, value in arrays.items() if value.is_vector}
    yield {**point, **{key: _build_reflection(value) * axes[0] for key, value in vectors.items()}}
    if may_be_orthogonal:
        yield {**point, **{key: (n + 2) * axes[n % DIMENSION] for n, key in enumerate(vectors)}}


def _is_order_kept(lhs: Expr, rhs: Expr) -> bool:
    """True for `(AB)^T = A^T B^T`, and likewise for an inverse."""
    is_reversing = _is_transpose(lhs) or (lhs.kind == "pow" and lhs.args[1].key == "neg:-(1)")
    if not is_reversing or rhs.kind != "mul" or lhs.args[0].unwrapped.kind != "mul":
        return False
    factors = lhs.args[0].unwrapped.args
    expected = [lhs.with_args(factor, *lhs.args[1:]).key for factor in factors]
    return expected == [arg.key for arg in rhs.args]

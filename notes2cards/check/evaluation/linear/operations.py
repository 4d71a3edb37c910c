"""What matrices, lists, unit vectors and the operations on them evaluate to."""

import re
from functools import cached_property

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.linear.matrix import MAX_SIZE, Matrix, cross, dot
from notes2cards.check.evaluation.symbols import resolve_binding
from notes2cards.check.evaluation.values import Structure, Value, normalize_value
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.expr import (
    Expr,
    UncheckedError,
    collect_node_kinds,
    is_name,
    iter_names,
    walk,
)

_HAS_MATRIX = re.compile(r"\\begin\s*\{(?:\w*matrix|array)")
_UNIT = re.compile(
    r"(?:\\mathbf|\\boldsymbol|\\hat|\\vec)\s*\{?\s*(?:\\mathbf\s*\{?)?\\?([ijk])(?:math)?\b"
)
_NON_CARTESIAN_POINTS = r"y\^\{?2\}?\s*=[^$]*x\^\{?3|\(\s*r\s*,\s*\\theta"
"""An elliptic curve, whose points have their own addition, or polar coordinates."""
_AXES = {
    spelling.format(symbol): axis
    for axis, symbol in enumerate("ijk")
    for spelling in (
        r"\mathbf{{{}}}",
        "accent:hat({})",
        "accent:vec({})",
        r"accent:hat(\mathbf{{{}}})",
    )
}
_IDENTITIES = frozenset(
    {"I", r"\mathbf{I}", r"\mathbb{I}", r"\mathbb{1}", "words:Id()", "words:id()"}
)
TRANSPOSES = ("T", r"\top", "t", "words:T()", "words:t()")


class LinearNotation:
    """What the formulas and topics of a scope show about matrices and vectors."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.has_matrix = bool(_HAS_MATRIX.search(scope.tex))
        self.has_axes = (
            len(set(_UNIT.findall(scope.tex))) > 1 and Topic.NONSTANDARD_PRODUCT not in scope.topics
        )
        self.has_vectors = self.has_matrix or self.has_axes or "," in scope.tex

    @cached_property
    def lists_are_vectors(self) -> bool:
        scope = self.scope
        if scope.search_tex(_NON_CARTESIAN_POINTS):
            return False
        if (Topic.VECTORS in scope.topics or r"\nabla" in scope.tex) and not scope.moduli:
            return True
        return scope.topics.isdisjoint((Topic.ALGEBRA, Topic.NON_CARTESIAN))

    @cached_property
    def square_matrices(self) -> list[tuple[int, Expr]]:
        """Every explicit square matrix, with the index of its chain."""
        return [
            (chain.index, node)
            for chain in self.scope.chains
            for operand in chain.operands
            if r"\begin" in operand.formula.tex.text
            for node in walk(operand.expr)
            if node.kind == "matrix" and len(node.args) == len(node.args[0].args) > 1
        ]

    def get_identity_size(self, chain: RelationChain | None) -> int | None:
        """Return the size of the latest square matrix at or before `chain`."""
        earlier = [
            node for index, node in self.square_matrices if not chain or index <= chain.index
        ]
        return min(len(earlier[-1].args), MAX_SIZE) if earlier else None


def _evaluate_matrix(evaluator: Evaluator, expr: Expr) -> Value:
    height, width = len(expr.args), len(expr.args[0].args)
    if max(height, width) > MAX_SIZE or any(len(row.args) != width for row in expr.args):
        raise UncheckedError("a matrix is too large, or its rows differ in length")
    evaluator.consume_steps(height * width * width // 2)
    rows = [[evaluator.evaluate(entry) for entry in row.args] for row in expr.args]
    if evaluator.free and any(_is_block(entry) for row in expr.args for entry in row.args):
        evaluator.mark_inconclusive("the entries may be blocks")
    if expr.text == "vmatrix" and height == width == 3 and isinstance(rows[0][0], Matrix):
        return _expand_by_first_row(rows)
    if any(isinstance(entry, Structure) for row in rows for entry in row):
        raise UncheckedError("a matrix of blocks is not evaluated")
    matrix = Matrix(rows)
    if expr.text == "pmatrix" and height == 2 and _is_permutation(*rows):
        raise UncheckedError("the brackets may hold a permutation")
    if expr.text == "vmatrix":
        return abs(matrix) if height > 1 else rows[0][0]
    return matrix if height * width > 1 else rows[0][0]


def _expand_by_first_row(rows: list[list[Value]]) -> Value:
    """The determinant that stands for a cross product."""
    vectors, numbers = rows[0], rows[1] + rows[2]
    if any(isinstance(n, Structure) for n in numbers) or any(
        type(v) is not Matrix for v in vectors
    ):
        raise UncheckedError("the operand types are incompatible")
    return dot(cross(rows[1], rows[2]).entries, vectors)


def _is_block(entry: Expr) -> bool:
    return any(is_array(name.key) for name in iter_names(entry))


def is_array(key: str) -> bool:
    """Whether an unknown is spelt as matrices and vectors are."""
    return bool(re.search(r"\\mathbf|:vec|:underline|marked:|(?<![\w\\])[A-Z]\b", key))


def _is_permutation(top: list[Value], bottom: list[Value]) -> bool:
    return len(top) > 2 and set(top) == set(bottom) == set(range(1, len(top) + 1))


def _evaluate_list(evaluator: Evaluator, expr: Expr) -> Value | None:
    if expr.text not in ("()", "[]", r"\langle\rangle") or not 1 < len(expr.args) <= MAX_SIZE:
        return None
    values = [evaluator.evaluate(item) for item in expr.args]
    if len(values) == 2 and expr.text == r"\langle\rangle" and _are_alike(values):
        if evaluator.environment.has_topic(Topic.NONSTANDARD_NORM):
            evaluator.mark_inconclusive("the inner product may not be the usual one")
        return _evaluate_inner_product(evaluator, *values)
    if any(isinstance(value, Structure) for value in values):
        return None
    if len(values) == 2 and expr.text == r"\langle\rangle" and any(map(_may_be_vector, expr.args)):
        evaluator.mark_inconclusive("the brackets may be an inner product")
    linear = evaluator.environment.scope.analyze(LinearNotation)
    if not linear.lists_are_vectors or (
        expr.text == "[]" and len(values) == 2 and not linear.has_matrix
    ):
        evaluator.mark_inconclusive("a list may not be a vector")
    return Matrix.vector(values)


def _may_be_vector(item: Expr) -> bool:
    return is_name(item) or not collect_node_kinds(item).isdisjoint(("index", "sum"))


def _are_alike(values: list[Value]) -> bool:
    return all(type(v) is Matrix and v.is_vector and v.shape == values[0].shape for v in values)


def _evaluate_inner_product(evaluator: Evaluator, one: Matrix, other: Matrix) -> Value:
    if any(type(entry) is complex for entry in one.entries + other.entries):
        pairs = (one.conjugate(), other), (one, other.conjugate()), (one, other)
        one, other = evaluator.choose_option("which factor is conjugated", pairs)
    return dot(one.entries, other.entries)


def _find_constant(expr: Expr) -> str:
    key = expr.args[0].key if expr.kind == "index" else expr.key
    return key if key in _AXES or key in _IDENTITIES else ""


def _evaluate_constant(evaluator: Evaluator, expr: Expr) -> Value | None:
    key, environment = _find_constant(expr), evaluator.environment
    if expr.key in environment.values or expr.key in evaluator.bound:
        return None
    linear = environment.scope.analyze(LinearNotation)
    if key in _AXES:
        is_axis = linear.has_axes and expr.kind != "index"
        return Matrix.vector(int(axis == _AXES[key]) for axis in range(3)) if is_axis else None
    size = linear.get_identity_size(environment.chain) if linear.has_matrix else None
    if size and (expr.kind != "index" or expr.args[1].key in ("n", str(size))):
        return Matrix.identity(size)
    return None


def _has_bound_array(evaluator: Evaluator) -> bool:
    return Matrix in map(type, evaluator.bound.values())


def _may_have_arrays(evaluator: Evaluator) -> bool:
    notation = evaluator.environment.scope.analyze(LinearNotation)
    return notation.has_vectors or _has_bound_array(evaluator)


def _multiply_vectors(evaluator: Evaluator, expr: Expr) -> Value | None:
    if not _may_have_arrays(evaluator):
        return None
    values = [evaluator.evaluate(factor) for factor in expr.args]
    vectors = [value for value in values if isinstance(value, Matrix)]
    if len(vectors) == 2 and _are_alike(vectors) and vectors[0].width >= vectors[1].width:
        one, other = vectors
        values = [value for value in values if not isinstance(value, Matrix)]
        if expr.text == r"\cdot" or one.width > other.width:
            values.append(_evaluate_inner_product(evaluator, one, other))
        elif one.shape == (3,):
            values.append(cross(one.entries, other.entries))
        else:
            raise UncheckedError("a cross product needs three dimensions")
    try:
        product = values[0]
        for value in values[1:]:
            product = normalize_value(product * value)
    except TypeError:
        raise UncheckedError("the operand types are incompatible") from None
    return product


def _evaluate_mark(expr: Expr) -> str:
    return expr.text if expr.kind == "marked" else expr.args[1].key


def _evaluate_transpose(evaluator: Evaluator, expr: Expr) -> Value | None:
    if not _may_have_arrays(evaluator):
        return None
    base, mark = expr.args[0], _evaluate_mark(expr)
    if is_name(base):
        matrix = resolve_binding(evaluator, base.key)
    elif (
        expr.kind == "marked"
        or collect_node_kinds(base) & {"matrix", "tuple"}
        or _has_bound_array(evaluator)
    ):
        matrix = evaluator.evaluate(base)
    else:
        return None
    if not isinstance(matrix, Matrix):
        return None
    if mark == "*":
        evaluator.mark_inconclusive("a star may mean a conjugate, an adjoint or an adjugate")
    if matrix.turns:
        return matrix if base.unwrapped.kind == "tuple" else Matrix([matrix.entries])
    return matrix.transposed() if mark in TRANSPOSES else matrix.transposed().conjugate()


def _evaluate_norm(evaluator: Evaluator, expr: Expr) -> Value | None:
    norm, order = (expr, "2") if expr.kind == "norm" else (expr.args[0], expr.args[1].key)
    vector = evaluator.evaluate(norm.args[0])
    if not isinstance(vector, Matrix) or not (vector.is_vector or order == "F"):
        raise UncheckedError("only the norm of a known vector is evaluated")
    sizes = [abs(entry) for entry in vector.entries]
    if expr is norm and evaluator.environment.has_topic(Topic.NONSTANDARD_NORM):
        evaluator.mark_inconclusive("the norm may not be the usual one")
    values = {"1": sum(sizes), r"infinity:\infty()": max(sizes)}
    return vector.length() if order in ("2", "F") else values.get(order)


_FUNCTIONS = {
    **dict.fromkeys(("det", "Det"), Matrix.determinant),
    **dict.fromkeys(("tr", "Tr", "trace", "Spur"), Matrix.trace),
    **dict.fromkeys(("rank", "Rank", "rk", "rg", "Rang", "rang", "rango"), Matrix.rank),
    **dict.fromkeys(("nullity", "null"), lambda matrix: matrix.width - matrix.rank()),
    "adj": lambda matrix: matrix.inverse() * matrix.determinant(),
    "rref": lambda matrix: matrix.reduced()[0],
}


def _apply_matrix_function(evaluator: Evaluator, expr: Expr) -> Value | None:
    if expr.text == "diag" and 1 < len(expr.args) <= MAX_SIZE:
        entries = list(map(evaluator.evaluate_number, expr.args))
        return Matrix(
            [e * (n == position) for n in range(len(entries))] for position, e in enumerate(entries)
        )
    if expr.text not in _FUNCTIONS or len(expr.args) != 1:
        return None
    matrix = evaluator.evaluate(expr.args[0])
    if not isinstance(matrix, Matrix):
        evaluator.mark_inconclusive("a matrix is not known")
        return None
    if evaluator.free and _FUNCTIONS[expr.text] not in (Matrix.determinant, Matrix.trace):
        evaluator.mark_inconclusive("a rank may depend on the values of the symbols")
    return _FUNCTIONS[expr.text](matrix)


def _evaluate_named_function(evaluator: Evaluator, expr: Expr) -> Value | None:
    r"""`\operatorname{rank} A` is read as a word and a symbol."""
    head = expr.args[0]
    if head.text not in _FUNCTIONS or len(expr.args) != 2:
        return None
    return evaluator.evaluate(Expr("call", head.text, expr.args[1:]))


def _multiply_by_list(evaluator: Evaluator, expr: Expr) -> Value | None:
    """`A(1, 2)` and `t(1, 2)`, where the symbol is a matrix or a number."""
    head, *items = expr.args
    if len(items) < 2 or head.kind != "symbol" or head.key in evaluator.environment.functions:
        return None
    is_scalar = (
        head.key in ("t", "s", r"\lambda", r"\mu")
        and evaluator.environment.scope.analyze(LinearNotation).lists_are_vectors
        and all(not any(iter_names(item)) for item in items)
    )
    if not is_scalar and not isinstance(resolve_binding(evaluator, head.key), Matrix):
        return None
    return evaluator.evaluate(Expr("mul", "", (head, Expr("tuple", "()", tuple(items)))))


def _evaluate_row(evaluator: Evaluator, expr: Expr) -> Value:
    """A row outside a matrix is synthetic: several numbers that one claim compares."""
    return Matrix.vector(map(evaluator.evaluate_number, expr.args))


SEMANTICS = (
    Semantics(("row",), _evaluate_row),
    Semantics(("matrix",), _evaluate_matrix),
    Semantics(("tuple",), _evaluate_list),
    Semantics(
        (
            "symbol",
            "accent",
            "index",
            "words",
        ),
        _evaluate_constant,
        _find_constant,
    ),
    Semantics(("mul",), _multiply_vectors, lambda expr: expr.text in (r"\cdot", r"\times")),
    Semantics(
        (
            "marked",
            "pow",
        ),
        _evaluate_transpose,
        lambda expr: _evaluate_mark(expr) in (*TRANSPOSES, r"\dagger", "*"),
    ),
    Semantics(("norm",), _evaluate_norm),
    Semantics(("index",), _evaluate_norm, lambda expr: expr.args[0].kind == "norm"),
    Semantics(("call",), _apply_matrix_function),
    Semantics(("mul",), _evaluate_named_function, lambda expr: expr.args[0].kind == "words"),
    Semantics(("apply",), _multiply_by_list),
)

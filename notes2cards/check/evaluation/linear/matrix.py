"""Matrices, exact for as long as their entries are."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from notes2cards.check.evaluation.values import (
    Structure,
    Value,
    divide,
    format_value,
    is_exact,
    is_nearly_integer,
    normalize_value,
    root,
)
from notes2cards.check.syntax.expr import UncheckedError

MAX_SIZE = 10
MAX_POWER = 10_000


def _reject_operation(*_: object) -> NoReturn:
    raise UncheckedError("the operand types are incompatible")


class Matrix(Structure):
    """A list such as `(1, 2)` is a column that `turns` into a row wherever one is needed."""

    def __init__(self, rows: Iterable[Iterable[Value]], *, turns: bool = False) -> None:
        self.rows = [[normalize_value(entry) for entry in row] for row in rows]
        self.height, self.width = len(self.rows), len(self.rows[0])
        self.turns = turns

    @classmethod
    def vector(cls, entries: Iterable[Value]) -> "Matrix":
        return cls([[entry] for entry in entries], turns=True)

    @classmethod
    def identity(cls, size: int) -> "Matrix":
        return cls([int(row == column) for column in range(size)] for row in range(size))

    @property
    def shape(self) -> tuple[int, ...]:
        """Notes write a vector as a row or as a column, as room allows."""
        return (self.height * self.width,) if self.is_vector else (self.height, self.width)

    @property
    def entries(self) -> tuple[Value, ...]:
        return tuple(entry for row in self.rows for entry in row)

    @property
    def is_vector(self) -> bool:
        return 1 in (self.height, self.width)

    @property
    def is_square(self) -> bool:
        return self.height == self.width

    def __str__(self) -> str:
        rows = [self.entries] if self.is_vector else self.rows
        shown = [[format_value(_zero_roundoff(entry)) for entry in row] for row in rows]
        return "(" + "; ".join(", ".join(row) for row in shown) + ")"

    def transposed(self) -> "Matrix":
        return Matrix(zip(*self.rows, strict=True), turns=self.turns)

    def conjugate(self) -> "Matrix":
        return self._with(entry.conjugate() for entry in self.entries)

    def _with(self, entries: Iterable[Value]) -> "Matrix":
        each = iter(entries)
        return Matrix(([next(each) for _ in row] for row in self.rows), turns=self.turns)

    def __add__(self, other: Value) -> "Matrix":
        if not isinstance(other, Matrix) and other == 0:
            return self
        if not isinstance(other, Matrix) or other.shape != self.shape:
            _reject_operation()
        return self._with(a + b for a, b in zip(self.entries, other.entries, strict=True))

    __radd__ = __add__
    __rsub__ = __rpow__ = __rtruediv__ = __lt__ = __gt__ = __float__ = __complex__ = (
        _reject_operation
    )

    def __neg__(self) -> "Matrix":
        return self._with(-entry for entry in self.entries)

    def __sub__(self, other: Value) -> "Matrix":
        return self.__add__(-other)

    def __rmul__(self, factor: Value) -> "Matrix":
        if isinstance(factor, Structure):
            _reject_operation()
        return self._with(factor * entry for entry in self.entries)

    def __mul__(self, other: Value) -> Value:
        if not isinstance(other, Matrix):
            return self.__rmul__(other)
        if self.turns and other.turns and self.width == other.width:
            _reject_operation()
        left = self.transposed() if self.turns and self.width != other.height else self
        right = other.transposed() if other.turns and left.width != other.height else other
        if left.width != right.height:
            _reject_operation()
        columns = right.transposed().rows
        product = Matrix([dot(row, column) for column in columns] for row in left.rows)
        return product if product.shape != (1,) else product.rows[0][0]

    def __truediv__(self, divisor: Value) -> "Matrix":
        if isinstance(divisor, Structure):
            _reject_operation()
        return self._with(divide(entry, divisor) for entry in self.entries)

    def __pow__(self, exponent: Value) -> Value:
        if type(exponent) is not int or not self.is_square or abs(exponent) > MAX_POWER:
            _reject_operation()
        base, result = self.inverse() if exponent < 0 else self, Matrix.identity(self.height)
        for bit in bin(abs(exponent))[2:]:
            result = result * result * base if bit == "1" else result * result
        return result

    def __abs__(self) -> Value:
        return self.length() if self.is_vector else self.determinant()

    def length(self) -> Value:
        return root(normalize_value(sum(abs(entry) ** 2 for entry in self.entries)), 2)

    def trace(self) -> Value:
        return normalize_value(
            sum(row[position] for position, row in enumerate(self._square().rows))
        )

    def determinant(self) -> Value:
        _, rank, scale = self._square().reduced()
        return scale if rank == self.height else 0

    def rank(self) -> int:
        return self.reduced()[1]

    def inverse(self) -> "Matrix":
        if not self.determinant():
            raise UncheckedError("a matrix has no inverse")
        pairs = zip(self.rows, Matrix.identity(self.height).rows, strict=True)
        reduced, _, _ = Matrix(row + unit for row, unit in pairs).reduced()
        return Matrix(row[self.width :] for row in reduced.rows)

    def reduced(self) -> tuple["Matrix", int, Value]:
        """The reduced row echelon form, the rank, and the signed product of the pivots."""
        rows: list[list[Value]] = list(self.rows)
        roundoff_threshold = (
            0 if all(map(is_exact, self.entries)) else 1e-10 * max(map(abs, self.entries))
        )
        rank, scale = 0, 1
        for column in range(self.width):
            best = max(range(rank, self.height), key=lambda r: abs(rows[r][column]), default=None)
            if best is None or abs(pivot := rows[best][column]) <= roundoff_threshold:
                continue
            scale = normalize_value(scale * (pivot if best == rank else -pivot))
            top = [divide(entry, pivot) for entry in rows[best]]
            rows[best] = rows[rank]
            rows = [
                [normalize_value(a - row[column] * b) for a, b in zip(row, top, strict=True)]
                for row in rows
            ]
            rows[rank] = top
            rank += 1
        return Matrix(rows), rank, scale

    def _square(self) -> "Matrix":
        if not self.is_square:
            raise UncheckedError("a matrix is not square")
        return self


def dot(one: Sequence[Value], other: Sequence[Value]) -> Value:
    return normalize_value(sum(a * b for a, b in zip(one, other, strict=True)))


def cross(u: Sequence[Value], v: Sequence[Value]) -> Matrix:
    return Matrix.vector(u[n - 2] * v[n - 1] - u[n - 1] * v[n - 2] for n in range(3))


def _zero_roundoff(entry: Value) -> Value:
    return round(entry) if is_nearly_integer(entry) else entry

"""Values, exact for as long as they can be."""

import cmath
import math
from abc import abstractmethod
from collections.abc import Hashable
from fractions import Fraction
from typing import Any, TypeAlias

from notes2cards.check.syntax.expr import UncheckedError

MAX_BITS = 100_000
"""The size of an exact number: about 30,000 digits."""
MAX_DIGITS = 4_000
"""The length of a number as it is written."""


class Structure:
    """A value with parts, such as a matrix. Python's operators do its arithmetic.

    Two of them are compared entry by entry, and only if they have the same `shape`. It is no
    `ABC`, for which `isinstance` is several times slower.
    """

    @property
    @abstractmethod
    def shape(self) -> Hashable: ...

    @property
    @abstractmethod
    def entries(self) -> tuple["Number", ...]: ...

    @abstractmethod
    def __str__(self) -> str: ...


Real: TypeAlias = int | Fraction | float
Number: TypeAlias = Real | complex
Value: TypeAlias = Any
"""A `Number` or a `Structure`."""


def is_exact(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction


def is_nearly_integer(value: Value) -> bool:
    """Whether a float is an integer but for the errors of floating point."""
    return type(value) is float and abs(value) < 1e12 and abs(value - round(value)) < 1e-10


def normalize_value(value: Value) -> Value:
    """Convert an integral fraction to `int` and a real `complex` to `float`; reject overflow."""
    if type(value) is float:
        return value
    if type(value) is Fraction:
        if value.denominator == 1:
            value = value.numerator
        elif value.numerator.bit_length() + value.denominator.bit_length() > MAX_BITS:
            raise build_overflow_error()
    if type(value) is int and value.bit_length() > MAX_BITS:
        raise build_overflow_error()
    if type(value) is complex and abs(value.imag) <= 1e-15 * abs(value.real):
        return value.real
    return value


def rationalize(value: Value) -> Value:
    """A number that was found by iteration, as a fraction if it is a simple one."""
    if isinstance(value, complex):
        if abs(value.imag) > 1e-7 * abs(value) + 1e-10:
            return value
        value = value.real
    simple = Fraction(value).limit_denominator(1000)
    # Any large number is close to some fraction, so the tolerance falls with the denominator.
    tolerance = 1e-9 * (max(1, abs(value)) if simple.denominator < 30 else 1)
    return normalize_value(simple) if abs(simple - value) <= tolerance else value


def build_overflow_error() -> UncheckedError:
    return UncheckedError("a number is too large to evaluate")


def divide(top: Value, bottom: Value) -> Value:
    if type(top) is int and type(bottom) is int:
        return normalize_value(Fraction(top, bottom))
    return normalize_value(top / bottom)


def power(base: Value, exponent: Value) -> Value:
    if type(base) is float and type(exponent) is int:
        return base**exponent
    if is_exact(base) and is_exact(exponent):
        size = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if size * abs(exponent.numerator) > MAX_BITS:
            raise build_overflow_error()
        if type(exponent) is int:
            return normalize_value(base**exponent if exponent >= 0 else Fraction(base) ** exponent)
        return power(root(base, exponent.denominator), exponent.numerator)
    if isinstance(base, Structure) or type(exponent) is int:
        return normalize_value(base**exponent)
    return normalize_value(
        (float(base) if is_exact(base) else base)
        ** (float(exponent) if is_exact(exponent) else exponent)
    )


def root(value: Value, degree: int) -> Value:
    """The real root where there is one, and else the principal one."""
    if isinstance(value, Structure):
        return value ** Fraction(1, degree)  # type: ignore[operator]
    if type(value) is complex:
        return cmath.sqrt(value) if degree == 2 else value ** (1 / degree)
    if value < 0:
        if degree % 2:
            return -root(-value, degree)
        return root(-value, degree) * (1j if degree == 2 else cmath.exp(1j * math.pi / degree))
    if is_exact(value):
        top, bottom = (
            _compute_integer_root(part, degree) for part in (value.numerator, value.denominator)
        )
        if top is not None and bottom is not None:
            return divide(top, bottom)
    return float(value) ** (1 / degree)


def _compute_integer_root(value: int, degree: int) -> int | None:
    if degree > value.bit_length():
        return value if value < 2 else None
    guess: int = math.isqrt(value) if degree == 2 else round(math.exp(math.log(value) / degree))
    return guess if guess**degree == value else None


def snap_to_integer(value: Value) -> Value:
    """Remove floating-point error from a value that is nearly an integer, unless it is tiny."""
    is_integer = is_nearly_integer(value) and (round(value) or abs(value) < 1e-13)
    return round(value) if is_integer else value


def format_value(value: Value, digits: int = 4) -> str:
    """A value as a message prints it."""
    if isinstance(value, Structure):
        return str(value)
    if type(value) is float and math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if type(value) is complex:
        size = abs(value)
        real = format_value(value.real, digits) if abs(value.real) > 1e-12 * size else ""
        sign = (" - " if real else "-") if value.imag < 0 else (" + " if real else "")
        imaginary = format_value(abs(value.imag), digits)
        return f"{real}{sign}{'' if imaginary == '1' else imaginary}i"
    if type(value) is Fraction and abs(value.numerator) < 10**12 and value.denominator < 10**5:
        is_decimal = value.denominator % 10 == 0 and 10**5 % value.denominator == 0
        return str(float(value) if is_decimal else value)
    if type(value) is int and abs(value) < 10**24:
        return str(value)
    if is_exact(value) and not 1e-300 < abs(value) < 1e300:
        exponent = math.log10(abs(value.numerator)) - math.log10(value.denominator)
        return f"{'-' if value < 0 else ''}{10 ** (exponent % 1):.{digits}g}e{math.floor(exponent)}"
    integer_digits = len(str(int(abs(value)))) if 1 <= abs(value) < 1e12 else 0
    return f"{float(value):.{max(digits, integer_digits + 1)}g}"

r"""Quantities as values. Words are read as units only where `Environment.reads_units` is set."""

import re
from fractions import Fraction

from notes2cards.check.evaluation.evaluator import Evaluator, Semantics
from notes2cards.check.evaluation.units import table
from notes2cards.check.evaluation.values import (
    Number,
    Structure,
    Value,
    divide,
    format_value,
    normalize_value,
    power,
)
from notes2cards.check.syntax.expr import Expr, UncheckedError

MAX_LENGTH = 40
_FACTOR = re.compile(
    r"\s*(?:(/|per\b)|(sq(?:uare)?|cubic)\b|([^\W\d]+)(?:\^\(?(-?\d)\)?)?|[*·⋅.()])"
)
_CELSIUS = re.compile(r"(?:[{}]*\^\{?\\circ\}?|°) ?C")
_SPELLINGS = {
    r"\\frac\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}": r"\1/\2",
    r"\\(?:cdot|times)": " ",
    r"\\Omega|\N{OHM SIGN}": "Ω",
    r"\\(?:mu|textmu|upmu)\s*": "μ",
    r"\\(?:text|mathrm)|[{}]": "",
    "²": "^2",
    "³": "^3",
}


class Quantity(Structure):
    """A magnitude in base units, and the power of each."""

    def __init__(self, magnitude: Value, powers: tuple[Fraction | int, ...]) -> None:
        self.magnitude = magnitude
        self.powers = powers

    @property
    def shape(self) -> tuple[Fraction | int, ...]:
        return self.powers

    @property
    def entries(self) -> tuple[Number, ...]:
        return (self.magnitude,)

    @property
    def unit(self) -> str:
        names = ["kg" if name == "g" else name for name in table.BASE]
        pairs = sorted(zip(names, self.powers, strict=True), key=lambda p: (p[1] < 0, p[0] != "kg"))
        return " ".join(name if n == 1 else f"{name}^{n}" for name, n in pairs if n)

    def __str__(self) -> str:
        return f"{format_value(float(self.magnitude))} {self.unit}"

    def __add__(self, other: Value) -> Value:
        if not isinstance(other, Quantity) or other.powers != self.powers:
            return NotImplemented
        return Quantity(self.magnitude + other.magnitude, self.powers)

    def __mul__(self, other: Value) -> Value:
        if not isinstance(other, Quantity):
            is_real = not isinstance(other, Structure | complex)
            return (
                Quantity(normalize_value(self.magnitude * other), self.powers)
                if is_real
                else NotImplemented
            )
        powers = tuple(a + b for a, b in zip(self.powers, other.powers, strict=True))
        magnitude = normalize_value(self.magnitude * other.magnitude)
        return Quantity(magnitude, powers) if any(powers) else magnitude

    __rmul__ = __mul__

    def __pow__(self, exponent: Value) -> Value:
        if not isinstance(exponent, int | Fraction) or (self.magnitude < 0 and exponent % 1):
            raise UncheckedError("this power of a quantity has no value")
        powers = tuple(normalize_value(n * exponent) for n in self.powers)
        return Quantity(power(self.magnitude, exponent), powers) if exponent else 1

    def __truediv__(self, other: Value) -> Value:
        return self * (other**-1 if isinstance(other, Quantity) else divide(1, other))

    def __rtruediv__(self, other: Value) -> Value:
        return self**-1 * other

    def __neg__(self) -> Value:
        return self * -1

    def __abs__(self) -> Value:
        return Quantity(abs(self.magnitude), self.powers)


def _evaluate_definition(meaning: str, evaluator: Evaluator) -> Value:
    """An entry of the table."""
    meanings = meaning.split("|")
    factor, _, unit = evaluator.choose_option(meaning, meanings).strip().partition(" ")
    # A decimal factor is a float, so that results converted with it are taken as rounded.
    value = float(factor) if "." in factor else normalize_value(Fraction(factor))
    return value * (parse_unit(unit, evaluator) if unit else 1)


def parse_unit(text: str, evaluator: Evaluator) -> Value:
    """Everything after a slash divides."""
    if len(text) > MAX_LENGTH:
        raise UncheckedError(f"a unit is longer than {MAX_LENGTH} characters")
    for old, new in _SPELLINGS.items() if not text.isalpha() or not text.isascii() else ():
        text = re.sub(old, new, text)
    result: Value = 1
    sign, lead, position = 1, 1, 0
    while position < len(text.rstrip()):
        found = _FACTOR.match(text, position)
        if found is None:
            raise UncheckedError(f"`{text}` is not a unit")
        position = found.end()
        if found[1]:
            sign = -1
        elif found[2]:
            lead = 3 if found[2] == "cubic" else 2
        elif found[3]:
            *first, last = _parse_word(found[3], bool(found[4]), evaluator)
            for unit in (*first, power(last, lead * int(found[4] or 1))):
                result = normalize_value(result * power(unit, sign))
            lead = 1
    return result


def _parse_word(word: str, has_power: bool, evaluator: Evaluator) -> list[Value]:
    """One unit, or two that are run together, as in `Nm` and `ms^-1`."""
    options = [[word]] if _split_prefix(word) else []
    if not options or (word == "ms" and has_power):
        cuts = [[word[:at], word[at:]] for at in range(1, len(word))] if len(word) < 5 else []
        options[:0] = [cut for cut in cuts if cut[1] in table.BASE and _split_prefix(cut[0])][:1]
        if word == "kgms":
            options = [["kg", "m", "s"]]
    if not options:
        raise UncheckedError(f"`{word}` is not a unit")
    return [
        _evaluate_unit(symbol, evaluator)
        for symbol in evaluator.choose_option(f"the unit {word}", options)
    ]


def _split_prefix(word: str) -> tuple[str, str] | None:
    """The prefix, and the base unit or the meaning that follows it."""
    if word in table.PLAIN:
        return "", table.PLAIN[word]
    spelt = word.lower() if len(word) > 2 else ""
    for prefix in ("", *table.PREFIXES):
        symbol, name = word.removeprefix(prefix), spelt.removeprefix(prefix)
        if (
            len(prefix) < 3
            and word.startswith(prefix)
            and (symbol in table.BASE or symbol in table.PREFIXED)
        ):
            return prefix, table.PREFIXED.get(symbol, symbol)
        meaning = table.WORDS.get(name) or table.WORDS.get(name.removesuffix("s"))
        if meaning and len(prefix) not in (1, 2) and spelt.startswith(prefix):
            return prefix, meaning
    return None


def _evaluate_unit(word: str, evaluator: Evaluator) -> Value:
    prefix, meaning = _split_prefix(word) or ("", "")
    factor = table.PREFIXES.get(prefix, Fraction(1))
    if factor >= 1000 and factor % 10 == 0 and word.lower().endswith(("b", "bit", "byte", "bytes")):
        factor = evaluator.choose_option(
            "bytes come in thousands", (factor, Fraction(1024) ** (len(str(factor)) // 3))
        )
    if meaning not in table.BASE:
        return normalize_value(factor) * _evaluate_definition(meaning, evaluator)
    powers = tuple(int(base == meaning) for base in table.BASE)
    return Quantity(normalize_value(factor / 1000 if meaning == "g" else factor), powers)


def get_unit_text(expr: Expr) -> str:
    r"""Of a factor that may be a unit. In `\text{m/s}^2` only the s is squared."""
    if expr.kind == "pow" and (base := get_unit_text(expr.args[0])):
        exponent = expr.args[1].unwrapped
        digits = exponent.args[0].text if exponent.kind == "neg" else exponent.text
        return f"{base}^{'-' * (exponent.kind == 'neg')}{digits}" if digits.isdigit() else "?"
    return expr.text if expr.kind == "words" or expr.key == r"\Omega" else ""


def is_unit(expr: Expr) -> bool:
    """Return whether `expr` is a product or a quotient of words that may be units."""
    if expr.kind in ("mul", "div", "group"):
        return all(map(is_unit, expr.args))
    return expr.key in ("1", r"\mu") or bool(get_unit_text(expr))


def collect_bare_numbers(expr: Expr) -> list[str]:
    """Return the numbers that have no unit, apart from exponents and arguments."""
    if expr.kind in ("number", "call"):
        return [expr.text] * (expr.kind == "number")
    args = expr.args[:1] if expr.kind in ("pow", "either", "root", "index") else expr.args
    if expr.kind == "mul" and not expr.text and any(is_unit(a) and a.key != "1" for a in args):
        return []
    if expr.kind == "mul" and args[-1].key.startswith("mul:(pow:(10,"):
        args = args[:-2] + args[-1:]  # the 3 of `3 \times 10^8 m` has the unit
    return [number for arg in args for number in collect_bare_numbers(arg)]


def _evaluate_unit_node(evaluator: Evaluator, expr: Expr) -> Value | None:
    if not evaluator.environment.reads_units or expr.key in evaluator.environment.values:
        return None
    return parse_unit(get_unit_text(expr), evaluator)


def _evaluate_joined_units(evaluator: Evaluator, expr: Expr) -> Value | None:
    r"""`\mu\text{F}`, `\text{k}\Omega` and `20^\circ\text{C}`."""
    if not evaluator.environment.reads_units:
        return None
    for at, (one, other) in enumerate(zip(expr.args, expr.args[1:], strict=False)):
        text = get_unit_text(other)
        if text and (one.key == r"\mu" or (other.key == r"\Omega" and one.text in table.PREFIXES)):
            joined = [Expr("words", one.text.replace(r"\mu", "μ") + text)]
        elif one.kind == "degrees" and text and text != "C":
            raise UncheckedError("only degrees Celsius are converted")
        elif (one.kind == "degrees" and text) or _CELSIUS.fullmatch(text):
            zero = evaluator.choose_option(
                "a temperature or a difference", ("273.15(0)", "273.(0)", "0.(0)")
            )
            joined = [
                Expr("add", "", (one.args[0] if text == "C" else one, Expr("repeating", zero))),
                Expr("words", "K"),
            ]
        else:
            continue
        return evaluator.evaluate(expr.with_args(*expr.args[:at], *joined, *expr.args[at + 2 :]))
    return None


SEMANTICS = (
    Semantics(("words", "pow", "symbol"), _evaluate_unit_node, get_unit_text),
    Semantics(
        ("mul",), _evaluate_joined_units, lambda expr: any(map(get_unit_text, expr.args[1:]))
    ),
)

r"""The expression tree. Every node has the same shape, and `kind` says what it is.

| kind         | text                 | args                                              |
| ------------ | -------------------- | ------------------------------------------------- |
| number       | `3.14`, `1,000`      |                                                   |
| repeating    | `0.1(6)`             |                                                   |
| symbol       | `x`, `\mathbf{v}`    |                                                   |
| words        | `m/s`, `Area`        |                                                   |
| index        |                      | base, subscripts                                  |
| accent       | `bar`, `hat`, `dot`  | base                                              |
| prime        | `''`                 | base                                              |
| marked       | `*`, `T`, `\dagger`  | base, under a superscript that is no power        |
| add          |                      | terms; a subtracted one is a `neg`                |
| neg, pm      | its sign             | operand                                           |
| mul          | its sign, or empty   | factors                                           |
| div          | `\frac`, `/`, `:`    | numerator, denominator                            |
| mixed        |                      | integer, fraction                                 |
| pow          |                      | base, exponent                                    |
| root         |                      | radicand, degree                                  |
| log          | `log`                | argument, base or `missing`                       |
| binom, mod   |                      | two operands                                      |
| factorial    | `!`, `!!`            | operand                                           |
| percent      |                      | operand; likewise degrees, abs, norm, floor, ceil |
| group        | `()`, `[]`, `{}`     | content                                           |
| tuple        | its brackets         | items: also an interval, a set, an inner product  |
| call         | `sin`, `Beta`, `E`   | arguments of a named function                     |
| apply        |                      | head such as `f'` or `f_X`, arguments             |
| beside       |                      | `a` and `(b)^2`: a product or an application      |
| either       | the ambiguity        | the interpretations, likeliest first              |
| relation     | `< \le`              | sides, inside brackets                            |
| given        |                      | what is left of the bar, what is right of it      |
| set_operation | `\cup`, `\neg`     | operands: of a union, intersection or difference  |
| sum, product |                      | body, index, lower, upper                         |
| integral     | `\int`, `\oint`      | body, variable, lower, upper                      |
| limit        | `+`, `-` or empty    | body, variable, target                            |
| derivative   | `d`, `\partial`      | body, one variable for each differentiation       |
| differential |                      | variable                                          |
| between      |                      | body, lower, upper, as in `[F]_a^b`               |
| matrix       | the environment      | `row`s of entries                                 |
| cases        |                      | `row`s of a value and its condition               |
| dots, infinity, missing; unparsed, whose text says why                                  |

A part that was not written, such as the limits of an indefinite integral, is `missing`.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

ExprKind = Literal[
    "number", "repeating", "symbol", "words", "index", "accent", "prime", "marked", "add", "neg",
    "pm", "mul", "div", "mixed", "pow", "root", "log", "binom", "mod", "factorial", "percent",
    "degrees", "abs", "norm", "floor", "ceil", "group", "tuple", "call", "apply", "beside",
    "either", "relation", "given", "sum", "product", "integral", "limit", "derivative",
    "differential", "between", "matrix", "row", "cases", "nabla", "dots", "infinity", "missing",
    "set_operation", "unparsed",
]  # fmt: skip
MAX_AMBIGUITY = 4
NAMES = frozenset({"symbol", "index", "accent", "prime", "marked"})
"""The kinds that name a quantity."""


class UncheckedError(Exception):
    """Something is not understood, or is past a limit. The message says what."""


class Expr(Struct, eq=False, gc=False):
    """`start` and `end` are offsets into the TeX of the formula."""

    kind: ExprKind
    text: str = ""
    args: tuple["Expr", ...] = ()
    start: int = 0
    end: int = 0
    _key: str = ""
    handlers: tuple[Callable[..., Any], ...] = ()
    """Kept here by the evaluator: those that may work this node out."""

    @property
    def key(self) -> str:
        """Equal for expressions that are written alike, spacing and spare brackets aside."""
        if not self._key:
            if self.kind in ("symbol", "number"):
                self._key = self.text
            elif self.kind == "group":
                self._key = self.args[0].key
            else:
                text = "" if self.kind in ("mul", "div") else self.text
                self._key = f"{self.kind}:{text}({','.join([arg.key for arg in self.args])})"
        return self._key

    @property
    def unwrapped(self) -> "Expr":
        """Without the brackets around it."""
        return self.args[0].unwrapped if self.kind == "group" else self

    def with_args(self, *args: "Expr") -> "Expr":
        """Return `self` if `args` are unchanged, so that a rewritten tree shares its subtrees."""
        if args == self.args:
            return self
        return Expr(self.kind, self.text, args, self.start, self.end)


MISSING = Expr("missing")


def build_node(kind: ExprKind, *args: Expr, text: str = "") -> Expr:
    """A node that reaches from its first argument to its last."""
    return Expr(kind, text, args, args[0].start, args[-1].end)


def build_ambiguity(reason: str, *interpretations: Expr) -> Expr:
    """Readings share their parts, so each `either` inside another doubles the work on the tree."""
    if _ambiguity(interpretations[0]) >= MAX_AMBIGUITY:
        raise UncheckedError("the formula has too many interpretations")
    return build_node("either", *interpretations, text=reason)


def _ambiguity(expr: Expr) -> int:
    if expr.kind == "either":
        return 1 + _ambiguity(expr.args[0])
    return max(map(_ambiguity, expr.args), default=0)


def build_number(value: int, at: Expr = MISSING) -> Expr:
    return Expr("number", str(value), (), at.start, at.end)


def walk(expr: Expr) -> Iterator[Expr]:
    """Every node, each before its arguments; of an `either`, only the likeliest interpretation."""
    pending = [expr]
    while pending:
        expr = pending.pop()
        yield expr
        if expr.args:
            pending += expr.args[:1] if expr.kind == "either" else expr.args[::-1]


def collect_node_kinds(expr: Expr) -> set[ExprKind]:
    return {part.kind for part in walk(expr)}


def is_name(expr: Expr) -> bool:
    r"""Whether this is one quantity, such as `x`, `a_1` or `\hat\theta`."""
    return expr.kind == "symbol" or (expr.kind in NAMES and is_name(expr.args[0]))


def iter_names(expr: Expr) -> Iterator[Expr]:
    """The quantities that are named, with `a_n` as one and the names of functions left out."""
    pending = [expr]
    while pending:
        expr = pending.pop()
        if is_name(expr):
            yield expr
        elif expr.kind == "either":
            pending.append(expr.args[0])
        else:
            pending += expr.args[:0:-1] if expr.kind == "apply" else expr.args[::-1]


def is_literal(expr: Expr) -> bool:
    """A number as a result is printed: perhaps signed, a percentage or times a power of ten."""
    expr = expr.unwrapped
    if expr.kind in ("neg", "percent", "degrees"):
        return is_literal(expr.args[0])
    if expr.kind == "mul" and len(expr.args) == 2:
        digits, power = expr.args
        return is_literal(digits) and power.kind == "pow" and power.args[0].key == "10"
    return expr.kind == "number"


def match_call(expr: Expr) -> tuple[str, tuple[Expr, ...]] | None:
    r"""The name and arguments of `\operatorname{Beta}(a, b)`, `N(0, 1)` or `E[X]` alike."""
    if expr.kind == "call":
        return expr.text, expr.args
    if expr.kind == "apply":
        return expr.args[0].key, expr.args[1:]
    if expr.kind == "beside" and expr.args[1].kind == "group":
        return expr.args[0].key, expr.args[1].args
    return None


def replace_node(expr: Expr, old: Expr, new: Expr) -> Expr:
    """A copy in which the very node `old` has become `new`."""
    if expr is old:
        return new
    if not expr.args:
        return expr
    return expr.with_args(*[replace_node(arg, old, new) for arg in expr.args])


def get_terms(expr: Expr) -> tuple[Expr, ...]:
    return expr.args if expr.kind == "add" else (expr,)


def strip_sign(term: Expr) -> Expr:
    return term.args[0] if term.kind == "neg" else term


def count_nodes(*exprs: Expr) -> int:
    return sum(1 for expr in exprs for _ in walk(expr))


def is_printed_result(expr: Expr) -> bool:
    """Return whether `expr` is a literal or a fraction of two numbers."""
    expr = strip_sign(expr)
    if expr.kind == "div" and expr.text != ":":
        return all(strip_sign(arg).kind == "number" for arg in expr.args)
    return is_literal(expr)

"""Candidate edits, each the inverse of one kind of typo."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import (
    Expr,
    build_node,
    get_terms,
    is_name,
    iter_names,
    strip_sign,
    walk,
)

PLACEHOLDER = Expr("symbol", "□")
"""A number that the search solves for."""
MAX_NAME_COUNT = 8
MAX_SCALING_COUNT = 30
_COFUNCTIONS = {"sin": "cos", "sinh": "cosh", "tan": "cot", "sec": "csc"}
_COFUNCTIONS |= {second: first for first, second in _COFUNCTIONS.items()}


class EditKind(StrEnum):
    SIGN = auto()
    NUMBER = auto()
    EXPONENT = auto()
    FUNCTION = auto()
    OPERATION = auto()
    SYMBOL = auto()
    INSERTED_EXPONENT = auto()
    INSERTED_COEFFICIENT = auto()
    INSERTED_FACTOR = auto()
    RESULT = auto()
    """A printed result is replaced as a whole."""


INSERTIONS = (EditKind.INSERTED_EXPONENT, EditKind.INSERTED_COEFFICIENT, EditKind.INSERTED_FACTOR)


class Edit(NamedTuple):
    """The node `old` of `operand` becomes `new`; in TeX, `start` to `end` becomes `tex`."""

    kind: EditKind
    operand: Operand
    old: Expr
    new: Expr
    start: int
    end: int
    tex: str

    @property
    def old_tex(self) -> str:
        return self.operand.formula.tex.text[self.start : self.end]

    def fill_placeholder(self, digits: str) -> "Edit":
        number = Expr("number", digits, (), self.old.start, self.old.end)
        if self.new is not PLACEHOLDER:
            tex = self.tex.replace(PLACEHOLDER.text, digits)
            return self._replace(new=self.new.with_args(self.old, number), tex=tex)
        edit = self._replace(new=number, tex=_brace_argument(self.operand, self.old, digits))
        return _delete_redundant_one(edit) if digits == "1" else edit


def iter_edits(operand: Operand, operands: Sequence[Operand]) -> Iterator[Edit]:
    """Yield the edits of `operand`, likeliest first. New symbols come from `operands`."""
    by_key = {n.key: (n, each.get_tex(n)) for each in operands for n in iter_names(each.expr)}
    names = list(by_key.values()) if len(by_key) <= MAX_NAME_COUNT else []
    yield from _iter_sign_edits(operand)
    yield from _iter_number_edits(operand, operand.expr, "")
    yield from _iter_operator_edits(operand)
    yield from _iter_symbol_edits(operand, names)
    yield from _iter_factor_edits(operand, names)


def _replace(kind: EditKind, operand: Operand, old: Expr, new: Expr, tex: str) -> Edit:
    return Edit(kind, operand, old, new, old.start, old.end, tex)


def _brace_argument(operand: Operand, node: Expr, tex: str) -> str:
    r"""Add braces if `node` is a one-token argument, as in `x^2` or `\frac12`."""
    before = operand.formula.tex.text[max(0, node.start - 8) : node.start].rstrip()
    is_argument = before.endswith(("^", "_", "frac", "sqrt", "}")) or before[-1:].isdigit()
    return f"{{{tex}}}" if is_argument and len(tex) > 1 else tex


def _iter_signed_terms(expr: Expr) -> Iterator[tuple[Expr, Expr | None]]:
    """Yield each node that can have a sign, with the preceding term of its sum."""
    for node in walk(expr):
        if node.kind == "add":
            yield from zip(node.args[1:], node.args, strict=False)
            yield node.args[0], None
        elif node.kind in ("row", "tuple"):
            yield from ((arg, None) for arg in node.args if arg.kind != "add")
        elif node.kind in ("pow", "root", "call", "group", "div"):
            yield from ((arg, None) for arg in node.args if arg.kind == "neg")
            if node.kind == "pow" and node.args[1].kind not in ("neg", "add"):
                yield node.args[1], None
    if expr.kind != "add":
        yield expr, None


def _iter_sign_edits(operand: Operand) -> Iterator[Edit]:
    text = operand.formula.tex.text
    for term, previous in _iter_signed_terms(operand.expr):
        negated = Expr("neg", "-", (term,), term.start, term.end)
        if term.kind == "neg":
            sign = "+" if previous else ""
            yield Edit(EditKind.SIGN, operand, term, term.args[0], term.start, term.start + 1, sign)
        elif previous is None:
            tex = _brace_argument(operand, term, "-" + operand.get_tex(term))
            yield _replace(EditKind.SIGN, operand, term, negated, tex)
        elif (plus := text.rfind("+", previous.end, term.start)) >= 0:
            yield Edit(EditKind.SIGN, operand, term, negated, plus, plus + 1, "-")


def _iter_number_edits(operand: Operand, node: Expr, role: str) -> Iterator[Edit]:
    """Yield a placeholder for each number, and for each omitted exponent or coefficient."""
    tex = operand.get_tex(node)
    if node.kind == "number" and tex:
        kind = EditKind.EXPONENT if role == "exponent" else EditKind.NUMBER
        yield _replace(kind, operand, node, PLACEHOLDER, PLACEHOLDER.text)
    elif role in ("add", "mul", "neg", "div", "") and (
        is_name(node) or node.kind in ("group", "abs", "norm")
    ):
        new = build_node("pow", node, PLACEHOLDER)
        yield _replace(EditKind.INSERTED_EXPONENT, operand, node, new, tex + "^□")
    if (
        role in ("add", "neg", "root", "")
        and node.kind not in ("neg", "div", "add")
        and not tex[:1].isdigit()
    ):
        new = build_node("mul", node, PLACEHOLDER)
        yield _replace(EditKind.INSERTED_COEFFICIENT, operand, node, new, "□" + tex)
    if node.kind not in ("index", "marked"):
        for index, arg in enumerate(node.args[:1] if node.kind == "either" else node.args):
            is_exponent = node.kind == "pow" and index > 0
            yield from _iter_number_edits(operand, arg, "exponent" if is_exponent else node.kind)


def _delete_redundant_one(edit: Edit) -> Edit:
    """Delete an exponent or a coefficient that has become 1."""
    text = edit.operand.formula.tex.text
    if edit.kind is EditKind.EXPONENT:
        brace_count = int(text[edit.start - 1] == "{")
        caret = edit.start - 1 - brace_count
        return (
            edit._replace(start=caret, end=edit.end + brace_count, tex="")
            if text[caret] == "^"
            else edit
        )
    products = [n.args for n in walk(edit.operand.expr) if n.kind == "mul" and not n.text]
    is_coefficient = any(args[0] is edit.old and args[1].kind != "words" for args in products)
    return edit._replace(tex="") if is_coefficient else edit


def _iter_operator_edits(operand: Operand) -> Iterator[Edit]:
    """Invert a fraction, or exchange a function with its cofunction or a sum with a product."""
    for node in walk(operand.expr):
        if (
            node.kind in ("add", "mul")
            and len(node.args) == 2
            and _is_exponent_law(node, operand.expr)
        ):
            first, second = (operand.get_tex(arg) for arg in node.args)
            is_sum = node.kind == "add"
            new = Expr("mul" if is_sum else "add", "", node.args, node.start, node.end)
            tex = rf"{first} \cdot {second}" if is_sum else f"{first} + {second}"
            yield _replace(EditKind.OPERATION, operand, node, new, tex)
        elif node.kind == "div" and node.text in (r"\frac", "/"):
            numerator, denominator = node.args
            template = "{}/{}" if node.text == "/" else r"\frac{{{}}}{{{}}}"
            tex = template.format(operand.get_tex(denominator), operand.get_tex(numerator))
            yield _replace(
                EditKind.OPERATION, operand, node, node.with_args(denominator, numerator), tex
            )
        elif node.kind == "call" and (name := _COFUNCTIONS.get(node.text)):
            new = Expr("call", name, node.args, node.start, node.end)
            edit = Edit(
                EditKind.FUNCTION,
                operand,
                node,
                new,
                node.start,
                node.start + len(node.text) + 1,
                "\\" + name,
            )
            if edit.old_tex == "\\" + node.text:
                yield edit


def _is_exponent_law(operation: Expr, root: Expr) -> bool:
    """Sums and products are confused in the laws of powers and logarithms."""
    is_exponent = root.kind == "pow" and root.args[1].unwrapped is operation
    return is_exponent or (
        root is operation and all(a.kind in ("pow", "log", "call") for a in operation.args)
    )


def _iter_symbol_edits(operand: Operand, names: list[tuple[Expr, str]]) -> Iterator[Edit]:
    text = operand.formula.tex.text
    for old in iter_names(operand.expr):
        for name, tex in names:
            if name.key != old.key:
                # Spaces keep a command apart from adjacent letters.
                prefix = " " * (text[old.start] == "\\" and text[old.start - 1].isalpha())
                suffix = " " * ("\\" in tex and text[old.end : old.end + 1].isalpha())
                new_tex = prefix + _brace_argument(operand, old, tex) + suffix
                yield _replace(EditKind.SYMBOL, operand, old, name, new_tex)


def _iter_factor_edits(operand: Operand, names: list[tuple[Expr, str]]) -> Iterator[Edit]:
    """Multiply or divide one term by a symbol."""
    terms = [strip_sign(term) for term in get_terms(operand.expr)]
    for term in terms if len(terms) * len(names) <= MAX_SCALING_COUNT else ():
        old = operand.get_tex(term)
        for name, tex in names:
            product, quotient = build_node("mul", term, name), build_node("div", term, name)
            yield _replace(EditKind.INSERTED_FACTOR, operand, term, product, f"{old} {tex}")
            yield _replace(
                EditKind.INSERTED_FACTOR, operand, term, quotient, rf"\frac{{{old}}}{{{tex}}}"
            )

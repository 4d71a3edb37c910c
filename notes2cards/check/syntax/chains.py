"""A formula as relation chains, such as `a = b < c`."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from notes2cards.check.syntax import commands
from notes2cards.check.syntax.expr import Expr, UncheckedError
from notes2cards.check.syntax.layout import flatten_rows, split_chains
from notes2cards.check.syntax.parser import parse_expression
from notes2cards.check.syntax.tokens import Token, strip_punctuation, tokenize
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Span

MAX_FORMULA_LENGTH = 20_000
_HAS_RELATION = re.compile(
    r"(?:matrix|array)\}\s*(?:\\right\S\s*)?\\(?:to|\w*arrow|implies)|[=<>≤≥≈≡≠∝∼∈]|\\(?:[lgn]eq?"
    r"|approx|equiv|propto|sim|in|[lg]t|implies|iff|\w*[Rr]ightarrow|therefore|mapsto|colon\w*)\b"
    r"|:[^:]*\\to\b"
)


class Formula:
    """One inline or display formula.

    `offset` is its offset in the prose of its scope. `item_path` identifies the list items and
    table cells that enclose it, outermost first. With `names_segments`, `AB` is one symbol.
    """

    def __init__(
        self, tex: MappedText, is_display: bool, offset: int, item_path: tuple[int, ...] = ()
    ) -> None:
        self.tex = tex
        self.is_display = is_display
        self.offset = offset
        self.item_path = item_path
        self.names_segments = False
        self._tokens: list[Token] | None = None

    @property
    def tokens(self) -> list[Token]:
        if self._tokens is None:
            self._tokens = self._tokenize()
        return self._tokens

    def _tokenize(self) -> list[Token]:
        tex = self.tex.text
        try:
            if len(tex) > MAX_FORMULA_LENGTH:
                raise UncheckedError(f"the formula is longer than {MAX_FORMULA_LENGTH} characters")
            return flatten_rows(tokenize(tex, segments=self.names_segments))
        except UncheckedError as error:
            return [Token("refused", str(error), 0, len(tex))]


class Operand:
    """One side of a relation, parsed on first use.

    Where `expr` is synthetic, `description` names it in messages, with `{}` for the quoted TeX:
    "the derivative of {}".
    """

    __slots__ = ("_expr", "_tokens", "description", "formula")

    def __init__(self, formula: Formula, tokens: Sequence[Token] | None) -> None:
        self.formula = formula
        self.description = ""
        self._tokens = tokens
        self._expr: Expr | None = None

    @property
    def tokens(self) -> Sequence[Token]:
        if self._tokens is None:
            self._tokens = strip_punctuation(self.formula.tokens)
        return self._tokens

    @property
    def expr(self) -> Expr:
        if self._expr is None:
            self._expr = parse_expression(self.tokens)
        return self._expr

    def with_expr(self, expr: Expr, description: str = "") -> "Operand":
        """Return an operand at the same source location that evaluates as `expr`."""
        operand = Operand(self.formula, self._tokens)
        operand._expr, operand.description = expr, description
        return operand

    def refuse(self, reason: str) -> "Operand":
        """Return an operand at the same source location that cannot be evaluated."""
        return self.with_expr(Expr("unparsed", reason, (), *self._get_offsets(None)))

    def narrow_to(self, node: Expr) -> "Operand":
        """Return the operand that consists of one subtree of this one."""
        operand = Operand(self.formula, [Token("subtree", "", node.start, node.end)])
        operand._expr = node
        return operand

    def get_span(self, node: Expr | None = None) -> Span:
        return self.formula.tex.span(*self._get_offsets(node))

    def get_tex(self, node: Expr | None = None) -> str:
        start, end = self._get_offsets(node)
        return self.formula.tex.text[start:end]

    def _get_offsets(self, node: Expr | None) -> tuple[int, int]:
        if node is not None:
            return node.start, node.end
        return (self.tokens[0].start, self.tokens[-1].end) if self.tokens else (0, 0)


class RelationChain:
    r"""`relations[i]` relates `operands[i]` to `operands[i + 1]`. A lone expression has none.

    `separator` is the token between this chain and the previous one of the same formula: `,`,
    `\quad`, `\implies`, `\\` and so on. `leading_text` and `trailing_text` hold adjacent `\text`.
    `modulus` is the n of a final `\pmod n`. `index` is the chain's index in its scope.
    """

    __slots__ = (
        "index", "leading_text", "modulus", "operands", "relations", "separator", "trailing_text",
    )  # fmt: skip

    def __init__(self, operands: list[Operand], relations: list[str]) -> None:
        self.operands = operands
        self.relations = relations
        self.separator = self.leading_text = self.trailing_text = ""
        self.modulus: Operand | None = None
        self.index = 0

    @property
    def formula(self) -> Formula:
        return self.operands[0].formula

    def get_span(self) -> Span:
        return self.operands[0].get_span().through(self.operands[-1].get_span())

    def iter_comparisons(self) -> Iterator["Relation"]:
        """Yield the relations that can be verified, such as `=` and `<`, with both operands."""
        for index, symbol in enumerate(self.relations):
            lhs, rhs = self.operands[index : index + 2]
            if symbol in commands.COMPARISONS and lhs.tokens and rhs.tokens:
                yield Relation(lhs, symbol, rhs, self, index)


class Relation(NamedTuple):
    """Two adjacent operands of `chain`; `position` is the index of `lhs` in it."""

    lhs: Operand
    symbol: str
    rhs: Operand
    chain: RelationChain
    position: int

    def get_span(self) -> Span:
        return self.lhs.get_span().through(self.rhs.get_span())


def parse_chains(formula: Formula, connectives: Container[str]) -> list[RelationChain]:
    r"""Split `formula` into chains. `\text` that starts with one of `connectives` is prose.

    A formula that starts with a relation gives a chain whose first operand has no tokens.
    """
    if not _HAS_RELATION.search(formula.tex.text):
        return [RelationChain([Operand(formula, None)], [])]
    if formula.tokens and formula.tokens[0].kind == "refused":
        # An equation with unparsed operands, so that the formula is counted as unchecked.
        return [RelationChain([Operand(formula, formula.tokens)] * 2, ["="])]
    chains = []
    for raw in split_chains(formula.tokens, connectives):
        operands = [Operand(formula, strip_punctuation(tokens)) for tokens in raw.operands]
        chain = RelationChain(operands, raw.relations)
        chain.separator = raw.separator
        chain.leading_text, chain.trailing_text = raw.leading_text, raw.trailing_text
        if raw.modulus:
            chain.modulus = Operand(formula, strip_punctuation(raw.modulus))
        chains.append(chain)
    return chains

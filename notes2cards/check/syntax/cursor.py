"""A position in a run of tokens."""

from abc import abstractmethod
from collections.abc import Sequence

from notes2cards.check.syntax.expr import MISSING, Expr, ExprKind, UncheckedError
from notes2cards.check.syntax.tokens import Token

END = Token("end", "", 0, 0)


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = [*tokens, END, END]
        self.position = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    @property
    def after_next(self) -> Token:
        return self.tokens[self.position + 1]

    @property
    def reached(self) -> int:
        """Where in the TeX the last token taken ends."""
        return self.tokens[self.position - 1].end

    def consume_token(self) -> Token:
        token = self.tokens[self.position]
        if token is END:
            raise UncheckedError("unexpected end of formula")
        self.position += 1
        return token

    def accept(self, sign: str) -> bool:
        token = self.tokens[self.position]
        if token.text != sign or token.kind != "sign":
            return False
        self.position += 1
        return True

    def argument(self, *, script: bool = False) -> list[Token]:
        r"""What TeX takes for one argument: a group's content, or one digit of `\frac12`."""
        token = self.consume_token()
        if token.text == "{}":
            return list(token.children)
        if token.kind == "number" and len(token.text) > 1:
            if script or not token.text.isdigit():
                raise UncheckedError("an argument of several digits has no braces")
            self.position -= 1
            self.tokens[self.position] = Token("number", token.text[1:], token.start + 1, token.end)
            return [Token("number", token.text[0], token.start, token.start + 1)]
        if token.kind == "group":
            raise UncheckedError("an argument in brackets has no braces")
        return [token]

    def scripts(self) -> tuple[list[Token], list[Token]]:
        """The subscript and the superscript that follow, in either order."""
        lower = self.argument(script=True) if self.accept("_") else []
        upper = self.argument(script=True) if self.accept("^") else []
        if not lower and self.accept("_"):
            lower = self.argument(script=True)
        return lower, upper


class BaseParser(Cursor):
    """The productions that the parsers of individual notations call back into."""

    open_bars = 0

    @abstractmethod
    def parse_inner(self, tokens: Sequence[Token]) -> Expr: ...

    @abstractmethod
    def parse_sum(self, until: str = "") -> Expr: ...

    @abstractmethod
    def parse_term(self) -> Expr: ...

    @abstractmethod
    def parse_factor(self) -> Expr: ...

    @abstractmethod
    def parse_postfix(self, expr: Expr) -> Expr: ...

    @abstractmethod
    def at_factor(self) -> bool: ...

    def parse_optional(self, tokens: Sequence[Token]) -> Expr:
        return self.parse_inner(tokens) if tokens else MISSING

    def items(self, tokens: Sequence[Token]) -> tuple[Expr, ...]:
        content = self.parse_inner(tokens)
        return content.args if content.kind == "tuple" and not content.text else (content,)


def build_syntax_error(token: Token) -> UncheckedError:
    if token.kind == "refused":
        return UncheckedError(token.text)
    if token.kind == "group":
        return UncheckedError("a bracket is not matched")
    return UncheckedError(f"`{token.text}` is not understood here")


def build_leaf(kind: ExprKind, token: Token) -> Expr:
    return Expr(kind, token.text, (), token.start, token.end)


def build_label(tokens: Sequence[Token]) -> Expr:
    """Tokens that only distinguish symbols."""
    text = " ".join(t.text + (build_label(t.children).text if t.children else "") for t in tokens)
    return Expr("words", text, (), tokens[0].start, tokens[-1].end)

"""A strict parser for one side of a relation. What it cannot read for certain, it refuses."""

from collections.abc import Sequence
from itertools import takewhile

from notes2cards.check.syntax import calculus, commands, primaries
from notes2cards.check.syntax.cursor import (
    END,
    BaseParser,
    build_label,
    build_leaf,
    build_syntax_error,
)
from notes2cards.check.syntax.expr import (
    Expr,
    ExprKind,
    UncheckedError,
    build_node,
    is_name,
)
from notes2cards.check.syntax.products import Factors, build_product_chain
from notes2cards.check.syntax.tokens import Token, split_tokens
from notes2cards.model.errors import MAX_NESTING

MAX_SLASHES = 12
_ENDS_PRODUCT = commands.OPERATORS | {r"\bmod", r"\mod", ":"}
_MARKS = frozenset({"*", "+", "-", r"\dagger", r"\top", r"\perp", r"\star", r"\times", "T", "H"})
_INFIX: dict[str, ExprKind] = {r"\over": "div", r"\choose": "binom"}
_SET_OPERATORS = (r"\cup", r"\setminus", r"\cap")
_STRUCTURE = commands.RELATIONS | {
    ",", ";", "|", r"\mid", *_INFIX, *_SET_OPERATORS, *commands.NEGATIONS,
}  # fmt: skip
_POSTFIX = frozenset({"^", "_", "'", "!", r"\%", r"\degree"})


def parse_expression(tokens: Sequence[Token]) -> Expr:
    """The expression, or an `unparsed` node that says what stood in the way."""
    try:
        return Parser((), 0).parse_inner(tokens)
    except UncheckedError as error:
        start, end = (tokens[0].start, tokens[-1].end) if tokens else (0, 0)
        return Expr("unparsed", str(error), (), start, end)


class Parser(BaseParser):
    def __init__(self, tokens: Sequence[Token], depth: int) -> None:
        super().__init__(tokens)
        self.depth = depth

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise UncheckedError("the formula is nested too deeply")

    def parse_inner(self, tokens: Sequence[Token]) -> Expr:
        """Parse the content of brackets, which may hold lists, conditions and relations."""
        if len(tokens) == 1 and tokens[0].kind in ("number", "letter"):
            return build_leaf("symbol" if tokens[0].kind == "letter" else "number", tokens[0])
        signs = [t.text for t in tokens if t.kind == "sign" and t.text in _STRUCTURE]
        if signs and (structured := self._parse_structured(list(tokens), signs)):
            return structured
        parser = Parser(tokens, self.depth)
        expr = parser.expression()
        if parser.next is not END:
            raise build_syntax_error(parser.next)
        return expr

    def _parse_structured(self, tokens: list[Token], signs: list[str]) -> Expr | None:
        for sign, kind in _INFIX.items():
            if signs.count(sign) == 1:
                return build_node(kind, *map(self.parse_inner, split_tokens(tokens, sign)))
        if signs.count(r"\mid") == 1:
            return build_node("given", *map(self._parse_event, split_tokens(tokens, r"\mid")))
        halves = split_tokens(tokens, "|")
        if len(halves) == 2 and halves[1] and halves[1][0].text not in ("_", "^"):
            return build_node("given", *map(self._parse_event, halves))
        if "," in signs or ";" in signs:
            return build_node("tuple", *map(self.parse_inner, split_tokens(tokens, ",", ";")))
        if relations := [sign for sign in signs if sign in commands.RELATIONS]:
            operands = map(self.parse_inner, split_tokens(tokens, *relations))
            return build_node("relation", *operands, text=" ".join(relations))
        return self._parse_set_operation(tokens, signs)

    def _parse_set_operation(self, tokens: list[Token], signs: list[str]) -> Expr | None:
        for sign in _SET_OPERATORS:
            if sign in signs:
                operands = map(self._parse_event, split_tokens(tokens, sign))
                return build_node("set_operation", *operands, text=sign)
        if tokens[0].text not in commands.NEGATIONS:
            return None
        self.descend()
        operand = self.parse_inner(tokens[1:])
        return Expr("set_operation", r"\neg", (operand,), tokens[0].start, operand.end)

    def _parse_event(self, tokens: list[Token]) -> Expr:
        r"""A lone sign is the result of a test, as in `P(D \mid +)`."""
        is_sign = len(tokens) == 1 and tokens[0].text in ("+", "-")
        return build_leaf("words", tokens[0]) if is_sign else self.parse_inner(tokens)

    def expression(self) -> Expr:
        expr = self.parse_sum()
        if self.accept(r"\bmod") or self.accept(r"\mod"):
            if expr.kind == "add":
                raise UncheckedError("the reach of `mod` is not clear")
            return build_node("mod", expr, self.parse_term())
        if self.accept(":"):
            return build_node("div", expr, self.parse_sum(), text=":")
        while self.accept("|"):
            expr = calculus.parse_between(self, expr)
            if self.next.text in commands.SIGNS:
                rest = self.parse_sum()
                expr = build_node("add", expr, *(rest.args if rest.kind == "add" else (rest,)))
        return expr

    def parse_sum(self, until: str = "") -> Expr:
        terms = [self._parse_signed_term()]
        while self.next.text in commands.SIGNS and not (until and self._next_term_contains(until)):
            terms.append(self._parse_signed_term())
        return build_node("add", *terms) if len(terms) > 1 else terms[0]

    def _next_term_contains(self, text: str) -> bool:
        following = self.tokens[self.position + 1 :]
        return any(
            t.text == text for t in takewhile(lambda t: t.text not in commands.SIGNS, following)
        )

    def _parse_signed_term(self) -> Expr:
        if self.next.text not in commands.SIGNS:
            return self.parse_term()
        sign = self.consume_token()
        return _apply_sign(sign, self.parse_term())

    def parse_term(self) -> Expr:
        factors: Factors = [("", self._parse_signed_factor())]
        slashes = 0
        while True:
            token = self.next
            if token.text in commands.TIMES or token.text in commands.DIVIDES:
                slashes += token.text in commands.DIVIDES
                if slashes > MAX_SLASHES:
                    raise UncheckedError("there are too many divisions in a row")
                factors.append((self.consume_token().text, self._parse_signed_factor()))
            elif token.text == "of" and factors[-1][1].kind == "percent":
                self.consume_token()
                factors.append((r"\times", self.parse_factor()))
            elif self.at_factor():
                self._juxtapose(factors)
            else:
                return build_product_chain(factors)

    def _parse_signed_factor(self) -> Expr:
        if self.next.text not in commands.SIGNS:
            return self.parse_factor()
        sign = self.consume_token()
        return _apply_sign(sign, self.parse_factor())

    def at_factor(self) -> bool:
        token = self.next
        if token.kind != "sign":
            return token is not END
        if token.text in ("|", r"\|"):
            return not self.open_bars and self.after_next.text not in ("_", "^")
        return token.text not in _ENDS_PRODUCT

    def _juxtapose(self, factors: Factors) -> None:
        sign, last = factors[-1]
        starts_with_digit = self.next.kind == "number"
        factor = self.parse_factor()
        if factor.kind == "group" and factor.text == "{}" and _starts_with_sign(factor.args[0]):
            raise UncheckedError("a sign inside braces may join two terms")
        integer_part = last.args[0] if last.kind == "neg" else last
        is_power = integer_part.kind == "symbol" and factor.kind == "pow"
        if (
            starts_with_digit
            and not is_power
            and integer_part.kind in ("number", "symbol", "words", "mixed")
        ):
            raise UncheckedError("a number follows with no sign before it")
        fraction = factor.args[0] if factor.kind == "percent" else factor
        if integer_part.kind == "number" and _is_plain_fraction(fraction):
            mixed = build_node("mixed", integer_part, fraction)
            if fraction is not factor:
                mixed = Expr("percent", factor.text, (mixed,), integer_part.start, factor.end)
            factors[-1] = (
                sign,
                mixed
                if integer_part is last
                else Expr("neg", "-", (mixed,), last.start, mixed.end),
            )
        else:
            factors.append(("", factor))

    def parse_factor(self) -> Expr:
        self.descend()
        token = self.next
        expr = self.parse_postfix(primaries.parse_operand(self))
        if token.kind == "letter" or token.text in commands.ACCENTS:
            expr = primaries.parse_application(self, expr)
        self.depth -= 1
        return expr

    def parse_postfix(self, expr: Expr) -> Expr:
        depth = self.depth
        while self.next.text in _POSTFIX:
            self.descend()
            if self.next.text in ("^", "_"):
                expr = self._parse_scripted(expr)
                continue
            sign = self.consume_token().text
            if sign == "'":
                expr = _apply_primes(expr, 1, self.reached)
            elif sign == "!":
                text = "!!" if self.accept("!") else "!"
                expr = Expr("factorial", text, (expr,), expr.start, self.reached)
            else:
                kind: ExprKind = "percent" if sign == r"\%" else "degrees"
                expr = Expr(kind, "", (expr,), expr.start, self.reached)
        self.depth = depth
        return expr

    def _parse_scripted(self, base: Expr) -> Expr:
        lower, upper = self.scripts()
        start, end = base.start, self.reached
        if lower and upper and base.kind in ("group", "abs") and base.text != "{}":
            body = base.args[0] if base.kind == "group" else base
            return Expr(
                "between", "", (body, self.parse_inner(lower), self.parse_inner(upper)), start, end
            )
        if lower:
            index_end = lower[-1].end if upper else end
            base = Expr("index", "", (base, *self._parse_subscripts(lower)), start, index_end)
        if not upper:
            return base
        first = upper[0].text
        if all(token.text in (r"\prime", "'") for token in upper):
            return _apply_primes(base, len(upper), end)
        if len(upper) == 1 and first in (r"\circ", r"\degree"):
            return Expr("degrees", "", (base,), start, end)
        if len(upper) == 1 and first in _MARKS and base.key not in ("e", "2", "10"):
            return Expr("marked", first, (base,), start, end)
        exponent = self.parse_inner(upper)
        is_bracketed = exponent.kind == "group" and exponent.text == "()" and base.key != "e"
        if is_bracketed and (is_name(base) or not exponent.unwrapped.args):
            return Expr("marked", "()", (base, exponent), start, end)
        return Expr("pow", "", (base, exponent), start, end)

    def _parse_subscripts(self, tokens: list[Token]) -> tuple[Expr, ...]:
        """`a_{ij}` has two subscripts, and one that is no expression is a label."""
        if len(tokens) > 1 and all(token.kind == "letter" for token in tokens):
            return tuple(self.parse_inner([token]) for token in tokens)
        try:
            return self.items(tokens)
        except UncheckedError:
            return (build_label(tokens),)


def _apply_sign(sign: Token, operand: Expr) -> Expr:
    if sign.text == "+":
        return operand
    return Expr("neg" if sign.text == "-" else "pm", sign.text, (operand,), sign.start, operand.end)


def _starts_with_sign(expr: Expr) -> bool:
    return (expr.args[0] if expr.kind == "add" else expr).kind in ("neg", "pm")


def _apply_primes(base: Expr, count: int, end: int) -> Expr:
    if base.kind == "prime":
        return Expr("prime", base.text + "'" * count, base.args, base.start, end)
    return Expr("prime", "'" * count, (base,), base.start, end)


def _is_plain_fraction(expr: Expr) -> bool:
    return expr.kind == "div" and all(arg.kind == "number" for arg in expr.args)

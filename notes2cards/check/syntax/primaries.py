"""The factors of a product: numbers, names, brackets, fractions, functions."""

from collections.abc import Callable

from notes2cards.check.syntax import calculus, calls, commands
from notes2cards.check.syntax.cursor import BaseParser, build_label, build_leaf, build_syntax_error
from notes2cards.check.syntax.expr import (
    Expr,
    ExprKind,
    UncheckedError,
    build_node,
    build_number,
    is_name,
    iter_names,
    walk,
)
from notes2cards.check.syntax.tokens import Token, split_tokens, strip_punctuation

_ENCLOSURES: dict[str, ExprKind] = {
    r"\lvert\rvert": "abs", r"\lVert\rVert": "norm", r"\lfloor\rfloor": "floor",
    r"\lceil\rceil": "ceil",
}  # fmt: skip
_LISTS = frozenset({"()", "[]", "(]", "[)", r"\{\}", r"\langle\rangle"})
_INCREMENTS = (r"\Delta", r"\delta")
_COMPOSITIONS = [[outer, r"\circ", inner] for outer in "fgh" for inner in "fgh"]


def parse_operand(parser: BaseParser) -> Expr:
    token = parser.consume_token()
    if token.kind == "letter":
        return calculus.parse_differential(parser, token) or _parse_symbol(parser, token)
    if token.kind == "number":
        return _parse_number(parser, token)
    if token.kind == "group":
        return _parse_group(parser, token)
    if token.kind in ("name", "words"):
        return calls.parse_named(parser, token)
    if token.kind == "environment":
        return _parse_environment(parser, token)
    if token.text in _COMMANDS:
        return _COMMANDS[token.text](parser, token)
    raise build_syntax_error(token)


def parse_application(parser: BaseParser, head: Expr) -> Expr:
    """A name with the brackets that follow it, which may hold arguments or a factor."""
    brackets = parser.next
    name = head.args[0] if head.kind == "pow" else head
    if brackets.text not in ("()", "[]") or not is_name(name):
        return head
    if name.key == "e" and (name is not head or [t.kind for t in brackets.children] != ["letter"]):
        return head
    content = _parse_group(parser, parser.consume_token())
    is_list = content.kind == "tuple" or content.args[0].kind in ("given", "relation")
    if is_list or name.key in commands.FUNCTION_SYMBOLS:
        return parser.parse_postfix(
            Expr("apply", "", (head, *content.args), head.start, content.end)
        )
    heads = [part.args[0] for part in walk(content) if part.kind == "beside"]
    is_factor = any(other.key == name.key and other not in heads for other in iter_names(content))
    return build_node("mul" if is_factor else "beside", head, parser.parse_postfix(content))


def _parse_symbol(parser: BaseParser, token: Token) -> Expr:
    r"""An increment such as `\Delta x` is one symbol, not a product."""
    if token.text in _INCREMENTS and parser.next.kind == "letter":
        variable = parser.consume_token()
        return Expr("symbol", f"{token.text} {variable.text}", (), token.start, variable.end)
    return build_leaf("symbol", token)


def _parse_number(parser: BaseParser, token: Token) -> Expr:
    digits = token.text
    if parser.next.text == "." and parser.after_next.text in (r"\bar", r"\dot"):
        digits += parser.consume_token().text
    if "." in digits and parser.next.text in (r"\bar", r"\dot"):
        parser.consume_token()
        period = parser.argument()
        if len(period) != 1 or not period[0].text.isdigit() or parser.next.text == r"\dot":
            raise UncheckedError("a repeating decimal is not understood")
        return Expr("repeating", f"{digits}({period[0].text})", (), token.start, parser.reached)
    if "." in digits:
        parser.accept(r"\dots")
    return build_leaf("number", token)


def _parse_group(parser: BaseParser, token: Token) -> Expr:
    if token.text in _ENCLOSURES:
        content = parser.parse_inner(token.children)
        return Expr(_ENCLOSURES[token.text], "", (content,), token.start, token.end)
    if token.text == "{}":
        content = parser.parse_inner(token.children)
        if content.kind in ("symbol", "number"):
            return content
        return Expr("group", token.text, (content,), token.start, token.end)
    if token.text not in _LISTS:
        raise build_syntax_error(token)
    if parser.next.text == "()" and [part.text for part in token.children[:4]] in _COMPOSITIONS:
        outer, inner = (build_leaf("symbol", part) for part in token.children[::2])
        value = build_node("apply", inner, *parser.items(parser.consume_token().children))
        return Expr("apply", "", (outer, value), token.start, parser.reached)
    items = parser.items(token.children)
    kind: ExprKind = "group" if len(items) == 1 and token.text in ("()", "[]") else "tuple"
    return Expr(kind, token.text, items, token.start, token.end)


def _parse_environment(parser: BaseParser, token: Token) -> Expr:
    is_cases = token.text in ("cases", "dcases")
    if not is_cases and token.text not in commands.MATRICES:
        raise UncheckedError(f"the environment `{token.text}` is not understood")
    rows = []
    for row in filter(None, split_tokens(token.children, "\\\\")):
        cells = split_tokens(row, "&")
        if is_cases:
            cells = cells if len(cells) > 1 else split_tokens(row, r"\quad")
            value, condition = cells[0], [part for cell in cells[1:] for part in cell]
            entries = [
                parser.parse_inner(strip_punctuation(value)),
                _parse_condition(parser, condition),
            ]
        else:
            entries = [parser.parse_inner(cell) for cell in cells]
        rows.append(Expr("row", "", tuple(entries), row[0].start, row[-1].end))
    if not rows:
        raise UncheckedError("an environment is empty")
    return Expr("cases" if is_cases else "matrix", token.text, tuple(rows), token.start, token.end)


def _parse_condition(parser: BaseParser, tokens: list[Token]) -> Expr:
    tokens = strip_punctuation([token for token in tokens if token.text != r"\quad"])
    if tokens[1:] and tokens[0].kind in ("words", "name") and tokens[1].kind != "group":
        tokens = tokens[1:]  # a leading "if", in any language
    try:
        return parser.parse_optional(tokens)
    except UncheckedError:
        return build_label(tokens)


def _parse_fraction(parser: BaseParser, token: Token) -> Expr:
    top, bottom = parser.argument(), parser.argument()
    if derivative := calculus.parse_derivative(parser, token, top, bottom):
        return derivative
    kind: ExprKind = "div" if token.text == r"\frac" else "binom"
    parts = parser.parse_inner(top), parser.parse_inner(bottom)
    return Expr(kind, token.text, parts, token.start, parser.reached)


def _parse_root(parser: BaseParser, token: Token) -> Expr:
    degree = (
        parser.parse_inner(parser.consume_token().children)
        if parser.next.text == "[]"
        else build_number(2)
    )
    is_plain = token.end - token.start == 1 and parser.next.kind in ("number", "group")
    radicand = parser.parse_inner(
        [parser.consume_token()] if is_plain else parser.argument(script=True)
    )
    return Expr("root", "", (radicand, degree), token.start, parser.reached)


def _parse_accent(parser: BaseParser, token: Token) -> Expr:
    base = parser.parse_inner(parser.argument())
    return Expr("accent", token.text[1:], (base,), token.start, parser.reached)


def _parse_bars(parser: BaseParser, token: Token) -> Expr:
    parser.open_bars += 1
    content = parser.parse_sum()
    parser.open_bars -= 1
    if not parser.accept(token.text):
        raise UncheckedError("a bar is not matched")
    if content.kind == "number" and parser.next.kind == "letter":
        raise UncheckedError("it is not clear how the bars pair up")
    kind: ExprKind = "abs" if token.text == "|" else "norm"
    return Expr(kind, "", (content,), token.start, parser.reached)


def _parse_brace(parser: BaseParser, token: Token) -> Expr:
    content = parser.parse_inner(parser.argument())
    _, note = parser.scripts() if content.kind != "dots" else ([], [])
    if note and token.text == r"\underbrace":
        raise UncheckedError("a power stands on a brace")
    return Expr("group", "{}", (content,), token.start, parser.reached)


def _parse_selection(parser: BaseParser, token: Token) -> Expr:
    """`{}^nC_r` and `{}_nP_r`."""
    top = parser.parse_inner(parser.argument(script=True))
    symbol = parser.consume_token().text
    if symbol not in ("C", "P") or not parser.accept("_"):
        raise build_syntax_error(token)
    bottom = parser.parse_inner(parser.argument(script=True))
    ways = Expr("binom", "", (top, bottom), token.start, parser.reached)
    orders = Expr("factorial", "!", (bottom,), token.start, parser.reached)
    return ways if symbol == "C" else build_node("mul", ways, orders)


_COMMANDS: dict[str, Callable[[BaseParser, Token], Expr]] = {
    r"\frac": _parse_fraction,
    r"\binom": _parse_fraction,
    r"\sqrt": _parse_root,
    "^": _parse_selection,
    "_": _parse_selection,
    "|": _parse_bars,
    r"\|": _parse_bars,
    r"\underbrace": _parse_brace,
    r"\overbrace": _parse_brace,
    r"\dots": lambda _, token: build_leaf("dots", token),
    r"\infty": lambda _, token: build_leaf("infinity", token),
    r"\sum": calculus.parse_series,
    r"\prod": calculus.parse_series,
    r"\lim": calculus.parse_limit,
    r"\nabla": calculus.parse_nabla,
    r"\partial": calculus.parse_partial,
    r"\int": calculus.parse_integral,
    r"\oint": calculus.parse_integral,
    r"\iint": calculus.parse_double_integral,
    **dict.fromkeys(commands.ACCENTS, _parse_accent),
}

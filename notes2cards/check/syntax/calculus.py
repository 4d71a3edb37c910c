"""The notation of sums, limits, integrals and derivatives."""

from collections.abc import Sequence

from notes2cards.check.syntax.commands import ACCENTS
from notes2cards.check.syntax.cursor import BaseParser, Cursor, build_syntax_error
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    ExprKind,
    UncheckedError,
    build_node,
    build_number,
    is_name,
    walk,
)
from notes2cards.check.syntax.tokens import Token, split_tokens

_INTEGRALS = (r"\int", r"\oint")
_COORDINATES = frozenset("xyzt")
_NABLAS = {r"\cdot": "div", r"\times": "curl", "^": "laplacian"}
_NEVER_VARIABLES = frozenset("abcde")


def at_differential(cursor: Cursor) -> bool:
    return _is_differential(cursor.next, cursor.after_next)


def _is_differential(first: Token, second: Token) -> bool:
    return first.text == "d" and second.kind == "letter" and second.text not in _NEVER_VARIABLES


def parse_differential(parser: BaseParser, token: Token) -> Expr | None:
    if not _is_differential(token, parser.next):
        return None
    variable = _parse_variable(parser)
    return Expr("differential", "", (variable,), token.start, variable.end)


def _parse_variable(parser: BaseParser) -> Expr:
    """A symbol with its subscript and primes."""
    first = parser.position
    parser.consume_token()
    while parser.accept("'"):
        pass
    if parser.accept("_"):
        parser.argument(script=True)
    return parser.parse_inner(parser.tokens[first : parser.position])


def parse_series(parser: BaseParser, token: Token) -> Expr:
    """Where the subscript is neither `i` nor `i = a` nor a range, it stands as `lower`."""
    below, above = parser.scripts()
    index, lower, upper = MISSING, parser.parse_optional(below), parser.parse_optional(above)
    if is_name(lower):
        index, lower = lower, MISSING
    elif lower.kind == "relation" and lower.text in ("=", r"\ge") and is_name(lower.args[0]):
        if lower.text != "=" and upper is MISSING:
            upper = Expr("infinity", r"\infty", (), lower.start, lower.end)
        index, lower = lower.args
    elif lower.kind == "relation" and lower.text == r"\le \le" and is_name(lower.args[1]):
        lower, index, upper = lower.args
    body = parser.parse_term()
    kind: ExprKind = "sum" if token.text == r"\sum" else "product"
    return Expr(kind, "", (body, index, lower, upper), token.start, body.end)


def parse_limit(parser: BaseParser, token: Token) -> Expr:
    parts = split_tokens(parser.scripts()[0], r"\to")
    if [part.text for part in parts[0]] in (["n"], ["k"], ["m"]) and len(parts) == 1:
        parts.append([Token("sign", r"\infty", parts[0][0].start, parts[0][0].end)])
    if len(parts) != 2:
        raise UncheckedError("a limit has no variable or target")
    variable, target = parts
    side, target = split_limit_side(target)
    body = parser.parse_sum(until=r"\lim")
    parts_read = body, parser.parse_inner(variable), parser.parse_inner(target)
    return Expr("limit", side, parts_read, token.start, body.end)


def split_limit_side(target: list[Token]) -> tuple[str, list[Token]]:
    """The sign of `0^+`, if there is one, and the target without it."""
    if len(target) > 1:
        last = target[-1].children[-1] if target[-1].children else target[-1]
        if last.text in ("+", "-"):
            return last.text, target[: -2 if target[-2].text == "^" else -1]
    return "", target


def parse_integral(parser: BaseParser, token: Token) -> Expr:
    r"""In `\int \frac{dx}{x}` the differential stays in the body, where it stands for 1."""
    lower, upper = map(parser.parse_optional, parser.scripts())
    if parser.next.text == "{}" and _ends_with_differential(parser.next.children):
        # In `\int{\int{u du} dv}` the braces enclose the integrand with its differential.
        braces = parser.consume_token()
        inner = parser.parse_inner([token, *braces.children])
        if inner.kind != "integral":
            raise build_syntax_error(braces)
        return Expr(
            "integral", token.text, (*inner.args[:2], lower, upper), token.start, braces.end
        )
    closing = _parse_closing_differential(parser)
    if closing is None:
        body = parser.parse_term()
        inside = [part for part in walk(body) if part.kind == "differential"]
        variable = inside[0].args[0] if len(inside) == 1 else MISSING
    else:
        integrand = parser.tokens[parser.position : closing]
        parser.position = closing + 1
        variable = _parse_variable(parser)
        if parser.next.text in ("()", "^") and integrand:
            raise UncheckedError("an integral is taken against a measure")
        if integrand:
            body = parser.parse_inner(integrand)
        else:
            body = (
                parser.parse_term()
                if parser.at_factor() and not at_differential(parser)
                else build_number(1)
            )
    return Expr("integral", token.text, (body, variable, lower, upper), token.start, parser.reached)


def _ends_with_differential(tokens: Sequence[Token]) -> bool:
    return len(tokens) > 2 and _is_differential(tokens[-2], tokens[-1])


def parse_double_integral(parser: BaseParser, token: Token) -> Expr:
    """In x and y, over the region that stands as `lower`."""
    region, closing = (
        parser.parse_optional(parser.scripts()[0]),
        _parse_closing_differential(parser),
    )
    area = [part.text for part in parser.tokens[closing : (closing or 0) + 4]]
    length = 2 if area[:2] == ["d", "A"] else 4 * ("".join(area) in ("dxdy", "dydx"))
    if closing is None or closing == parser.position or not length or region is MISSING:
        raise build_syntax_error(token)
    body = parser.parse_inner(parser.tokens[parser.position : closing])
    parser.position = closing + length - 1
    end = parser.consume_token().end
    return Expr("integral", token.text, (body, MISSING, region, MISSING), token.start, end)


def _parse_closing_differential(parser: BaseParser) -> int | None:
    tokens, inner = parser.tokens, 0
    for position in range(parser.position, len(tokens) - 2):
        if tokens[position].text in _INTEGRALS:
            inner += 1
        elif _is_differential(tokens[position], tokens[position + 1]):
            if not inner:
                return position
            inner -= 1
    return None


def parse_derivative(
    parser: BaseParser, token: Token, top: list[Token], bottom: list[Token]
) -> Expr | None:
    if not top or len(bottom) < 2 or token.text != r"\frac":
        return None
    sign = top[0].text
    if (
        sign not in ("d", r"\partial")
        or bottom[0].text != sign
        or any(part.text == "/" for part in bottom)
    ):
        return None
    if bottom[1].kind == "sign" and bottom[1].text not in ACCENTS:
        return None
    if len(top) == len(bottom) == 2 and top[1].text == bottom[1].text == "()":
        return _parse_jacobian(parser, token, top[1], bottom[1])
    variables: list[Expr] = []
    for part in _after_each(sign, bottom):
        variable, order = parser.parse_inner(part), "1"
        if variable.kind == "pow":
            variable, order = variable.args[0], variable.args[1].key
        if not is_name(variable) or len(order) > 1 or not order.isdigit() or order == "0":
            raise UncheckedError("a derivative is not understood")
        variables += [variable] * int(order)
    above = Cursor(top[1:])
    _, written_order = above.scripts()
    written = above.tokens[above.position : -2]
    body = parser.parse_inner(written) if written else parser.parse_term()
    result = Expr("derivative", sign, (body, *variables), token.start, parser.reached)
    if not written_order and len(variables) > 1:
        # With respect to a power, such as a variance.
        power = parser.parse_inner(bottom[1:])
        rates = [result.with_args(part, variables[0]) for part in (body, power)]
        return build_node("div", *rates, text=r"\frac")
    if written and is_name(body) and parser.next.text == "()":
        point = parser.items(parser.next.children)
        if len(point) > 1 or point[0].kind == "number" or point[0].key == variables[0].key:
            return Expr("apply", "", (result, *point), token.start, parser.consume_token().end)
    return result


def _parse_jacobian(parser: BaseParser, token: Token, top: Token, bottom: Token) -> Expr:
    variables = parser.items(bottom.children)
    rows = [
        build_node(
            "row", *[build_node("derivative", name, by, text=r"\partial") for by in variables]
        )
        for name in parser.items(top.children)
    ]
    if len(rows) < 2 or not all(map(is_name, variables)):
        raise UncheckedError("a derivative is not understood")
    return Expr("matrix", "vmatrix", tuple(rows), token.start, parser.reached)


def parse_partial(parser: BaseParser, token: Token) -> Expr:
    r"""`\partial_x u`, `\partial_x^2 u` and `\partial u / \partial x`."""
    if parser.next.kind == "letter":
        name = _parse_variable(parser)
        if not parser.accept("/") or not parser.accept(token.text) or parser.next.kind != "letter":
            raise UncheckedError("a derivative is not understood")
        variable = _parse_variable(parser)
        return Expr("derivative", token.text, (name, variable), token.start, variable.end)
    below, above = parser.scripts()
    order = above[0].text if above else "1"
    if not below or order not in ("1", "2", "3") or any(t.text not in _COORDINATES for t in below):
        raise UncheckedError("a derivative is not understood")
    variables = [parser.parse_inner([symbol]) for symbol in below] * int(order)
    body = parser.parse_factor()
    return Expr("derivative", token.text, (body, *variables), token.start, body.end)


def parse_nabla(parser: BaseParser, token: Token) -> Expr:
    """A gradient, divergence, curl or Laplacian of a name, perhaps at a point."""
    name = next((name for sign, name in _NABLAS.items() if parser.accept(sign)), "grad")
    if name == "laplacian" and [part.text for part in parser.argument(script=True)] != ["2"]:
        raise UncheckedError("a derivative is not understood")
    field = parser.parse_factor()
    head, *point = field.args if field.kind == "apply" else (field,)
    result = Expr("call", f"∇{name}", (head,), token.start, head.end)
    return Expr("apply", "", (result, *point), token.start, field.end) if point else result


def _after_each(sign: str, tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = []
    for token in tokens:
        if token.text == sign:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def parse_between(parser: BaseParser, body: Expr) -> Expr:
    """What follows the bar of `F(x) |_a^b`."""
    lower, upper = map(parser.parse_optional, parser.scripts())
    if lower is MISSING:
        raise UncheckedError("a bar is not matched")
    return Expr("between", "|", (body, lower, upper), body.start, parser.reached)

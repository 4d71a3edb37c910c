"""Named functions, and how far their arguments reach."""

from collections.abc import Callable

from notes2cards.check.syntax import calculus, commands
from notes2cards.check.syntax.cursor import BaseParser, build_label, build_leaf
from notes2cards.check.syntax.expr import MISSING, Expr, build_ambiguity, build_node
from notes2cards.check.syntax.products import Factors, build_product_chain
from notes2cards.check.syntax.tokens import Token

_INVERTIBLE = frozenset({"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh"})
_ARGUMENT_SIGNS = commands.ACCENTS | {r"\frac", r"\sqrt", "|"}
_BRACKETS = ("()", "[]", r"\{\}")


def parse_named(parser: BaseParser, token: Token) -> Expr:
    """A function with its arguments, or else just words."""
    name = token.text
    is_unit = name in ("min", "sec") and not parser.at_factor() and parser.next.text != "_"
    is_function = "\\" + name in commands.FUNCTIONS and not is_unit
    takes_bare = is_function or (name in ("E", "Var") and parser.next.kind == "letter")
    if not takes_bare and token.kind == "words" and parser.next.text not in ("()", "[]"):
        return build_leaf("words", token)
    before = parser.position
    lower, upper = parser.scripts()
    if not takes_bare and parser.next.text not in _BRACKETS:
        parser.position = before
        return build_leaf("words", token)
    call = _make_call_builder(parser, token, lower, parser.parse_optional(upper))
    is_raised = parser.next.text == "{}" and parser.after_next.text == "^"
    if parser.next.text in _BRACKETS or is_raised:
        return _parse_bracketed_call(parser, call, is_function)
    return _parse_bare_call(parser, call)


def _make_call_builder(
    parser: BaseParser, token: Token, lower: list[Token], power: Expr
) -> Callable[..., Expr]:
    """What makes the node of a function, with its scripts, once the arguments have been read."""
    name = token.text
    if power.key == "neg:-(1)":
        name, power = "arc" + name if name in _INVERTIBLE else name + "^{-1}", MISSING

    def call(*arguments: Expr) -> Expr:
        start, end = token.start, parser.reached
        if name == "log" and len(arguments) == 1:
            result = Expr("log", name, (*arguments, parser.parse_optional(lower)), start, end)
        elif lower:
            head = build_node("index", build_leaf("symbol", token), build_label(lower))
            result = Expr("apply", "", (head, *arguments), start, end)
        else:
            result = Expr("call", name, arguments, start, end)
        return result if power is MISSING else Expr("pow", "", (result, power), start, end)

    return call


def _parse_bracketed_call(parser: BaseParser, call: Callable[..., Expr], is_function: bool) -> Expr:
    r"""`\ln(x)^2` may square the logarithm or x, and `\sin(n + 1)x` may take in the x."""
    brackets = parser.consume_token()
    arguments = parser.items(brackets.children)
    result = call(*arguments)
    is_open = parser.next.text in ("^", "!", "()") or parser.next.kind == "letter"
    if not is_function or len(arguments) > 1 or not is_open or calculus.at_differential(parser):
        return result
    before = parser.position
    outside = parser.parse_postfix(result)
    parser.position = before
    inside = parser.parse_postfix(Expr("group", "()", arguments, brackets.start, brackets.end))
    if outside is result:
        factor = parser.parse_factor()
        outside, inside = build_node("mul", outside, factor), build_node("mul", inside, factor)
    return build_ambiguity("what follows a bracket", outside, call(inside))


def _parse_bare_call(parser: BaseParser, call: Callable[..., Expr]) -> Expr:
    r"""The argument is 2x in `\sin 2x \cos x`, but may be x or xy in `\sin x y`."""
    minus = parser.next if parser.accept("-") else None
    is_braced = parser.next.text == "{}"
    factors: Factors = [("", parser.parse_factor())]
    while not is_braced and _extends_argument(parser, factors[-1][1]):
        factors.append(("", parser.parse_factor()))
    if parser.next.text == "/" and parser.after_next.kind == "number" and not is_braced:
        factors.append((parser.consume_token().text, parser.parse_factor()))

    def build_call_with_extent(count: int) -> Expr:
        argument = build_product_chain(factors[:count])
        if minus:
            argument = Expr("neg", "-", (argument,), minus.start, argument.end)
        return build_product_chain([("", call(argument)), *factors[count:]])

    shortest = 1 + (factors[0][1].kind == "number" and len(factors) > 1 and not factors[1][0])
    longest = build_call_with_extent(len(factors))
    sign, last = factors[shortest - 1]
    if last.kind in ("beside", "mul") and last.args[1].kind != "symbol" and not is_braced:
        factors[shortest - 1 : shortest] = [(sign, last.args[0]), ("", last.args[1])]
    if shortest == len(factors):
        return longest
    interpretations = [longest, build_call_with_extent(shortest)]
    if last.kind == "beside" and last.args[1].unwrapped.kind == "add":
        interpretations.reverse()
    return build_ambiguity("the reach of a function", *interpretations)


def _extends_argument(parser: BaseParser, last: Expr) -> bool:
    token = parser.next
    if last.kind == "degrees" or token.text == "e" or calculus.at_differential(parser):
        return False
    return token.kind == "letter" or (token.text in _ARGUMENT_SIGNS and parser.at_factor())

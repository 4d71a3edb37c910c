r"""The expressions that can be bound: names, and terms such as `P(A)` or `\sum x_i`."""

from notes2cards.check.syntax.expr import Expr, is_name, match_call

_DEVIATION_SYMBOLS = (r"\sigma", r"\tau")


def get_term_key(expr: Expr) -> str | None:
    """Return the key of `expr` in `Environment.values`, or None if it cannot be bound."""
    if is_name(expr) or expr.kind == "words" or is_variance(expr):
        return expr.key
    if call := match_call(expr):
        return f"{call[0]}({','.join(argument.key for argument in call[1])})"
    if expr.kind == "sum":
        return f"sum({expr.args[0].key})"  # authors often omit the limits when they repeat a sum
    return None


def get_sequence_key(name: Expr) -> str:
    """Return the key of the sequence `name_n` in `Environment.functions`."""
    return name.key + "_"


def get_head(expr: Expr) -> Expr:
    """Return the innermost name of a term: `f` for `f'(2)`."""
    while expr.args and expr.kind != "call":
        expr = expr.args[0]
    return expr


def is_variance(expr: Expr) -> bool:
    if expr.kind != "pow" or expr.args[1].key != "2" or not is_name(expr.args[0]):
        return False
    head = get_head(expr).text
    return head in _DEVIATION_SYMBOLS or (head == "s" and expr.args[0].kind == "index")


def match_counter(subscript: Expr) -> tuple[str, int] | None:
    """Return `("n", 1)` for the subscript `n + 1`."""
    counter, *shift = subscript.args if subscript.kind == "add" else (subscript,)
    if counter.key not in ("n", "k") or [part.key for part in shift] not in ([], ["1"], ["2"]):
        return None
    return counter.key, int(shift[0].key) if shift else 0

r"""Lowering `E[X]`, `P(A \mid B)`, `\Phi(z)` and the symbols of tables to terms."""

import re
from collections.abc import Mapping

from notes2cards.check.binding.environment import Binding
from notes2cards.check.evaluation.probability import terms
from notes2cards.check.evaluation.probability.terms import Term, build_distribution, build_term
from notes2cards.check.syntax import commands
from notes2cards.check.syntax.expr import (
    MISSING,
    Expr,
    UncheckedError,
    build_node,
    build_number,
    is_name,
    iter_names,
    match_call,
    replace_node,
)
from notes2cards.check.syntax.parser import parse_expression
from notes2cards.check.syntax.tokens import tokenize

STANDARD_NORMAL = build_distribution("normal", [("mean variance", map(build_number, (0, 1)))])
_MOMENTS = {
    **dict.fromkeys(("E", r"\mathcal{E}"), Term.MEAN),
    **dict.fromkeys(("Var", "var", "V", r"\mathbf{Var}"), Term.VARIANCE),
    **dict.fromkeys(("SD", "sd", r"\sigma"), Term.DEVIATION),
    **dict.fromkeys(("Cov", "cov"), Term.COVARIANCE),
    **dict.fromkeys(("Corr", "corr", r"\rho"), Term.CORRELATION),
}
_SUBSCRIPTED = {
    "f": Term.DENSITY, "p": Term.DENSITY, "F": Term.CDF, "M": Term.MGF, "G": Term.PGF,
    r"\mu": Term.MEAN, r"\sigma": Term.DEVIATION,
}  # fmt: skip
_TABLES = {"z": ("normal", 0), "t": ("t", 1), r"\chi": ("chi-squared", 1), "F": ("F", 2)}
_LEVEL = re.compile(r"0?[.,](?:0?(?:1|5|25)|0{2}[15]|0{3}5|9{1,3}5?|975)0?")


def fill_template(tex: str, **values: Expr) -> Expr:
    expr = parse_expression(tokenize(tex))
    for name in [name for name in iter_names(expr) if name.key in values]:
        expr = replace_node(expr, name, values[name.key])
    return expr


def match_table_symbol(expr: Expr) -> tuple[str, list[Expr], list[Expr]]:
    r"""Return the distribution, the degrees and the levels of `t_9` or `\chi^2_{0.95}(2)`."""
    call = match_call(expr) if expr.kind != "call" else None
    head, arguments = (expr.args[0], list(call[1])) if call else (expr, [])
    is_squared = head.kind == "pow" and head.args[1].key == "2"
    head = head.args[0] if is_squared else head
    head, *subscripts = head.args if head.kind == "index" else (head,)
    name, count = _TABLES.get(head.key, ("", -1))
    arguments = subscripts + arguments
    levels = [a for a in arguments if _LEVEL.fullmatch((a.args[0] if a.kind == "div" else a).key)]
    degrees = [each for each in arguments if each not in levels]
    is_valid = len(degrees) == count and is_squared == (name == "chi-squared")
    return (name, degrees, levels) if is_valid else ("", [], [])


def _build_tabulated(name: str, degrees: list[Expr]) -> Expr:
    roles = " ".join(["df"] * len(degrees))
    return build_distribution(name, [(roles, degrees)]) if degrees else STANDARD_NORMAL


class Lowering:
    """`values` binds the random variables. `conventions` has the symbols that mean what they do in
    statistics: `Z` for a standard normal variable, `z` for the symbols of tables, `\\Phi` and `V`.
    """

    def __init__(self, values: Mapping[str, Binding], conventions: frozenset[str]) -> None:
        self.values, self.conventions = values, conventions

    def lower(self, expr: Expr) -> Expr:
        if lowered := self._lower_call(expr) or self._lower_critical_value(expr):
            return lowered
        if expr.kind == "index" and expr.args[0].key in (r"\mu", r"\sigma"):
            return self._lower_subscripted(expr, MISSING, expr) or expr
        if expr.kind == "beside" and expr.args[1].kind == "pow":
            brackets, exponent = expr.args[1].args
            call = Expr("beside", "", (expr.args[0], brackets), expr.start, brackets.end)
            if term := self._lower_call(call):
                return _raise_term(Expr("pow", "", (term, exponent), expr.start, expr.end))
        lowered = expr if is_name(expr) else expr.with_args(*map(self.lower, expr.args))
        return _raise_term(lowered) if expr.kind == "pow" else lowered

    def _lower_call(self, expr: Expr) -> Expr | None:
        name, arguments = match_call(expr) or ("", ())
        if expr.kind == "mul" and [expr.args[0].key, expr.args[-1].text] == ["P", r"\{\}"]:
            name, arguments = ("P", expr.args[1].args) if len(expr.args) == 2 else ("", ())
        if not arguments:
            return None
        *bodies, condition = (*arguments, MISSING)
        if arguments[0].kind == "given" and len(arguments) == 1:
            body, condition = arguments[0].args
            bodies = list(body.args) if body.kind == "tuple" and not body.text else [body]
        head = expr.args[0]
        if name in ("P", "Prob") or (name == r"\pi" and bodies[0].kind == "relation"):
            event = build_node("tuple", *bodies) if bodies[1:] else bodies[0]
            return self._build_conditional(Term.PROBABILITY, [event], condition, expr)
        if (term := _MOMENTS.get(name)) and (name != "V" or name in self.conventions):
            is_valid = len(bodies) == 1 + (term in (Term.COVARIANCE, Term.CORRELATION))
            return self._build_conditional(term, bodies, condition, expr) if is_valid else None
        if len(arguments) > 1 or expr.kind == "call":
            return None
        if name in (r"\Phi", r"pow:(\Phi,neg:-(1))") and r"\Phi" in self.conventions:
            term = Term.CDF if name == r"\Phi" else Term.QUANTILE
            return build_term(term, STANDARD_NORMAL, self.lower(arguments[0]), at=expr)
        is_function = head.kind == "index" and head.args[0].key not in (r"\mu", r"\sigma")
        return self._lower_subscripted(head, arguments[0], expr) if is_function else None

    def _lower_subscripted(self, head: Expr, argument: Expr, at: Expr) -> Expr | None:
        term, variable = _SUBSCRIPTED.get(head.args[0].key), head.args[1]
        if not term or len(head.args) > 2 or not terms.find_distribution_key(variable, self.values):
            return None
        return build_term(term, variable, argument, at=at)

    def _build_conditional(self, term: Term, bodies: list[Expr], condition: Expr, at: Expr) -> Expr:
        """If a distribution is stated for `θ | x`, that is the variable, with no condition left."""
        if condition is not MISSING:
            pairs = [(n, build_node("given", n, condition)) for b in bodies for n in iter_names(b)]
            for name, variable in (pair for pair in pairs if pair[1].key in self.values):
                variable.start, variable.end = name.start, name.end
                bodies, condition = [replace_node(b, name, variable) for b in bodies], MISSING
        lower = self._lower_event if term is Term.PROBABILITY else self.lower
        return build_term(term, *map(lower, (*bodies, condition)), at=at)

    def _lower_event(self, event: Expr) -> Expr:
        def combine(sign: str, *operands: Expr) -> Expr:
            lowered = tuple(map(self._lower_event, operands))
            return Expr("set_operation", sign, lowered, event.start, event.end)

        kind, args = event.kind, event.args
        if kind == "relation":
            return event.with_args(*map(self._lower_variable, args))
        if kind in ("group", "set_operation") or event is MISSING:
            return event.with_args(*map(self._lower_event, args))
        if kind == "tuple" or (kind == "mul" and all(map(is_capital, args))):
            return combine(r"\cap", *args)
        is_complement = kind == "pow" and args[1].key in commands.COMPLEMENTS
        if is_complement or (kind, event.text) in (("accent", "bar"), ("prime", "'")):
            return combine(r"\neg", args[0])
        if kind in ("words", "marked") and re.match(r"not? |-$", event.text):
            return combine(r"\neg", Expr(kind, event.text.partition(" ")[2] or "+", args))
        if kind != "words" and (not is_name(event) or event.key == r"\Omega"):
            raise UncheckedError("an event is not understood")
        return event

    def _lower_variable(self, side: Expr) -> Expr:
        if side.kind == "abs":
            return side.with_args(self._lower_variable(side.args[0]))
        if side.key == "Z" and "Z" in self.conventions and "Z" not in self.values:
            return STANDARD_NORMAL
        name, degrees, levels = match_table_symbol(side)
        is_tabulated = degrees and not levels and all(each.key.isdigit() for each in degrees)
        is_meant = name == "chi-squared" or "z" in self.conventions
        return _build_tabulated(name, degrees) if is_tabulated and is_meant else self.lower(side)

    def _lower_critical_value(self, expr: Expr) -> Expr | None:
        """Tables are indexed by the lower tail, the upper tail, or both tails."""
        name, degrees, levels = match_table_symbol(expr)
        if len(levels) != 1 or not (degrees or "z" in self.conventions):
            return None
        tails = ("1 - a", "a", "1 - a/2", "(1 + a)/2")[: 4 if name in ("normal", "t") else 2]
        options = [fill_template(tail, a=_make_exact(levels[0])) for tail in tails]
        level = build_node("either", *options, text="the tail")
        return build_term(Term.QUANTILE, _build_tabulated(name, degrees), level, at=expr)


def _make_exact(expr: Expr) -> Expr:
    """Return `expr` with decimals as fractions, which the tolerance policy does not round."""
    if expr.kind != "number" or expr.text.isdigit():
        return expr.with_args(*map(_make_exact, expr.args))
    digits = re.split("[.,]", expr.text)[1]
    return build_node("div", build_number(int(digits)), build_number(10 ** len(digits)))


def _raise_term(power: Expr) -> Expr:
    """`E(X - m)^2` may be the mean of a square."""
    term, exponent = power.args
    if not terms.is_term(term) or term.text != Term.MEAN:
        return power
    square = Expr("pow", "", (term.args[1], exponent), power.start, power.end)
    inside = build_term(Term.MEAN, square, term.args[2], at=power)
    return build_node("either", power, inside, text="the operand of E")


def is_capital(name: Expr) -> bool:
    """True for `X` and `A_1`: the convention for random variables and events."""
    base = name.args[0] if name.kind == "index" else name
    return base.kind == "symbol" and len(base.text) == 1 and base.text.isupper()

"""Instances in numbers of an earlier term in symbols: `Beta(6, 13)` after `Beta(a + k, b + m)`."""

from collections.abc import Iterator, Sequence

from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.terms import get_term_key
from notes2cards.check.claims.claim import Claim, ClaimKind, Operator
from notes2cards.check.discourse.annotations import Modality
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.evaluation.comparison import compare_expressions
from notes2cards.check.syntax.chains import Operand
from notes2cards.check.syntax.expr import Expr, is_name, iter_names, match_call

MAX_CHAIN_DISTANCE = 10
MAX_TEMPLATE_COUNT = 6


def extract_instances(scope: Scope, environments: Sequence[Environment]) -> Iterator[list[Claim]]:
    templates: dict[tuple[str, int], list[tuple[int, Operand]]] = {}
    for chain in scope.chains:
        tex = chain.operands[-1].formula.tex.text
        for operand in chain.operands[bool(chain.relations) :] if "," in tex and "(" in tex else ():
            name, arguments = match_call(operand.expr) or ("", ())
            if len(arguments) < 2:
                continue
            earlier = templates.setdefault((name, len(arguments)), [])
            if any(name for argument in arguments for name in iter_names(argument)):
                earlier.append((chain.index, operand))
            elif earlier and chain.index - earlier[-1][0] <= MAX_CHAIN_DISTANCE:
                yield [
                    _build_claim(template, operand, environments[chain.index], is_latest=not rank)
                    for rank, (_, template) in enumerate(earlier[: -MAX_TEMPLATE_COUNT - 1 : -1])
                ]


def _build_claim(
    template: Operand, instance: Operand, environment: Environment, *, is_latest: bool
) -> Claim:
    formulas, values = (_build_tuple(each, environment) for each in (template, instance))
    mismatches = [
        formula
        for formula, value in zip(formulas.args, values.args, strict=True)
        if not compare_expressions(formula, "=", value, environment, with_bindings=True).holds
    ]
    # Only the agreement of all other arguments shows that this is an instance of the template.
    is_instance = is_latest and len(mismatches) == 1 and not is_name(mismatches[0])
    assert environment.chain
    modality = environment.scope.discourse.annotate_chain(environment.chain).modality
    return Claim(
        ClaimKind.EVALUATION,
        Operator.SUBSTITUTION,
        template.with_expr(formulas),
        "=",
        instance.with_expr(values),
        modality if is_instance else Modality.QUESTIONED,
        environment,
        instance.get_span(),
        (instance,),
        with_bindings=True,
    )


def _build_tuple(call: Operand, environment: Environment) -> Expr:
    _, arguments = match_call(call.expr) or ("", ())
    items = tuple(_name_bound_sums(argument, environment) for argument in arguments)
    return Expr("row", "", items, call.expr.start, call.expr.end)


def _name_bound_sums(expr: Expr, environment: Environment) -> Expr:
    r"""Once `\sum x_i` has a value, `\sum x_i + a` is not a sum of `x_i + a`."""
    if expr.kind == "sum" and (key := get_term_key(expr)) and key in environment.values:
        return Expr("symbol", key, (), expr.start, expr.end)
    if expr.kind not in ("add", "neg", "group"):
        return expr
    return expr.with_args(*[_name_bound_sums(arg, environment) for arg in expr.args])

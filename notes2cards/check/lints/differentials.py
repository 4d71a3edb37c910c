"""wrong-differential: the notation of an integral shows that another variable is meant."""

from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.binders import INTEGRALS, Binder, iter_integrals
from notes2cards.check.lints.context import (
    OperandContext,
    collect_nearby_symbols,
    iter_chain_warnings,
    iter_contexts,
)
from notes2cards.check.lints.fragments import build_replacement_warning
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.tokens import Token

_CONSTANTS = frozenset({"e", "i", r"\pi"})
_IMPLICIT_DEPENDENCE = INTEGRALS | {r"\dot", r"\ddot", r"\partial", r"\nabla", r"\vec", "'", "d"}

Diagnosis = tuple[Token, str, bool] | None
"""The intended variable, the evidence with `{}` for it, and whether the repair is unique."""


def find_wrong_differentials(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, r"\\int|∫", _check_chain)


def _check_chain(chain: RelationChain, scope: Scope) -> Iterator[LintWarning]:
    for context in iter_contexts(chain, scope):
        for integral in iter_integrals(context.operand.tokens):
            variable = context.get_fragment(integral.variable)
            diagnosis = (
                _diagnose_condition(integral, context)
                or _diagnose_normalizer(integral, context)
                or _diagnose_result(integral, context)
                or _diagnose_absence(integral, context)
            )
            if diagnosis:
                intended, evidence, is_unique = context.get_fragment(diagnosis[0]), *diagnosis[1:]
                message = f"the integral is taken over {variable}, but {evidence.format(intended)}"
                yield build_replacement_warning(variable, intended, message, is_unique=is_unique)
            elif _is_argument_of_limit(integral, context):
                message = f"the integral is taken over {variable}, but its limits depend on it"
                yield LintWarning(variable.span, message, "rename the variable of integration")


def _get_result_call(context: OperandContext) -> query.Call | None:
    """Return the first call in the first operand, if the integral is in a later one."""
    return next(query.iter_calls(context.chain.operands[0].tokens), None) if context.index else None


def _count_uses(symbol: str, tokens: query.Tokens) -> int:
    return sum(query.are_variants(each.text, symbol) for each in query.list_letters(tokens))


def _diagnose_condition(integral: Binder, context: OperandContext) -> Diagnosis:
    """The variable occurs only as the condition of a density."""
    calls = query.iter_calls(integral.body)
    density = next(
        (c for c in calls if integral.symbol in query.collect_symbols(c.condition)), None
    )
    argument = query.match_letter(density.arguments[0]) if density else None
    if not argument or _count_uses(integral.symbol, integral.body) > 1:
        return None
    result = _get_result_call(context)
    if not result or integral.symbol not in query.collect_symbols(result.condition):
        # Without one of these signs, it may be a likelihood under a flat prior.
        heads = [each.tokens[0] for each in context.chain.operands if each.tokens]
        is_probability = set(context.chain.relations) == {"="} and any(
            head.text == "1" or head.text.startswith("0.") for head in heads
        )
        is_moment = _count_uses(argument.text, integral.body) > 1
        is_unexplained = argument in context.select_unexplained(query.list_letters(integral.body))
        if not (is_unexplained and (is_probability or is_moment)):
            return None
    return argument, "that is only the condition of a density of {}", True


def _diagnose_normalizer(integral: Binder, context: OperandContext) -> Diagnosis:
    r"""In `p(a | b) = N / \int N`, the variable must be `a`."""
    density = _get_result_call(context)
    if not density or integral.symbol not in query.collect_symbols(density.condition):
        return None
    argument, integrand = query.match_letter(density.arguments[0]), query.build_key(integral.body)
    for tokens in query.iter_sequences(context.operand.tokens):
        for sign, numerator, denominator in zip(tokens, tokens[1:], tokens[2:], strict=False):
            is_fraction = sign.text == r"\frac" and integral.operator in denominator.children
            is_same = is_fraction and sorted(query.build_key(numerator.children)) == sorted(
                integrand
            )
            if argument and is_same and context.operand.formula is context.chain.formula:
                return argument, "it normalises a density of {}", True
    return None


def _diagnose_result(integral: Binder, context: OperandContext) -> Diagnosis:
    """The result is a function of the variable, and not of the integrand's other argument."""
    lhs = context.chain.operands[0].tokens
    if not context.index or not lhs or lhs[-1].text != "()" or not integral.is_variable_used:
        return None
    if integral.symbol not in query.collect_symbols(lhs[-1:]) & context.opposite_symbols:
        return None
    calls = list(query.iter_calls(integral.body))
    is_own_limit = integral.symbol in query.collect_symbols([*integral.lower, *integral.upper])
    if is_own_limit:  # `F(x) = \int_0^x f(x, a) dx` is a common abuse of notation
        calls = [call for call in calls if len(call.arguments) == 1]
    elif not integral.upper:  # an antiderivative, unless it is the marginal of a joint density
        calls = [c for c in calls if len(c.arguments) > 1 and c.head[0].text == lhs[0].text]
    calls = [call for call in calls if call.head[0].kind == "letter"]
    arguments = {query.match_letter(each) for call in calls for each in call.arguments}
    unexplained = context.select_unexplained(query.list_letters(integral.body))
    candidates = [letter for letter in unexplained if letter in arguments]
    if len(query.collect_symbols(candidates)) != 1:
        return None
    is_unique = is_own_limit or _count_uses(integral.symbol, lhs) > 1
    return candidates[0], "its result depends on that and not on {}", is_unique


def _diagnose_absence(integral: Binder, context: OperandContext) -> Diagnosis:
    r"""The integrand is written in one other letter.

    `\int V(x) dt` and `\int x dy` are valid where the letters are related, so one of the two must
    occur nowhere else.
    """
    body, limits = integral.body, [*integral.lower, *integral.upper]
    if (
        integral.is_variable_used
        or not integral.upper
        or query.has_token(body, _IMPLICIT_DEPENDENCE)
    ):
        return None
    heads = {call.head[0] for call in query.iter_calls(body)}
    letters = [t for t in query.list_letters(body) if t not in heads and t.text not in _CONSTANTS]
    is_running = len(letters) > 1 or set(letters) & set(query.list_argument_letters(body))
    if not is_running or len({letter.text for letter in letters}) != 1:
        return None
    tokens = set(query.flatten_tokens(query.join_operands(context.chain)))
    outside = query.collect_symbols(list(tokens - {*letters, integral.variable}))
    known = outside | collect_nearby_symbols(context.chain, context.scope)
    if query.build_key(integral.upper) == (integral.variable.text,):
        is_isolated = known.isdisjoint(query.collect_symbols(letters))
    else:
        # An integral over a full turn is often that of a constant.
        is_interval = query.collect_symbols(limits) <= _CONSTANTS and integral.symbol.islower()
        is_turn = query.build_key(integral.upper) == ("2", r"\pi")
        is_isolated = is_interval and not is_turn and integral.symbol not in known
    if not is_isolated or context.select_unexplained(letters) != letters:
        return None
    return letters[0], "the integrand is written in {}", True


def _is_argument_of_limit(integral: Binder, context: OperandContext) -> bool:
    r"""True for `\int_0^{b(x)} f(x) dx`. The limits `x` and `x + h` are a common abuse."""
    calls = filter(None, map(query.match_whole_call, (integral.lower, integral.upper)))
    is_argument = any(query.build_key(call.content) == (integral.variable.text,) for call in calls)
    # Some authors list the differentials of a multiple integral from the outside in.
    return is_argument and sum(token.text in INTEGRALS for token in context.operand.tokens) < 2

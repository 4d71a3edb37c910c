"""wrong-index and escaped-index: the variable of a sum or a limit does not match its uses."""

from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.mentions import collect_prose_symbols
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import binders
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.binders import BINDER_PATTERN, INTEGRALS, Binder
from notes2cards.check.lints.context import (
    OperandContext,
    iter_chain_warnings,
    iter_contexts,
    list_neighbors,
)
from notes2cards.check.lints.fragments import Fragment, build_replacement_warning
from notes2cards.check.lints.token_queries import COUNTERS, collect_symbols
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.commands import ORDERS, SIGNS
from notes2cards.check.syntax.tokens import Token

_EQUALITIES = frozenset({"=", ":="})
_GENERIC_MARKERS = (r"\dots", r"\partial", "|", r"\to", "cases")
"""Dots and cases show a general term, and the others have a variable of their own."""


def find_wrong_indices(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, BINDER_PATTERN, _check_binders)


def find_escaped_indices(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, BINDER_PATTERN, _check_results)


def _check_binders(chain: RelationChain, scope: Scope) -> Iterator[LintWarning]:
    for context in iter_contexts(chain, scope):
        for binder in binders.iter_indexed_binders(context.operand.tokens):
            check = _check_free_in_result if binder.is_variable_used else _check_unused
            if warning := _check_upper_limit(binder, context) or check(binder, context):
                yield warning


def _check_upper_limit(binder: Binder, context: OperandContext) -> LintWarning | None:
    """The index is a term of its upper limit. In `i = n` and in `n_i` it only labels the limit."""
    terms = query.split_at(binder.upper, SIGNS)
    if not binder.has_range or query.build_key(terms[0]) != (binder.variable.text,):
        return None
    limit = context.get_fragment(*terms[0])
    message = f"{limit} is both the index of the {binder.noun} and its upper limit"
    return LintWarning(limit.span, message, "change the upper limit or the index")


def _check_free_in_result(binder: Binder, context: OperandContext) -> LintWarning | None:
    if context.chain.relations not in (["="], [":="]):
        return None
    if binder.symbol not in context.opposite_symbols - collect_symbols(context.free_letters):
        return None
    if not (candidates := _find_candidates(binder, context)):
        return None
    variable, intended = map(context.get_fragment, (binder.variable, candidates[0]))
    message = f"the {binder.noun} runs over {variable}, but its result depends on {variable}"
    is_unique = query.build_key(binder.body).count(binder.variable.text) < len(candidates)
    return build_replacement_warning(variable, intended, message, is_unique=is_unique)


def _check_unused(binder: Binder, context: OperandContext) -> LintWarning | None:
    # A path or a partition may depend on the variable implicitly, and a lone capital is a set.
    is_limit = binder.noun == "limit"
    if query.has_token(binder.body, INTEGRALS | {r"\sum"} if is_limit else INTEGRALS):
        return None
    if not binder.has_range and binder.symbol.isupper():
        return None
    variable = context.get_fragment(binder.variable)
    message = f"the {binder.noun} runs over {variable}, which does not occur in its body"
    uses = _find_substitutes(binder, context.chain) or _find_candidates(binder, context)
    if not uses:
        return None
    use, is_counter = context.get_fragment(uses[0]), uses[0].text in COUNTERS
    is_outside = uses[0].text in collect_symbols([*binder.lower, *binder.upper])
    if is_outside or (len(uses) == 1 and is_counter and binder.symbol in COUNTERS and not is_limit):
        is_unique = len(uses) == 1 and len(query.list_subscript_letters(binder.body)) == 1
        return build_replacement_warning(use, variable, message, is_unique=is_unique)
    # Renaming alone does not repair `\lim_{n \to \infty} f(x)`.
    is_discrete = query.has_token(binder.lower, (r"\infty",) if is_limit else ("=",))
    is_unique = not is_limit if is_counter else not is_discrete and binder.symbol in COUNTERS
    return build_replacement_warning(variable, use, message, is_unique=is_unique)


def _find_candidates(binder: Binder, context: OperandContext) -> list[Token]:
    """Return the uses of the only unexplained letter that stands where an index would."""
    subscripts = query.list_subscript_letters(binder.body)
    subscript_symbols = collect_symbols(subscripts)
    running = subscript_symbols & COUNTERS
    is_limit = binder.noun == "limit"
    if not binder.is_variable_used and (binder.has_range or is_limit):
        running |= COUNTERS - {"i"}
        if not query.has_token(binder.lower, ("=",)):
            arguments = collect_symbols(query.list_argument_letters(binder.body))
            running |= {symbol for symbol in arguments if symbol.islower()}
    if is_limit and query.build_key(binder.lower)[2:] == ("0",):
        running |= _collect_denominators(binder.body)
    letters = context.select_unexplained(query.list_letters(binder.body))
    if r"\pi" in context.opposite_symbols | collect_symbols(context.free_letters):
        # Outside the subscripts, `i` is then the imaginary unit.
        indices = set(subscripts).difference(letters)
        letters += [t for t in context.free_letters if t.text == "i" and t in indices]
    letters = [letter for letter in letters if query.strip_font(letter.text) in running]
    if letters:
        declared = _collect_declared_symbols(context)
        letters = [letter for letter in letters if query.strip_font(letter.text) not in declared]
    if len(collect_symbols(letters)) > 1 and not binder.is_variable_used:
        letters = [letter for letter in letters if letter.text in subscript_symbols]
    return letters if len(collect_symbols(letters)) == 1 else []


def _collect_denominators(tokens: query.Tokens) -> set[str]:
    """Return the letter that is the denominator of a difference quotient, if any."""
    is_quotient = len(tokens) == 3 and tokens[0].text == r"\frac"
    letter = query.match_letter(tokens[2].children) if is_quotient else None
    return collect_symbols([letter] if letter else []) & collect_symbols(tokens[1:2])


def _collect_declared_symbols(context: OperandContext) -> set[str]:
    """Return the free symbols of the rest of the formula, such as the `j` of "for all j"."""
    neighbors = list_neighbors(context.chain, context.scope)
    tokens = query.join_operands(*[n for n in neighbors if n.formula is context.operand.formula])
    return binders.collect_free_symbols(tokens) | context.scope.analyze(collect_prose_symbols)


def _find_substitutes(binder: Binder, chain: RelationChain) -> list[Token]:
    r"""Return the uses of a bound as the index: `\sum_{k=1}^n a_n`, or `\max_{s \in S} f(S)`."""
    if query.build_key(binder.lower)[1:] == (r"\in", binder.variable.text.upper()):
        arguments = query.list_argument_letters(binder.body)
        return [letter for letter in arguments if letter.text == binder.lower[2].text]
    # An inequality may bound each term by the last one.
    if len(query.list_letters(binder.body)) > 3 or not _EQUALITIES.issuperset(chain.relations):
        return []
    upper = query.build_key(binder.upper)
    return [t for t in query.list_subscript_letters(binder.body) if (t.text,) == upper]


def _check_results(chain: RelationChain, _: Scope) -> Iterator[LintWarning]:
    given: set[str] = set()
    for index, relation in enumerate(chain.relations):
        lhs, rhs = chain.operands[index : index + 2]
        given |= binders.collect_free_symbols(lhs.tokens)
        if relation not in ORDERS | {"="} or query.is_scripted_letter(rhs.tokens):
            continue
        for binder in binders.iter_indexed_binders(lhs.tokens):
            is_lower_bound = relation in (">", r"\ge") and binder.noun == "sum"
            # Authors omit `\lim` from the intermediate steps of a calculation.
            is_step = binder.noun == "limit" and index + 1 < len(chain.relations)
            if is_lower_bound or is_step or binder.symbol in given:
                continue
            if letter := _find_escaped_use(binder, rhs.tokens):
                use = Fragment(rhs.formula, [letter])
                message = f"{use} is undefined outside the {binder.noun} that runs over it"
                yield LintWarning(use.span, message, f"write the result without {use}")
                break


def _find_escaped_use(binder: Binder, result: query.Tokens) -> Token | None:
    is_extremum = binder.operator.kind == "name"  # the result may name where it is attained
    if is_extremum or not binder.has_range or not binder.is_variable_used:
        return None
    letters = binders.list_free_letters(result)
    # `E[X_i]` stands for any one of identically distributed terms, and `a_i b_i` for their sum.
    generic = set(query.list_subscript_letters(result) if binder.noun != "limit" else ())
    uses = [t for t in letters if t.text == binder.variable.text and t not in generic]
    if not uses or query.has_token(result, (*_GENERIC_MARKERS, *INTEGRALS)):
        return None
    # Among unrelated symbols the letter is a constant, as in `2 \pi i` and `k T`.
    others = collect_symbols(result) - collect_symbols([*binder.lower, *binder.upper])
    shared = others & collect_symbols(binder.body)
    is_imaginary = binder.symbol == "i" and not others.isdisjoint({"e", r"\pi"})
    is_constant = binder.noun != "limit" and len(others) > 2 * len(shared)
    return None if is_imaginary or is_constant else uses[0]

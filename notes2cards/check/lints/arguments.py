"""wrong-argument: a function is declared in one letter and written in another."""

from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.binders import list_free_letters
from notes2cards.check.lints.context import collect_nearby_symbols, iter_chain_warnings
from notes2cards.check.lints.fragments import Fragment, build_replacement_warning
from notes2cards.check.lints.token_queries import COUNTERS, collect_symbols
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain

_NON_VARIABLES = frozenset("defgi")
_DERIVATIVE_SIGNS = (r"\partial", "'", r"\dot", "d")


def find_wrong_arguments(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, r"\)\s*&?\s*:?=|\\mapsto", _check_function)


def _check_function(chain: RelationChain, scope: Scope) -> Iterator[LintWarning]:
    head = chain.operands[0].tokens
    call = query.match_whole_call(head) if chain.relations[:1] in (["="], [":="]) else None
    if call and call.head[0].text not in ("E", "P"):
        parameters = list(map(query.match_letter, call.arguments))
    else:
        parameters = [query.match_letter(head)] if chain.relations[:1] == [r"\mapsto"] else []
    if not parameters or not all(parameters):
        return
    used = collect_symbols(query.join_operands(chain)[len(head) :])
    unused = [each for each in parameters if each and query.strip_font(each.text) not in used]
    body = chain.operands[1]
    if len(unused) != 1 or query.has_token(body.tokens, _DERIVATIVE_SIGNS):
        return
    role, declared = _get_role(unused[0].text), collect_symbols(head)
    letters = [letter for letter in list_free_letters(body.tokens) if letter.text not in declared]
    uses = [letter for letter in letters if role and _get_role(letter.text) == role]
    # A letter that occurs once is as likely to be a constant.
    is_running = len(uses) > 1 and len(collect_symbols(uses)) == 1
    if is_running and uses[0].text not in collect_nearby_symbols(chain, scope):
        variable, use = Fragment(chain.formula, unused), Fragment(body.formula, uses[:1])
        message = f"the function is declared in {variable}, but written in {use}"
        yield build_replacement_warning(variable, use, message, is_unique=True)


def _get_role(symbol: str) -> str | None:
    if len(symbol) > 1 or not symbol.islower() or symbol in _NON_VARIABLES:
        return None
    return "counter" if symbol in COUNTERS else "variable"

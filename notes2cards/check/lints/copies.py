"""miscopied: an expression is repeated with one number or sign changed."""

from collections.abc import Iterator, Sequence

from notes2cards.check.binding.binder import bind_definition
from notes2cards.check.binding.environment import Environment
from notes2cards.check.binding.scoping import Certainty, get_certainty
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.context import iter_chain_warnings
from notes2cards.check.lints.fragments import Fragment, build_replacement_warning
from notes2cards.check.lints.token_queries import Tokens
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.tokens import Token

MAX_CHAIN_DISTANCE = 5
MIN_TOKEN_COUNT = 9
"""Shorter expressions are often similar by chance."""
_LAYOUT_TOKENS = ("/", r"\frac", r"\cdot", "{}", "{}/")
_SIGNS = {"+", "-"}
_CHANGE_CUES = frozenset(
    {Cue.STEP, Cue.REWRITE, Cue.SUBSTITUTION, Cue.CONDITION, Cue.ASSUMPTION, Cue.APPROXIMATION}
)


def find_miscopies(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, "=", _check_restatement)


def _check_restatement(chain: RelationChain, scope: Scope) -> Iterator[LintWarning]:
    if chain.relations[:1] != ["="]:
        return
    for earlier in scope.chains[max(0, chain.index - MAX_CHAIN_DISTANCE) : chain.index][::-1]:
        name = earlier.operands[0].tokens if earlier.relations[:1] == ["="] else ()
        if not query.is_scripted_letter(name) and not query.match_whole_call(name):
            continue
        is_named = query.have_same_key(name, chain.operands[0].tokens)
        original, copy = earlier.operands[-1], chain.operands[is_named]
        change = _find_single_change(original.tokens, copy.tokens, is_named=is_named)
        if change and _is_restatement(earlier, chain, scope, is_named=is_named):
            old, new = Fragment(original.formula, change[:1]), Fragment(copy.formula, change[1:])
            message = (
                f"this repeats {Fragment(original.formula, original.tokens)} with {new} for {old}"
            )
            yield build_replacement_warning(new, old, message, is_unique=False)
        if is_named:
            return


def _is_restatement(
    earlier: RelationChain, chain: RelationChain, scope: Scope, *, is_named: bool
) -> bool:
    """Return whether the definition `earlier` still holds at `chain`, and `chain` recalls it."""
    discourse = scope.discourse
    # A name that is defined again in a parallel sentence or a list denotes something else.
    is_later = discourse.get_sentence_index(earlier) < discourse.get_sentence_index(chain)
    cues = discourse.annotate_chain(chain).leading if is_later else frozenset()
    is_extended = is_named and len(chain.relations) > len(earlier.relations)
    if not is_extended and cues.isdisjoint({Cue.CONSEQUENCE, Cue.CITATION}):
        return False
    defined = bind_definition(Environment(scope), earlier)
    bindings = [*defined.values.values(), *defined.functions.values()]
    return (
        bool(bindings)
        and discourse.collect_cues_between(earlier, chain).isdisjoint(_CHANGE_CUES)
        and get_certainty(bindings, Environment(scope, chain)) > Certainty.UNCERTAIN
    )


def _find_single_change(original: Tokens, copy: Tokens, *, is_named: bool) -> list[Token]:
    """Return the one coefficient, exponent or sign that differs, in `original` and in `copy`."""
    # Unless the name is repeated, a final constant may have moved to the other side.
    surplus = (0,) if is_named else (0, 2)
    if min(len(original), len(copy)) < 3 or not (is_named or len(original) - len(copy) in surplus):
        return []
    old, new = (
        [token for token in query.flatten_tokens(tokens) if token.text not in _LAYOUT_TOKENS]
        for tokens in (original, copy)
    )
    if len(new) < MIN_TOKEN_COUNT or len(old) - len(new) not in surplus:
        return []
    changes = [index for index, token in enumerate(new) if token.text != old[index].text]
    if len(changes) != 1 or changes[0] >= len(new) - 2 or len(query.list_letters(copy)) < 3:
        return []
    (index,) = changes
    before, after = new[index - 1].text, new[index + 1].text
    is_constant_or_index = before == "_" or (after in _SIGNS and before != "^")
    is_number = old[index].kind == new[index].kind == "number" and not is_constant_or_index
    is_sign = {old[index].text, new[index].text} == _SIGNS
    return [old[index], new[index]] if is_number or is_sign else []

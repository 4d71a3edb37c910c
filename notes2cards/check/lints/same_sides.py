"""same-on-both-sides: two sides are identical, or share a symbol, where they must differ."""

from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.annotations import Connective, Modality
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.context import iter_chain_warnings, list_neighbors
from notes2cards.check.lints.fragments import Fragment, build_replacement_warning
from notes2cards.check.lints.token_queries import Tokens, build_key, have_same_key
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import Relation, RelationChain
from notes2cards.check.syntax.quoting import quote_tex

_CONVERSES = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_DERIVATION_CUES = frozenset({Cue.CONSEQUENCE, Cue.REWRITE, Cue.STEP, Cue.SUBSTITUTION})


def find_identical_sides(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, r"[=≠≤]|\\(?:ne|le)", _check_chain)


def _check_chain(chain: RelationChain, scope: Scope) -> Iterator[LintWarning]:
    for relation in chain.iter_comparisons():
        lhs, rhs = relation.lhs.tokens, relation.rhs.tokens
        if have_same_key(lhs, rhs):
            if _must_differ(relation, scope):
                side = Fragment(relation.rhs.formula, rhs)
                message = f"{side} is on both sides of {quote_tex(relation.symbol)}"
                yield LintWarning(side.span, message, "change one of the two sides")
        elif relation.symbol == "=" and _are_converse_events(lhs, rhs):
            yield from _check_interval_ends(relation, scope)


def _must_differ(relation: Relation, scope: Scope) -> bool:
    chain, tokens = relation.chain, relation.lhs.tokens
    # Tokens omit some notation, such as colour and the direction of the segment `AB`.
    if len({"".join(side.get_tex().split()) for side in (relation.lhs, relation.rhs)}) > 1:
        return False
    if chain.relations == [r"\le", r"\le"]:  # the range `i \le i \le n`
        return not relation.position and bool(query.match_letter(tokens))
    if chain.relations == ["="]:  # a solution is checked by reaching `2x + y = 2x + y`
        letters = query.list_argument_letters(tokens) or query.list_subscript_letters(tokens)
    else:
        letters = query.list_letters(tokens)[1:] if chain.relations == [r"\ne"] else []
    return bool(letters) and not _is_trivial_on_purpose(chain, scope)


def _is_trivial_on_purpose(chain: RelationChain, scope: Scope) -> bool:
    """A derivation may end in a tautology or an absurdity, and a text may point one out."""
    annotation, previous = scope.discourse.annotate_chain(chain), scope.get_chain(chain.index - 1)
    if previous and previous.relations:
        connective = scope.discourse.get_connective(previous, chain)
        if connective not in (Connective.NONE, Connective.CONJUNCTION):
            return True
    return (
        annotation.modality is Modality.QUESTIONED
        or Cue.TRIVIALITY in annotation.leading | annotation.trailing
        or not annotation.leading.isdisjoint(_DERIVATION_CUES)
    )


def _are_converse_events(lhs: Tokens, rhs: Tokens) -> bool:
    if len(lhs) != len(rhs) or lhs[0].text != rhs[0].text or lhs[-1].text not in ("()", "[]"):
        return False
    return tuple(_CONVERSES.get(text, text) for text in build_key(lhs)) == build_key(rhs)


def _check_interval_ends(relation: Relation, scope: Scope) -> Iterator[LintWarning]:
    """Both tails are bounded by the lower end of an interval, whose upper end is never used."""
    chain = relation.chain
    neighbors = list_neighbors(chain, scope)
    is_upper_first = query.has_token(relation.lhs.tokens, (">", r"\ge"))
    upper_tail = relation.lhs if is_upper_first else relation.rhs
    for index, earlier in enumerate(neighbors):
        tokens = earlier.operands[0].tokens if earlier.index < chain.index else ()
        ends = query.split_at(tokens[0].children, (",",)) if len(tokens) == 1 else []
        if len(ends) != 2 or not all(map(query.is_scripted_letter, ends)):
            continue
        later = query.join_operands(chain, *neighbors[index + 1 :])
        if (use := _find_name(ends[0], upper_tail.tokens)) and not _find_name(ends[1], later):
            actual, expected = Fragment(upper_tail.formula, use), Fragment(earlier.formula, ends[1])
            message = f"both sides have {actual}, and {expected} is never used"
            yield build_replacement_warning(actual, expected, message, is_unique=True)


def _find_name(name: Tokens, tokens: Tokens) -> Tokens:
    key, leaves, texts = build_key(name), query.flatten_tokens(tokens), build_key(tokens)
    starts = (index for index in range(len(texts)) if texts[index : index + len(key)] == key)
    return next((leaves[start : start + len(key)] for start in starts), ())

"""repeated-term: a name or a case occurs twice where the second should differ."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from notes2cards.check.discourse.annotations import Connective
from notes2cards.check.discourse.cues import Cue
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.context import iter_chain_warnings, list_neighbors
from notes2cards.check.lints.fragments import Fragment, build_replacement_warning
from notes2cards.check.lints.token_queries import build_key, have_same_key, split_at
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.commands import RELATIONS
from notes2cards.check.syntax.tokens import strip_punctuation

_CASE_CUES = frozenset(
    {Cue.CONDITION, Cue.LOCUS, Cue.QUALIFIER, Cue.ASSUMPTION, Cue.SUBSTITUTION, Cue.SCOPE_CHANGE}
)


def find_repeated_terms(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    yield from iter_chain_warnings(scopes, r"_\s*\{?\d\}?\s*&?\s*=", _check_name)
    yield from iter_chain_warnings(scopes, r"cases\*?\}", _check_cases)


def _check_name(chain: RelationChain, scope: Scope) -> Iterator[LintWarning]:
    """`x_1 = a` and `x_1 = b` are items of one list, which lacks `x_2`."""
    name, previous = _match_numbered_name(chain), scope.get_chain(chain.index - 1)
    if not name or not previous or chain.separator == "&" or _match_numbered_name(previous) != name:
        return
    (letter, number), values = name, [each.operands[-1].tokens for each in (previous, chain)]
    neighbors = list_neighbors(chain, scope)
    if have_same_key(*values) or (letter, number + 1) in map(_match_numbered_name, neighbors):
        return
    following = scope.get_chain(chain.index + 1)
    is_skipped = following is not None and _match_numbered_name(following) == (letter, number + 2)
    # Values in different symbols may be two forms of one value.
    is_listed = (
        len(previous.operands) == len(chain.operands)
        and query.collect_symbols(values[0]) == query.collect_symbols(values[1])
        and scope.discourse.get_connective(previous, chain) is Connective.CONJUNCTION
    )
    if (is_skipped or is_listed) and not scope.discourse.annotate_chain(chain).clause & _CASE_CUES:
        lhs = Fragment(chain.formula, chain.operands[0].tokens)
        index = Fragment(chain.formula, query.flatten_tokens(lhs.tokens)[-1:])
        message = f"{lhs} is given two different values"
        yield build_replacement_warning(index, str(number + 1), message, is_unique=is_skipped)


def _match_numbered_name(chain: RelationChain) -> tuple[str, int] | None:
    """Return the letter and the digit of a chain that starts like `x_1 =`."""
    name = chain.operands[0].tokens if chain.relations[:1] == ["="] else ()
    if len(name) != 3 or name[0].kind != "letter" or name[1].text != "_":
        return None
    index = "".join(build_key(name[2:]))
    return (name[0].text, int(index)) if index in tuple("12345678") else None


def _check_cases(chain: RelationChain, _: Scope) -> Iterator[LintWarning]:
    for operand in chain.operands:
        for token in operand.tokens:
            rows = split_at(token.children, ("\\\\",)) if token.text.endswith("cases") else []
            conditions = [
                strip_punctuation(list(cells[1]))
                for cells in (split_at(row, ("&",)) for row in rows)
                if len(cells) == 2 and not query.has_token(cells[0], RELATIONS)
            ]
            for first, second in pairwise(conditions):
                if query.has_token(first[1:], RELATIONS) and have_same_key(first, second):
                    fragment = Fragment(operand.formula, second)
                    message = f"two cases have the condition {fragment}"
                    yield LintWarning(fragment.span, message, "change one of the two conditions")

"""scalar-plus-vector: a letter that multiplies a vector in a chain is also added to one."""

from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.context import iter_chain_warnings
from notes2cards.check.lints.fragments import Fragment
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import RelationChain
from notes2cards.check.syntax.commands import SIGNS

_PRODUCT_SIGNS = (r"\dot", r"\ddot", r"\hat", r"\vec", r"\times", "_", "'")
_QUATERNION_UNITS = frozenset("ijk")


def find_scalars_added_to_vectors(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    return iter_chain_warnings(scopes, r"\\(?:mathbf|vec|boldsymbol|bm)", _check_chain)


def _check_chain(chain: RelationChain, _: Scope) -> Iterator[LintWarning]:
    sums = {operand: query.split_at(operand.tokens, SIGNS) for operand in chain.operands}
    vectors = [term for terms in sums.values() for term in terms if _is_vector(term)]
    scalars = {term[0].text for term in vectors if not _list_vector_symbols(term[:1])}
    scalars -= {symbol for term in vectors for symbol in _list_vector_symbols(term)}
    for operand, terms in sums.items() if scalars and chain.relations else ():
        for letter in map(query.match_letter, terms) if any(map(_is_vector, terms)) else ():
            if letter and letter.text in scalars and letter.text.islower():
                scalar = Fragment(operand.formula, [letter])
                message = f"the scalar {scalar} is added to a vector"
                yield LintWarning(scalar.span, message, f"multiply a vector by {scalar}")


def _is_vector(term: query.Tokens) -> bool:
    """Return whether `term` is only scalars times one vector or a cross product."""
    leaves, symbols = query.flatten_tokens(term), _list_vector_symbols(term)
    return (
        all(t.kind in ("letter", "number") or t.text in _PRODUCT_SIGNS for t in leaves)
        and len(symbols) == sum(token.text == r"\times" for token in leaves) + 1
        and symbols[-1].islower()
        and symbols[-1] not in _QUATERNION_UNITS
    )


def _list_vector_symbols(term: query.Tokens) -> list[str]:
    texts = query.build_key(term)
    pairs = zip(("", *texts), texts, strict=False)
    return [query.strip_font(b) for a, b in pairs if a == r"\vec" or b.startswith(r"\mathbf{")]

"""The operators that bind a variable, and the letters that none binds."""

from collections.abc import Container, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.token_queries import BOUNDARIES, Tokens
from notes2cards.check.syntax.commands import SIGNS
from notes2cards.check.syntax.tokens import Token

MAX_BINDER_COUNT = 12
"""In one operand. It keeps the work linear."""
BINDER_PATTERN = r"\\(?:sum|prod|big[a-z]{3}|coprod|lim|max|min|sup|inf(?!ty))|∑"
INTEGRALS = frozenset({r"\int", r"\oint", r"\iint", r"\iiint"})
_NOUNS = {
    r"\sum": "sum", r"\prod": "product", r"\bigcup": "union", r"\bigcap": "intersection",
    r"\bigoplus": "sum", r"\bigotimes": "product", r"\bigsqcup": "union", r"\coprod": "coproduct",
    r"\bigvee": "join", r"\bigwedge": "meet", r"\lim": "limit", r"\limsup": "limit",
    r"\liminf": "limit", "max": "maximum", "min": "minimum", "sup": "supremum", "inf": "infimum",
}  # fmt: skip
_RANGE_RELATIONS = frozenset({"=", r"\in", r"\to", r"\ge", ">", r"\uparrow", r"\downarrow"})
_NAMING_ACCENTS = (r"\hat", r"\bar", r"\tilde")


class Binder(NamedTuple):
    """`lower` and `upper` are the subscript and the superscript of `operator`."""

    operator: Token
    lower: Tokens
    upper: Tokens
    variable: Token
    body: Tokens

    @property
    def symbol(self) -> str:
        return query.strip_font(self.variable.text)

    @property
    def noun(self) -> str:
        return _NOUNS[self.operator.text]

    @property
    def is_variable_used(self) -> bool:
        return self.symbol in query.collect_symbols(self.body)

    @property
    def has_range(self) -> bool:
        return len(self.lower) > 1


def iter_indexed_binders(tokens: Tokens) -> Iterator[Binder]:
    """Yield the sums, limits and so on over one letter. A body extends as far as it can."""
    for operator, scripts, body in _iter_operators(tokens, _NOUNS):
        if body and (variable := _match_variable(scripts.subscript)):
            yield Binder(operator, scripts.subscript, scripts.superscript, variable, body)


def iter_integrals(tokens: Tokens) -> Iterator[Binder]:
    """Yield the integrals whose integrand precedes the differential of one letter."""
    for operator, (lower, upper, _), rest in _iter_operators(tokens, (r"\int",)):
        depth = 0
        for end, (token, variable) in enumerate(pairwise(rest)):
            depth += token.text in INTEGRALS
            if token.text == "d" and variable.kind == "letter" and (depth := depth - 1) < 0:
                if end and (end + 2 == len(rest) or rest[end + 2].text in ("+", "-", "d", ".")):
                    yield Binder(operator, lower, upper, variable, rest[:end])
                break


def _iter_operators(
    tokens: Tokens, operators: Container[str]
) -> Iterator[tuple[Token, query.Scripts, Tokens]]:
    sequences = query.iter_sequences(tokens)
    matches = ((each, n) for each in sequences for n, t in enumerate(each) if t.text in operators)
    for sequence, index in islice(matches, MAX_BINDER_COUNT):
        scripts = query.read_scripts(sequence, index + 1)
        yield sequence[index], scripts, query.split_at(sequence[scripts.end :], BOUNDARIES)[0]


def _match_variable(subscript: Tokens) -> Token | None:
    if any(token.text in (",", r"\substack") for token in subscript):
        return None
    if len(subscript) == 1 or (len(subscript) > 2 and subscript[1].text in _RANGE_RELATIONS):
        return query.match_letter(subscript[:1])
    parts = query.split_at(subscript, (r"\le", "<"))
    return query.match_letter(parts[1]) if len(parts) == 3 else None


def list_free_letters(tokens: Tokens, bound: frozenset[str] = frozenset()) -> list[Token]:
    r"""Return the letters that nothing may bind, except the bases of `x_0`, `x'` and `\hat x`."""
    letters: list[Token] = []
    for part in query.split_at(tokens, BOUNDARIES):
        is_integral = any(token.text in INTEGRALS for token in part)
        pairs = pairwise(query.list_letters(part) if is_integral else ())
        variables = query.collect_symbols([letter for sign, letter in pairs if sign.text == "d"])
        letters += _iter_free_letters(part, bound | variables)
    return letters


def collect_free_symbols(tokens: Tokens) -> set[str]:
    return query.collect_symbols(list_free_letters(tokens))


def _iter_free_letters(tokens: Tokens, outer: frozenset[str]) -> Iterator[Token]:
    """A binder extends to the end of `tokens`, or to the next sum that is added."""
    bound, index = outer, 0
    while index < len(tokens):
        token, (lower, upper, end) = tokens[index], query.read_scripts(tokens, index + 1)
        if index and token.text == tokens[0].text == r"\sum" and tokens[index - 1].text in SIGNS:
            bound = outer
        index += 1
        may_bind = lower and (token.kind == "name" or query.has_token(lower, _RANGE_RELATIONS))
        if may_bind or token.text in _NOUNS:
            yield from list_free_letters(upper, bound)
            variable = _match_variable(lower)
            bound |= query.collect_symbols([variable] if variable else lower or tokens[end:])
            yield from list_free_letters(lower, bound)
            index = end
        elif token.text in _NAMING_ACCENTS:
            index += 1
        elif token.text == r"\{\}" or (token.children and lower and token.text != "{}"):
            index = end  # a set or an indexed family binds its own variables
        elif token.children:
            yield from list_free_letters(token.children, bound)
        elif lower or (index < end and tokens[index].text == "'"):
            continue
        elif token.kind == "letter" and query.strip_font(token.text) not in bound:
            yield token

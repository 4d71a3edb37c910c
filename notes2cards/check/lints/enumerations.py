r"""Finding sequences of like terms, such as `a_1 e_1 + \dots + a_n e_n`."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.token_queries import BARS, BOUNDARIES, Tokens, split_at
from notes2cards.check.syntax.chains import Formula
from notes2cards.check.syntax.tokens import Token

MAX_TOKEN_COUNT = 300
"""In one sequence. It keeps the work linear."""
MAX_COLUMN_COUNT = 8
_OPERATORS = (
    r", & = < > \le \ge \cup \cap \oplus \otimes \times \cdot \circ \wedge \subset \subseteq \mid"
)
_SEPARATORS = {sign: {sign} for sign in _OPERATORS.split()} | {"+": {"+", "-"}, "-": {"+", "-"}}


class Term(NamedTuple):
    """`frame` is the term without its scripts, which `scripts` holds by frame index and sign."""

    tokens: Tokens
    frame: list[Token]
    scripts: dict[tuple[int, str], Tokens]

    @property
    def shape(self) -> list[str]:
        """Equal for terms that differ only in their letters and scripts."""
        return ["" if token.kind == "letter" else token.text for token in self.frame]


class Enumeration(NamedTuple):
    """`dots_index` is the number of terms before the dots, or 0 if there are no dots."""

    terms: list[Term]
    separator: str
    dots_index: int = 0

    def list_columns(self, signs: str) -> list[list[Tokens]]:
        """Return the corresponding scripts of all terms, for the script signs in `signs`."""
        keys = [key for key in self.terms[0].scripts if key[1] in signs][:MAX_COLUMN_COUNT]
        shared = [key for key in keys if all(key in term.scripts for term in self.terms)]
        return [[term.scripts[key] for term in self.terms] for key in shared]


def iter_enumerations(formula: Formula) -> Iterator[Enumeration]:
    tex = formula.tex.text
    has_dots = "dots" in tex or "..." in tex or "…" in tex or "⋯" in tex
    if tex.count("_") >= (2 if has_dots else 3):
        for tokens in query.iter_sequences(formula.tokens):
            yield from (
                _iter_elided(tokens[:MAX_TOKEN_COUNT]) if has_dots else _iter_complete(tokens)
            )


def _iter_elided(tokens: Tokens) -> Iterator[Enumeration]:
    for index, token in enumerate(tokens):
        if token.text == r"\dots" and index:
            separator = tokens[index - 1].text if tokens[index - 1].text in _SEPARATORS else ""
            before, after = tokens[: index - bool(separator)], tokens[index + 1 :]
            left, right = _split_terms(before, after, separator)
            if terms := _take_like_terms(left[::-1])[::-1]:
                last = _take_like_terms([terms[-1].tokens, *right[:1]])[1:]
                if len(terms + last) > 1:
                    yield Enumeration(terms + last, separator, len(terms))


def _iter_complete(tokens: Tokens) -> Iterator[Enumeration]:
    for separator in ",+" if len(tokens) > 10 else ():
        for part in split_at(tokens, BOUNDARIES - _SEPARATORS[separator]):
            items = split_at(part, _SEPARATORS[separator])
            if len(items) > 2 and len(terms := _take_like_terms(items)) == len(items):
                yield Enumeration(terms, separator)


def _split_terms(before: Tokens, after: Tokens, separator: str) -> list[list[Tokens]]:
    """Return the terms before the dots, and those after them."""
    signs = _SEPARATORS.get(separator, set())
    after = after[1:] if after and after[0].text in signs else after
    stops = (BOUNDARIES | BARS if separator == "," else BOUNDARIES) - signs
    left, right = split_at(before, stops)[-1], split_at(after, stops)[0]
    if separator == "," and len(left) < len(before) and len(right) < len(after):
        relation = before[-len(left) - 1].text
        if relation == after[len(right)].text and not query.has_token(left, signs):
            stops -= {relation}  # each term is a relation, as in `X_1 = x_1, \dots, X_n = x_n`
            left, right = split_at(before, stops)[-1], split_at(after, stops)[0]
    return [split_at(part, signs) if signs else _split_factors(part) for part in (left, right)]


def _split_factors(tokens: Tokens) -> list[Tokens]:
    factors, start = [], 0
    while start < len(tokens):
        end = query.read_scripts(tokens, start + 1).end
        factors.append(tokens[start:end])
        start = end
    return factors


def _take_like_terms(items: list[Tokens]) -> list[Term]:
    """Return the leading items that have scripts and the shape of the first."""
    shape = _build_term(items[0]).shape if items else []
    return list(takewhile(lambda t: t.scripts and t.shape == shape, map(_build_term, items)))


def _build_term(tokens: Tokens) -> Term:
    term = Term(tokens[:-1] if tokens and tokens[-1].text == "." else tokens, [], {})
    _add_tokens(term, term.tokens)
    return term


def _add_tokens(term: Term, tokens: Tokens) -> None:
    sign = ""
    for token in tokens:
        if token.text in query.SCRIPT_SIGNS and not sign:
            sign = token.text
            continue
        content = token.children if token.text == "{}" else [token]
        if sign and content and not query.has_token(content, ("_",)):
            term.scripts[len(term.frame), sign] = content
        else:
            term.frame.extend([token] if token.text != "{}" else [])
            _add_tokens(term, token.children)
        sign = ""

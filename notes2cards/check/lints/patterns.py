"""broken-pattern: one term of an enumeration deviates from the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints import token_queries as query
from notes2cards.check.lints.enumerations import Enumeration, iter_enumerations
from notes2cards.check.lints.fragments import Fragment, build_replacement_warning
from notes2cards.check.lints.token_queries import Tokens
from notes2cards.check.lints.warning import LintWarning


class _Deviation(NamedTuple):
    """`expected` is empty if it is unknown."""

    term_index: int
    actual: Tokens
    expected: Tokens | str = ""
    is_unique: bool = False


def find_broken_patterns(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    for scope in scopes:
        for formula in scope.formulas:
            for enumeration in iter_enumerations(formula):
                if not (deviation := _find_deviation(enumeration, scope)):
                    continue
                index, tokens, expected, is_unique = deviation
                term = Fragment(formula, enumeration.terms[index].tokens)
                actual = Fragment(formula, tokens)
                message = f"{actual} in {term} breaks the pattern of the other terms"
                if not expected:
                    yield LintWarning(actual.span, message, "correct the last index")
                    continue
                model = expected if isinstance(expected, str) else Fragment(formula, expected)
                yield build_replacement_warning(actual, model, message, is_unique=is_unique)


def _find_deviation(enumeration: Enumeration, scope: Scope) -> _Deviation | None:
    frames = zip(*[term.frame for term in enumeration.terms], strict=True)
    varying = [tokens for tokens in frames if len({token.text for token in tokens}) > 1]
    if varying:
        return _find_odd_letter(enumeration, varying[0], scope) if len(varying) == 1 else None
    return (
        _find_mismatched_index(enumeration)
        or _find_repeated_index(enumeration)
        or _find_empty_ellipsis(enumeration)
    )


def _find_odd_letter(enumeration: Enumeration, letters: Tokens, scope: Scope) -> _Deviation | None:
    terms, separator, dots_index = enumeration
    columns = [_list_values(column) for column in enumeration.list_columns("_")]
    if not dots_index or not separator or all(len(set(each)) < len(terms) for each in columns):
        return None
    texts, usage = [letter.text for letter in letters], scope.analyze(_count_letters)
    usual, odd, *_ = sorted(dict.fromkeys(texts), key=lambda t: (-texts.count(t), -usage[t]))
    index, count = texts.index(odd), texts.count(usual)
    # The first term, the last column of a matrix, and the `y_i` after `x_{i-1}` may be special.
    is_outvoted = count > 1 and index > 0 and len(terms) > dots_index and separator != "&"
    is_outvoted &= separator != "," or any(each[0].isdecimal() for each in columns)
    is_outvoted &= all(term.scripts.keys() <= terms[index].scripts.keys() for term in terms)
    is_variant = query.are_variants(odd, usual)
    if count != len(terms) - 1 or not (is_outvoted or is_variant):
        return None
    is_unique = count > 1 or usage[odd] == 1 < usage[usual]
    return _Deviation(index, [letters[index]], [letters[texts.index(usual)]], is_unique)


def _count_letters(scope: Scope) -> Counter[str]:
    return Counter(t.text for formula in scope.formulas for t in query.list_letters(formula.tokens))


def _find_mismatched_index(enumeration: Enumeration) -> _Deviation | None:
    """Two indices are equal in every term but one."""
    terms, separator, dots_index = enumeration
    if separator not in ("+", "") and not (len(terms) > 2 and dots_index):
        return None  # `a_1 + b_1, \dots, a_m + b_n` lists all pairs
    columns = sorted(enumeration.list_columns("_^"), key=lambda column: _list_values(column)[0])
    for model, column in permutations(columns, 2):
        expected, actual = _list_values(model), _list_values(column)
        indices = [index for index, value in enumerate(actual) if value != expected[index]]
        if len(indices) != 1 or len(set(actual)) == 1 or not _is_counting(expected, dots_index):
            continue
        (index,) = indices
        is_generalized = expected[index].isdecimal() and not actual[index].isdecimal()
        if len(column[index]) == 1 and not is_generalized and (index or dots_index):
            # In the first term, or between two letters or last digits, either index may be wrong.
            is_ambiguous = not index or (index == dots_index and expected[index].isdecimal())
            is_unique = actual[index].isdecimal() and not is_ambiguous
            return _Deviation(index, column[index], model[index], is_unique)
    return None


def _find_repeated_index(enumeration: Enumeration) -> _Deviation | None:
    """A term occurs twice where its index should increase, as in `x_1, x_1, x_3`."""
    terms, separator, dots_index = enumeration
    keys = [query.build_key(term.tokens) for term in terms]
    repeats = [n for n in range(1, dots_index or len(keys)) if keys[n] == keys[n - 1]]
    if len(repeats) != 1 or len(set(keys)) != len(keys) - 1 or len(keys) < 3:
        return None
    columns = enumeration.list_columns("_")
    for column in columns:
        values = _list_values(column)
        for index, step in ((repeats[0], 1), (repeats[0] - 1, -1)):
            expected = str(int(values[index]) + step) if values[index].isdecimal() else ""
            # A short list may repeat its last item, as the arguments `e_1, e_2, e_2` do.
            is_constrained = dots_index or separator == "+" or 0 < index < len(keys) - 1
            repaired = [*values[:index], expected, *values[index + 1 :]]
            if expected and is_constrained and _is_counting(repaired, dots_index):
                is_unique = len(columns) == 1 and repaired[0] in ("0", "1")
                return _Deviation(index, column[index], expected, is_unique)
    return None


def _find_empty_ellipsis(enumeration: Enumeration) -> _Deviation | None:
    r"""The dots stand for no term, as in `x_1, \dots, x_2`. `n_1, \dots, n_2` is a range."""
    terms, separator, dots_index = enumeration
    if not dots_index or not separator or terms[0].tokens[0].text in query.COUNTERS:
        return None
    for column in enumeration.list_columns("_"):
        if _list_values(column) in (["1", "2"], ["1", "2", "2"]) and len(terms) > dots_index:
            return _Deviation(dots_index, column[dots_index])
    return None


def _list_values(column: list[Tokens]) -> list[str]:
    """Return the text of each script. Only a single digit is decimal: `11` may be two indices."""
    return [" ".join("".join(query.build_key(script))) for script in column]


def _is_counting(values: list[str], dots_index: int) -> bool:
    """Return whether `values` differ, and those before any dots are consecutive digits."""
    digits = values[: dots_index or None]
    if not all(map(str.isdecimal, digits)) or len(set(values)) < len(values):
        return False
    return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(digits))

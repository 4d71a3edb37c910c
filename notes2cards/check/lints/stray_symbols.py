"""stray-symbol: an otherwise unused letter stands where parallel expressions have another."""

from collections.abc import Iterator, Sequence
from itertools import islice

from notes2cards.check.discourse.mentions import collect_prose_symbols
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints.fragments import build_replacement_warning
from notes2cards.check.lints.token_queries import SCRIPT_SIGNS, are_variants, strip_font
from notes2cards.check.lints.token_stream import END, Parallel, TokenStream
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.commands import COMPARISONS

NEAR_TOKEN_COUNT, FAR_TOKEN_COUNT = 100, 250
"""The formula tokens of about a paragraph, and of about a page."""
MAX_SELF_APPLICATION_COUNT = 50
MIN_CALL_COUNT = 3
_HOMOGLYPHS = {"w": r"\omega", "v": r"\nu", "p": r"\rho", "u": r"\mu"}
_PREDEFINED = frozenset({*"eoOd01", r"\pi", r"\delta", r"\Delta", r"\Gamma", r"\Phi"})
_DECLARING_TOKENS = ("\\\\", "&", r"\quad", r"\exists", r"\forall", "d", r"\partial", END.text)
_OPERATORS_ON_CAPITALS = ("P", "E", "Var", "{}/", r"\int", r"\sum", "sup", "inf", "max", "min")

Model = tuple[int, bool] | None
"""The index of a use of the intended letter, and whether the repair is unique."""


def find_stray_symbols(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    stream = TokenStream(scopes)
    for index, distance in _iter_isolated_uses(stream):
        model = None if _may_be_new(stream, index) else _find_model(stream, index, distance)
        symbol = strip_font(stream.texts[index])
        if model and symbol not in stream.get_scope(index).analyze(collect_prose_symbols):
            yield _build_warning(stream, index, model, "has no similar use nearby")
    for index in islice(_iter_self_applications(stream), MAX_SELF_APPLICATION_COUNT):
        if model := _find_unanimous_argument(stream, index):
            yield _build_warning(stream, index, model, "is its own argument")


def _build_warning(
    stream: TokenStream, index: int, model: tuple[int, bool], evidence: str
) -> LintWarning:
    actual, expected = stream.get_fragment(index), stream.get_fragment(model[0])
    message = f"{actual} {evidence}, and parallel expressions have {expected}"
    return build_replacement_warning(actual, expected, message, is_unique=model[1])


def _iter_isolated_uses(stream: TokenStream) -> Iterator[tuple[int, int]]:
    """Yield the index of each letter that is far from its other uses, and the distance.

    The distance is 0 for a subscripted letter that is only far from its other subscripted uses.
    """
    for uses in stream.uses.values():
        subscripted = [index for index in uses if stream.texts[index + 1] == "_"]
        isolated = {index: 0 for index, gap in _iter_gaps(subscripted) if gap >= FAR_TOKEN_COUNT}
        isolated |= {index: gap for index, gap in _iter_gaps(uses) if gap >= NEAR_TOKEN_COUNT}
        yield from (item for item in isolated.items() if stream.tokens[item[0]].kind == "letter")


def _iter_gaps(indices: list[int]) -> Iterator[tuple[int, int]]:
    """Yield each of `indices` with the distance to the nearest other one."""
    if indices:
        padded = [indices[0] - FAR_TOKEN_COUNT, *indices, indices[-1] + FAR_TOKEN_COUNT]
        for previous, index, following in zip(padded, indices, padded[2:], strict=False):
            yield index, min(index - previous, following - index)


def _may_be_new(stream: TokenStream, index: int) -> bool:
    owner, before, letter, after = stream.texts[index - 2 : index + 2]
    if before in _DECLARING_TOKENS or strip_font(letter) in _PREDEFINED or "mathbb" in letter:
        return True
    # A capital is the antiderivative, random variable, bound or domain of its lower-case letter.
    is_partner = (after == "()" and before not in SCRIPT_SIGNS) or owner in _OPERATORS_ON_CAPITALS
    is_transpose = before == "^" and letter in ("t", "T")
    return is_transpose or (is_partner and not strip_font(letter).islower())


def _find_model(stream: TokenStream, index: int, distance: int) -> Model:
    """Unless the two letters are easy to confuse, all parallels must agree."""
    letter, parallels = stream.texts[index], stream.find_parallels(index, FAR_TOKEN_COUNT)
    if any(parallel.letter == letter for parallel in parallels):
        return None
    for parallel in parallels:
        if _is_confusable(letter, parallel.letter) and _is_stray(stream, index, parallel, distance):
            is_supported = parallel.is_in_same_formula or len(parallel.indices) > 1
            is_label = stream.texts[index - 1] == "_" or _HOMOGLYPHS.get(letter) == parallel.letter
            # `f` and `F` may be two functions, so the replacement is never a fix.
            if is_label or (is_supported and stream.texts[index + 1] not in ("()", "'")):
                return parallel.indices[0], False
    is_conditional = (stream.texts[index - 1], stream.texts[index + 1]) == ("()", "|")
    is_single = len(stream.uses[strip_font(letter)]) == 1
    if not is_conditional or not is_single or _has_numeric_value(stream, index):
        return None
    return _find_unanimous_argument(stream, index)


def _has_numeric_value(stream: TokenStream, index: int) -> bool:
    r"""In `\pi(C \mid x) = 0.95`, the argument is an event and not the usual variable."""
    end = stream.texts.index("()/", index)
    return stream.texts[end + 1] in COMPARISONS and stream.tokens[end + 2].kind == "number"


def _is_confusable(letter: str, other: str) -> bool:
    differs_in_case = are_variants(letter, other) and strip_font(letter) != strip_font(other)
    return differs_in_case or _HOMOGLYPHS.get(letter) == other


def _is_stray(stream: TokenStream, index: int, parallel: Parallel, distance: int) -> bool:
    uses = stream.uses[strip_font(parallel.letter)]
    if sum(abs(other - index) < FAR_TOKEN_COUNT for other in uses) < 2:
        return False  # two letters that occur once each are a pair, such as `m_i` and `M_i`
    is_repeated = len(parallel.indices) > 1
    if not distance:  # `x_i` may be the observed value of `X_i`, or an entry of `X`
        return is_repeated and (parallel.is_in_same_formula or stream.texts[index].isupper())
    # A short product is weak evidence: `T V` and `T v` may both be meant.
    is_factor = "letter" in (stream.tokens[index - 1].kind, stream.tokens[index + 1].kind)
    is_long = parallel.weight > (2 if distance >= FAR_TOKEN_COUNT else 3)
    return is_long or parallel.is_in_same_formula or (is_repeated and not is_factor)


def _find_unanimous_argument(stream: TokenStream, index: int) -> Model:
    """All like calls of the same function have one other letter as this argument."""
    texts = stream.texts
    parallels = stream.find_parallels(index, 3 * FAR_TOKEN_COUNT, min_weight=2)
    calls = [n for each in parallels for n in each.indices if texts[n - 2] == texts[index - 2]]
    letters = {texts[other] for other in calls}
    is_unanimous = len(calls) >= MIN_CALL_COUNT and len(letters) == 1
    return (calls[0], True) if is_unanimous and texts[index] not in letters else None


def _iter_self_applications(stream: TokenStream) -> Iterator[int]:
    r"""Yield the index of the argument `f` in `f(f, y)` and in `f_X(f \mid y)`."""
    texts = stream.texts
    for index in (n for separator in ",;|" for n in stream.by_neighbors["()", separator]):
        head = index - 4 if texts[index - 3] == "_" else index - 2
        is_suffix = texts[head - 1] in SCRIPT_SIGNS or stream.tokens[head - 1].kind == "letter"
        if texts[head] == texts[index] and not is_suffix:
            yield index

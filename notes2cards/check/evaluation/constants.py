r"""Type inference for `e`, `i`, `j` and `\pi`, which are constants only in some scopes."""

import math

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.scope import Scope

CONSTANTS = {r"\pi": math.pi, "e": math.e, "i": 1j, "j": 1j}

_EULER_USE = (
    r"(?<![A-Za-z\\_])[A-Za-z]{0,3}e\}?\s*\^(?!\s*\{?2\s*(?!\w))|\\(?:ln|exp|lim|int|sum)"
    r"|2[.,]7|7[.,]3[89]"
)
_PI_AS_VARIABLE = (
    r"\\pi\s*(?:[:_]|\\colon)|(?:^|\$)\s*\\pi\s*(?:=|\\in\b)"
    r"|(?<![\w.}])1\s*-\s*\\pi\s*(?:[)}=$]|\\right|$)|\\pi\s*(?:<|\\leq?)\s*1(?![\d.])"
)
_AS_INDEX = (
    r"_\s*\{{?[^{{}}$\s]{{0,3}}(?<![a-z]{{2}}){0}(?![a-z]{{2}})"
    r"|(?:^|[${{])\s*{0}\s*(?:=\s*\d|\\[lg]e|\\in\b|[<>])"
)
_AS_IMAGINARY = (
    r"e\}}?\s*\^\s*\{{[^{{}}]*(?<![a-z\\_]){0}(?![a-z]{{2}})"
    r"|(?<![a-z\\_]){0}\s*\\(?:omega|sin|pi|sqrt)|[\d)]\s*[-+]\s*\d*\s*{0}\s*[)$|]"
)

CONSTANT, UNKNOWN = True, False


def infer_constants(scope: Scope) -> dict[str, tuple[bool, ...]]:
    """For each symbol, its interpretations in order of likelihood: `CONSTANT` or `UNKNOWN`."""
    is_pi_ambiguous = Topic.PI_AS_VARIABLE in scope.topics or scope.search_tex(_PI_AS_VARIABLE)
    euler: tuple[bool, ...] = (CONSTANT, UNKNOWN) if Topic.ALGEBRA in scope.topics else (CONSTANT,)
    return {
        r"\pi": (CONSTANT, UNKNOWN) if is_pi_ambiguous else (CONSTANT,),
        "e": euler if scope.search_tex(_EULER_USE) else (UNKNOWN,),
        "i": _infer_imaginary_unit(scope, "i", default=(CONSTANT, UNKNOWN)),
        "j": _infer_imaginary_unit(scope, "j", default=(UNKNOWN,)),
    }


def _infer_imaginary_unit(scope: Scope, symbol: str, default: tuple[bool, ...]) -> tuple[bool, ...]:
    is_index = scope.search_tex(_AS_INDEX.format(symbol))
    is_imaginary = scope.search_tex(_AS_IMAGINARY.format(symbol))
    if is_index:
        return (CONSTANT, UNKNOWN) if is_imaginary else (UNKNOWN,)
    return (CONSTANT,) if is_imaginary or Topic.COMPLEX_NUMBERS in scope.topics else default

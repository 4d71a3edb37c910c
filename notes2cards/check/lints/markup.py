"""mistyped-tex: a backslash or a pair of braces is missing."""

import re
from collections.abc import Iterator, Sequence

from notes2cards.check.discourse.scope import Scope
from notes2cards.check.lints.token_queries import flatten_tokens
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import Formula
from notes2cards.check.syntax.quoting import quote_tex
from notes2cards.model.findings import Fix

# In `2^23^2`, `r^22h`, `c_12x`, `\log_28` and `A_{j_11}` the second digit is not in the script.
# Longer runs of digits are strings, such as the tape in `q_70110`, or repeat counts: `0.9^4683`.
_UNBRACED_SCRIPT = (
    r"\^(?:-\d+|1\d|\d0{1,2}|\d\d(?![A-Za-z\\(]))(?![\d^_.])"
    r"|_(?<=[A-Za-z]_)(?<![\dA-Za-z{][A-Za-z]_)\d\d(?![\w^}(])"
)
_BARE_COMMAND = (
    r"(?<![\\A-Za-z])(?:(?:frac|sqrt|math(?:bb|bf|cal))(?=\{)|(?:alpha|(?:var)?epsilon|theta|kappa"
    r"|[lL]ambda|[sS]igma|[oO]mega|infty|[cl]dots?|forall|subseteq|nabla)(?![A-Za-z(]))"
)
"""Shorter names may be products, and `beta`, `gamma` and `delta` are also words."""
_OPERATOR_WITH_SCRIPT = re.compile(r"\\(?:int|sum|prod|sin|cos|tan|sec|csc|cot|log|ln)\S{0,12}\s?$")
_AMBIGUOUS_END = re.compile(r"\s*/|[A-Za-z(]|\\(?!right|cdot|times|[,;\\ ])")
"""After an exponent, these may belong to it, as in `e^-2x`."""


def find_mistyped_tex(scopes: Sequence[Scope]) -> Iterator[LintWarning]:
    for scope in scopes:
        for pattern in (_UNBRACED_SCRIPT, _BARE_COMMAND):
            for formula in scope.formulas if scope.search_tex(pattern) else ():
                if matches := list(re.finditer(pattern, formula.tex.text)):
                    # A match inside `\text` or a name does not start a token.
                    starts = {token.start for token in flatten_tokens(formula.tokens)}
                    warnings = [_check_match(m, formula) for m in matches if m.start() in starts]
                    yield from filter(None, warnings)


def _check_match(match: re.Match[str], formula: Formula) -> LintWarning | None:
    old, before = match[0], match.string[: match.start()]
    if old[0].isalpha():
        new, missing = "\\" + old, "its backslash"
        is_unique = not before.endswith(("/", "|"))  # either may be the mistyped backslash
    elif old[1] == "-" or not (old[1] == "0" or _OPERATOR_WITH_SCRIPT.search(before)):
        new, missing = f"{old[0]}{{{old[1:]}}}", "braces"
        following = _AMBIGUOUS_END.match(match.string, match.end())
        is_inverse = old == "^-1" and not before.endswith("e")
        is_complete = not following or (is_inverse and "/" not in following[0])
        is_unique = is_complete and not before.endswith("{")  # as in `T_{^-1}`
    else:
        return None
    span, edit = formula.tex.span(*match.span()), f"replace {quote_tex(old)} with {quote_tex(new)}"
    message = f"{quote_tex(old)} lacks {missing}"
    if is_unique:
        return LintWarning(span, message, edit, Fix(span, old, new))
    return LintWarning(span, message, f"possible repair: {edit}")

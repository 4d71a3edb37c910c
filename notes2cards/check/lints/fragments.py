"""Quoting, locating and replacing a sequence of tokens."""

import re
from typing import NamedTuple

from notes2cards.check.lints.token_queries import Tokens
from notes2cards.check.lints.warning import LintWarning
from notes2cards.check.syntax.chains import Formula
from notes2cards.check.syntax.quoting import quote_tex
from notes2cards.model.findings import Fix, Related
from notes2cards.model.source import Span

_FINAL_COMMAND = re.compile(r"\\[A-Za-z]+$")


class Fragment(NamedTuple):
    formula: Formula
    tokens: Tokens

    @property
    def tex(self) -> str:
        return self.formula.tex.text[slice(*self._get_offsets())]

    @property
    def span(self) -> Span:
        return self.formula.tex.span(*self._get_offsets())

    def __str__(self) -> str:
        return quote_tex(self.tex)

    def _get_offsets(self) -> tuple[int, int]:
        """The range includes the closing brace that `flatten_tokens` drops from `x_{1}`."""
        text, start, end = self.formula.tex.text, self.tokens[0].start, self.tokens[-1].end
        is_open = text.count("{", start, end) > text.count("}", start, end)
        return start, text.index("}", end) + 1 if is_open and "}" in text[end:] else end

    def build_fix(self, tex: str) -> Fix:
        """Add a space wherever a command would otherwise merge with a letter."""
        text, (start, end) = self.formula.tex.text, self._get_offsets()
        if _FINAL_COMMAND.search(tex) and text[end : end + 1].isalpha():
            tex += " "
        if tex[:1].isalpha() and _FINAL_COMMAND.search(text, 0, start):
            tex = " " + tex
        if text[:start].rstrip().endswith(("_", "^")) and re.fullmatch(r"\\?\w+\W.*", tex.strip()):
            tex = f"{{{tex}}}"
        return Fix(self.span, self.tex, tex)


def build_replacement_warning(
    fragment: Fragment, replacement: Fragment | str, message: str, *, is_unique: bool
) -> LintWarning:
    """The warning has a fix only if `is_unique`: no other edit is plausible."""
    tex = replacement if isinstance(replacement, str) else replacement.tex
    related = () if isinstance(replacement, str) else (Related(replacement.span, "compare this"),)
    edit = f"replace {fragment} with {quote_tex(tex)}"
    if is_unique:
        return LintWarning(fragment.span, message, edit, fragment.build_fix(tex), related)
    return LintWarning(fragment.span, message, f"possible repair: {edit}", None, related)

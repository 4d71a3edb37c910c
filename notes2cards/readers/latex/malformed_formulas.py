"""Removing a formula with an unmatched brace before that brace can shift a macro's arguments."""

import re

from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.typos import Typo
from notes2cards.readers.stray_dollars import TEXT_GROUP
from notes2cards.tex.imbalance import find_imbalance

_ESCAPED = re.compile(r"\\[\\{}]")
_CHARACTER = r"(?:[^\\$\n]++|\\[^\[\]()]|\n(?![ \t]*\n))"
_FORMULA = re.compile(
    rf"\$\$(?:{TEXT_GROUP}|{_CHARACTER})*+\$\$|\$(?:{TEXT_GROUP}|{_CHARACTER})++\$"
    rf"|\\\[(?:{_CHARACTER}|\$)*+\\\]|\\\((?:{_CHARACTER}|\$)*+\\\)"
    r"|\\begin\{((?:align|equation|gather|multline)\*?)\}(?:(?!\\(?:begin|end)\{\1\}).)*+\\end\{\1\}"
    r"|(?P<other>\\.)",
    re.DOTALL,
)


def remove_malformed_formulas(tex: MappedText, diagnostics: list[Diagnostic]) -> MappedText:
    """Return comment-free `tex` without the formulas that have an unmatched brace."""
    if not _count_open_braces(tex.text.rsplit(r"\end{document}", 1)[0]):
        return tex
    formulas = (match for match in _FORMULA.finditer(tex.text) if not match["other"])
    malformed = [match for match in formulas if _count_open_braces(match[0])]
    if not sum(_count_open_braces(match[0]) for match in malformed):
        return tex  # These are parts of one formula, with text and more dollar signs inside it.
    parts, done = [], 0
    for match in malformed:
        if typo := find_imbalance(match[0]):
            span = tex.span(match.start() + typo.start, match.start() + typo.end)
            diagnostics.append(Typo("unbalanced", typo.message, span))
            gap = MappedText.standing_for("$?$", tex.span(*match.span()))
            parts += [tex.slice(done, match.start()), gap]
            done = match.end()
    return MappedText.join([*parts, tex.slice(done)])


def _count_open_braces(text: str) -> int:
    text = _ESCAPED.sub("", text)
    return text.count("{") - text.count("}")

"""From a formula in a note to `Math`, keeping the map back to the source."""

import re
from functools import cache
from typing import TYPE_CHECKING

from notes2cards.model.mapped import COPIED, MappedText
from notes2cards.model.nodes import Math
from notes2cards.model.source import Span
from notes2cards.tex.annotations import strip_annotations
from notes2cards.tex.formula import read_formula
from notes2cards.tex.imbalance import find_imbalance
from notes2cards.tex.originals import original_after

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_DELIMITERS = {"$$": (2, True), "\\[": (2, True), "\\(": (2, False), "\\b": (0, True)}
"""By how a formula starts: the width of its delimiters, and whether it is displayed."""
_ANKI_BLANK = re.compile(r"\{\{c(\d{1,6})::|\\.|\{|\}|::", re.DOTALL)


def formula(passage: "Passage", start: int, end: int, span: Span) -> Math | None:
    """The formula whose atom lies between two offsets."""
    opener = passage.note.source.text[span.start : span.start + 2]
    width, display = _DELIMITERS.get(opener, (1, False))
    return formula_between(passage, start + width, end - width, span, display=display)


def formula_between(
    passage: "Passage", start: int, end: int, span: Span, *, display: bool
) -> Math | None:
    """None for a formula that shows nothing, such as one that only defines macros."""
    note = passage.note
    start, end = start + passage.base, end + passage.base
    text = note.source.text[start:end]
    tex = MappedText(text, span.path, ((0, start, COPIED),))
    if note.quotes and "\n" in text:
        tex = tex.sub(_quote_marks(note.quotes), lambda _: "")
    if note.is_export:  # Its macros are expanded already.
        original = original_after(note.source.text, span.end, tex.text)
        tex = MappedText.standing_for(original, span) if original else tex
        return Math(span, strip_annotations(tex).strip(), display)
    if "{{c" in text:
        tex = _with_anki_blanks(tex)
    math = read_formula(tex, span, note.macros, note.diagnostics, display=display)
    if typo := find_imbalance(math.tex.text):
        note.report_typo("unbalanced", typo.message, math.tex.span(typo.start, typo.end))
    return math if math.tex.text else None


def without_quote_marks(text: str, quotes: int) -> str:
    """Whole lines, less the `>` of the quotes around them."""
    return _quote_marks(quotes).sub("", "\n" + text)[1:] if quotes else text


@cache
def _quote_marks(quotes: int) -> re.Pattern[str]:
    return re.compile(rf"(?<=\n)(?:[ \t]*> ?){{1,{quotes}}}")


def _with_anki_blanks(tex: MappedText) -> MappedText:
    r"""`{{c1::x::hint}}` as `\cloze[1]{x}`. Unlike Anki, we let braces inside it balance."""
    parts, done, depth = [], 0, 0
    opener: re.Match[str] | None = None
    hint: int | None = None
    for mark in _ANKI_BLANK.finditer(tex.text):
        if opener is None:
            opener, hint, depth = mark if mark[1] else None, None, 0
        elif mark[0] == "::":
            hint = hint or (None if depth else mark.start())
        elif mark[0] == "}" and not depth and tex.text.startswith("}", mark.end()):
            parts += [
                tex.slice(done, opener.start()),
                MappedText.standing_for(f"\\cloze[{int(opener[1])}]{{", tex.span(*opener.span())),
                tex.slice(opener.end(), hint or mark.start()),
                tex.slice(mark.start(), mark.end()),
            ]
            opener, done = None, mark.end() + 1
        elif mark[0][0] != "\\":
            depth += mark[0].count("{") - mark[0].count("}")
    return MappedText.join([*parts, tex.slice(done)])

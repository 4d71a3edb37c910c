r"""The many ways to write a blank, brought to `\cloze[number]{answer}`."""

import re
from collections.abc import Iterator

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.mapped import MappedText
from notes2cards.tex.scan import Argument, group_at, optional_at

HINT = "clozehint"
"""The command that follows a blank in text and holds its hint."""

_OPENER = re.compile(r"\\cloze(?:fix|nol|fil)?(?![A-Za-z])")
_UP_TO_CLEND = re.compile(r"((?:(?!\\cloze\b).){0,5000}?)(?:\\hint\b(.{0,500}?))?\\clend\b", re.S)
_NUMBER = re.compile(r"\s*c?([0-9]{1,6})\s*")
_WORDS = re.compile(r"\s*(?:\\text\s*\{[^{}]*\}|(?=[^{}]{0,30}[^\W\d_]{3})[^\\{}^_=]*)?\s*")


def normalise_blanks(tex: MappedText, *, keep_hints: bool) -> MappedText:
    parts, done = [], 0
    for start, end, new in sorted(_edits(tex.text, keep_hints)):
        if start >= done and tex.text[start:end] != new:
            parts += [tex.slice(done, start), MappedText.standing_for(new, tex.span(start, end))]
            done = end
    return MappedText.join([*parts, tex.slice(done)]) if parts else tex


def _edits(text: str, keep_hints: bool) -> Iterator[tuple[int, int, str]]:
    has_clend = r"\clend" in text
    ends: list[int] = []
    for opener in _OPENER.finditer(text):
        while ends and ends[-1] <= opener.start():
            ends.pop()
        if len(ends) > MAX_NESTING:
            continue
        option = optional_at(text, opener.end())
        first = group_at(text, option.after if option else opener.end())
        if first is None:
            ends += [len(text)] * text.startswith(("{", "["), opener.end())
            continue
        number, answer, hint = _parts(text, option, first, has_clend)
        ends.append((hint or answer).after)
        yield opener.start(), answer.start, rf"\cloze[{number}]{{" if number else r"\cloze{"
        if hint and keep_hints:
            yield answer.end, hint.start, rf"}}\{HINT}{{"
            yield hint.end, hint.after, "}"
        else:
            yield answer.end, ends[-1], "}"


def _parts(
    text: str, option: Argument | None, first: Argument, has_clend: bool
) -> tuple[str, Argument, Argument | None]:
    """The number, answer and hint. Any option but a number is a matter of layout."""
    second = group_at(text, first.after) if text.startswith("{", first.after) else None
    if not option and (numbered := _NUMBER.fullmatch(text, first.start, first.end)):
        if has_clend and (ended := _UP_TO_CLEND.match(text, first.after)):
            hint = Argument(*ended.span(2), ended.end()) if ended[2] else None
            return numbered[1], Argument(*ended.span(1), ended.end()), hint
        if second and second.end > second.start:
            return numbered[1], second, None
    numbered = _NUMBER.fullmatch(text, option.start, option.end) if option else None
    is_hint = second and _WORDS.fullmatch(text, second.start, second.end)
    return numbered[1] if numbered else "", first, second if is_hint else None

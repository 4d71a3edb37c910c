"""The text of a scope. Only the Annotate and Extract stages read it."""

from bisect import bisect_left
from functools import cached_property

from notes2cards.check.discourse.cues import Cue, Topic
from notes2cards.check.discourse.lexicon import FORMULA, TOKEN, Lexicon
from notes2cards.check.syntax.chains import Formula
from notes2cards.model.mapped import COPIED, MappedText
from notes2cards.model.source import Span


class Prose:
    """In `text` each formula is one `FORMULA` character, and each block ends with a newline.

    `heading` is the nearest heading; `outline` also has the outer ones and the file's name.
    `origins` holds the offset, length and source span of each piece of `text`.
    """

    def __init__(self, lexicon: Lexicon, heading: str, outline: str) -> None:
        self.lexicon = lexicon
        self.heading = heading
        self.outline = outline
        self.text = ""
        self.formulas: list[Formula] = []
        self.origins: list[tuple[int, int, Span]] = []

    @cached_property
    def lowercase(self) -> str:
        """`text` in lower case, with the same offsets."""
        return self.text.replace("İ", "I").lower()

    @cached_property
    def words(self) -> list[str]:
        return TOKEN.findall(self.lowercase)

    @cached_property
    def phrase_matches(self) -> tuple[list[frozenset[Cue]], set[Topic]]:
        """The cues of each of `words`, and the topics that they mention."""
        return self.lexicon.match_phrases(self.words)

    def match_text(self, text: str) -> tuple[list[frozenset[Cue]], set[Topic]]:
        return self.lexicon.match_phrases(TOKEN.findall(text.lower()))

    def expand_formulas(self) -> str:
        """Return `text` with the TeX of each formula in place of its placeholder."""
        *texts, last = self.text.split(FORMULA)
        pairs = zip(texts, self.formulas, strict=True)
        return "".join([text + formula.tex.text for text, formula in pairs]) + last

    def map_text(self, start: int, end: int) -> MappedText:
        """Return `text[start:end]` with its source locations."""
        first = max(0, bisect_left(self.origins, (start + 1,)) - 1)
        origins = self.origins[first : bisect_left(self.origins, (end,))]
        pieces = tuple(
            (offset, span.start, COPIED if length == span.end - span.start else span.end)
            for offset, length, span in origins
        )
        return MappedText(self.text, origins[0][2].path, pieces).slice(start, end)

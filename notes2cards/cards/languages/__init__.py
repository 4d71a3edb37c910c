"""The language of a statement, judged by its own words so that no other text can change it."""

import re
from functools import cache

from notes2cards.cards.languages.english import ENGLISH
from notes2cards.cards.languages.germanic import DUTCH, GERMAN, SWEDISH
from notes2cards.cards.languages.language import Language
from notes2cards.cards.languages.romance import FRENCH, ITALIAN, PORTUGUESE, SPANISH
from notes2cards.cards.languages.slavic import CZECH, POLISH, RUSSIAN

__all__ = ["LANGUAGES", "WORD", "Language", "common_words", "language_of"]

LANGUAGES = (
    ENGLISH, GERMAN, FRENCH, ITALIAN, SPANISH, PORTUGUESE, DUTCH, SWEDISH, POLISH, CZECH, RUSSIAN,
)  # fmt: skip
WORD = re.compile(r"[^\W\d_]+")


def language_of(text: str, stated: str | None = None) -> Language:
    """A tie goes to the language that the note states, then to the more widely used."""
    words = set(WORD.findall(text.lower()))

    def fit(language: Language) -> tuple[int, bool]:
        count = len(words & language.common.all) + len(words & _grammar(language))
        return count, language.code == stated

    return max(LANGUAGES, key=fit)


@cache
def _grammar(language: Language) -> frozenset[str]:
    lists = (language.common, language.copulas, language.verbs, language.condition, language.then)
    return frozenset([word for each in lists for word in each.all if len(word) > 1])


@cache
def common_words() -> frozenset[str]:
    return frozenset().union(*[language.common.all for language in LANGUAGES])

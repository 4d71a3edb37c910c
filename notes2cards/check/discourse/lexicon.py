"""Phrase matching on whole words, with one lexicon per language.

A lexicon lists phrases under each `Cue` and `Topic`, separated by commas. In a phrase, `stem*`
matches any word that starts with the stem, and `#` matches a formula. English is always loaded,
because notes in other languages quote it.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from notes2cards.check.discourse.cues import Cue, Topic

FORMULA = "\ufffc"
"""The placeholder of a formula in prose."""

_DIRECTORY = Path(__file__).with_name("lexicons")
_IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"
_WORD = rf"[{_IDEOGRAPH}]|[^\W\d_{_IDEOGRAPH}]+"
TOKEN = re.compile(
    rf"\b(?:i\.e|e\.g|i\.i\.d|r\.v|z\.b|d\.h|s\.t|eqn?|fig|cf|vs|resp)\.|{_WORD}|\d+(?:[.,]\d+)*"
    rf"|[.?!](?=[\s{FORMULA}]|$)|[{FORMULA}\n,;。？！，；%”✗✘❌]"
)
_PHRASE_TOKEN = re.compile(rf"(?:{TOKEN.pattern}|#)\*?")
_PUNCTUATION = {
    **dict.fromkeys(".!。！", frozenset({Cue.SENTENCE_END})),
    **dict.fromkeys("?？", frozenset({Cue.SENTENCE_END, Cue.QUESTION_MARK})),
    **dict.fromkeys(",;，；", frozenset({Cue.COMMA})),
    "\n": frozenset({Cue.SENTENCE_END, Cue.BLOCK_END}),
}
_STOP_WORDS = {
    "en": "the and of is that with",
    "de": "der die und ist das mit nicht",
    "fr": "les est et une pour dans pas",
    "it": "che di è il della sono vale",
    "es": "el los las es una por",
    "pt": "não é uma os em com",
    "ru": "и в что на если не",
    "zh": "的 是 则 为 有 在",
}
_LANGUAGE_BY_STOP_WORD = {w: code for code, words in _STOP_WORDS.items() for w in words.split()}
_LANGUAGE_SAMPLE_LENGTH = 6_000
_ENGLISH_DISCOUNT = 4
NO_CUES: frozenset[Cue] = frozenset()

Phrase = tuple[str, ...]


class Lexicon:
    def __init__(self, languages: Sequence[str]) -> None:
        self.connectives: set[str] = set()
        """Words that make `\\text` in a formula prose, and not a unit or a name."""
        self._meanings: dict[Phrase, frozenset[Cue | Topic]] = {}
        for language in languages:
            self._load(language)
        self._by_first_word: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in self._meanings:
            self._by_first_word[phrase[0]].append(phrase)
        self._candidates: dict[str, list[Phrase]] = {}

    def _load(self, language: str) -> None:
        data = tomllib.loads((_DIRECTORY / f"{language}.toml").read_text(encoding="utf-8"))
        self.connectives.update(data["connectives"].split())
        meanings: dict[Phrase, set[Cue | Topic]] = defaultdict(set)
        for table, enum in (("cues", Cue), ("topics", Topic)):
            for name, phrases in data[table].items():
                for phrase in filter(str.strip, re.split(r"[,\n]", phrases)):
                    words = _PHRASE_TOKEN.findall(phrase)
                    meanings[tuple(FORMULA if w == "#" else w for w in words)].add(enum(name))
        self._meanings.update({phrase: frozenset(each) for phrase, each in meanings.items()})

    def match_phrases(self, words: Sequence[str]) -> tuple[list[frozenset[Cue]], set[Topic]]:
        """Return the cues of each word, and the topics of all.

        A phrase gives its cues to each of its words, and hides the shorter phrases inside it.
        """
        cues = [NO_CUES] * len(words)
        topics: set[Topic] = set()
        resume_index = 0
        for index, word in enumerate(words):
            if index < resume_index:
                continue
            if word in _PUNCTUATION:
                cues[index] = _PUNCTUATION[word]
                continue
            candidates = self._candidates.get(word)
            if candidates is None:
                candidates = self._candidates[word] = self._find_candidates(word)
            length = 0
            for phrase in candidates:
                if len(phrase) < length:
                    break
                if len(phrase) == 1 or _matches_at(phrase, words, index):
                    length, meanings = len(phrase), self._meanings[phrase]
                    topics.update(each for each in meanings if isinstance(each, Topic))
                    found = frozenset(each for each in meanings if isinstance(each, Cue))
                    for covered in range(index, index + length):
                        cues[covered] |= found
                    resume_index = index + length
        return cues, topics

    def _find_candidates(self, word: str) -> list[Phrase]:
        keys = [word, *(word[:length] + "*" for length in range(1, len(word) + 1))]
        phrases = [phrase for key in keys for phrase in self._by_first_word.get(key, ())]
        return sorted(phrases, key=len, reverse=True)


def _matches_at(phrase: Phrase, words: Sequence[str], index: int) -> bool:
    following = words[index : index + len(phrase)]
    return len(following) == len(phrase) and all(
        word.startswith(pattern[:-1]) if pattern[-1] == "*" else word == pattern
        for pattern, word in zip(phrase, following, strict=True)
    )


def detect_language(text: str) -> str:
    """Return the language whose stop words are commonest in the start of `text`.

    English is loaded in any case, so another language wins even where the notes mix the two.
    """
    words = TOKEN.findall(text[:_LANGUAGE_SAMPLE_LENGTH].lower())
    counts = Counter(filter(None, map(_LANGUAGE_BY_STOP_WORD.get, words)))
    counts["en"] //= _ENGLISH_DISCOUNT
    return max(_STOP_WORDS, key=counts.__getitem__)


@cache
def load_lexicon(language: str) -> Lexicon:
    return Lexicon(["en", language] if language in _STOP_WORDS and language != "en" else ["en"])

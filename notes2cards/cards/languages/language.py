"""The phrases by which a statement shows its structure."""

import re
from functools import cached_property

from msgspec import Struct


class Phrases:
    """A comma-separated list, matched as whole words in any letter case.

    A final `*` stands for any ending, and `~` for a comma that may be missing.
    Only the lists that a note needs are ever compiled.
    """

    def __init__(self, listed: str) -> None:
        self._listed = listed

    @cached_property
    def all(self) -> frozenset[str]:
        return frozenset(filter(None, map(str.strip, self._listed.split(","))))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.all, key=lambda phrase: (-len(phrase), phrase))
        choices = "|".join(map(_as_pattern, longest_first)) or "(?!)"
        return re.compile(rf"(?<![\w-])(?:{choices})", re.IGNORECASE)

    def at(self, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self._pattern.match(text, start, len(text) if end is None else end)

    def first(self, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self._pattern.search(text, start, len(text) if end is None else end)

    def each(self, text: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
        return list(self._pattern.finditer(text, start, len(text) if end is None else end))


def _as_pattern(phrase: str) -> str:
    body = r"\s+".join(map(re.escape, phrase.removesuffix("*").split())).replace("'", "['’]")
    body = body.replace(r"\~", ",?")
    if phrase.endswith("*"):
        return body + r"\w*"
    return body if phrase.endswith("'") else body + r"(?![\w-])"


class Language(Struct, frozen=True, kw_only=True):
    code: str
    proof: str
    inverts: bool = False
    """Whether the verb comes before the subject after "then"."""
    common: Phrases
    """Single words that say nothing of the subject. They also tell the languages apart."""
    articles: Phrases
    prepositions: Phrases
    conjunctions: Phrases
    set_up: Phrases
    """Open a sentence that only introduces objects: "let"."""
    condition: Phrases
    """"If"."""
    scope: Phrases
    """Open a clause that says what a claim ranges over: "for all"."""
    then: Phrases
    iff: Phrases
    either: Phrases = Phrases("")
    equivalent: Phrases
    """Announce a list of equivalent conditions."""
    exists: Phrases
    such_that: Phrases
    where: Phrases
    """Explain the symbols of a formula."""
    relative: Phrases
    """Open a clause with a verb of its own: "which"."""
    copulas: Phrases
    """Verbs that give nothing away: "is", "has"."""
    verbs: Phrases
    """Single words that can be nothing but the verb of a claim."""
    doubtful_verbs: Phrases = Phrases("")
    """Verbs only when they follow a formula: "maps"."""
    auxiliaries: Phrases = Phrases("")
    """Verbs that would make a poor cue: "does"."""
    links: Phrases = Phrases("")
    """Follow a verb and still belong to the question: "equal to"."""
    amounts: Phrases
    """Are the whole point of a claim that something exists: "no", "a unique"."""
    for_all: Phrases
    holds: Phrases
    """Lead up to a formula: "we have"."""
    aside: Phrases
    """Go on from a claim that is already complete: "in particular"."""
    elsewhere: Phrases
    """Point outside the statement: "as above"."""
    harmless: Phrases = Phrases("")
    """Only look as if they did: "bounded above"."""
    pointers: Phrases
    """Point outside the statement when they stand in its first words: "this"."""
    unnamed: Phrases = Phrases("")
    """Speak of one particular thing without saying which: "the function"."""
    called: Phrases
    """Stand before the term that is being defined."""
    calls: Phrases = Phrases("")
    """Those of them after which the thing comes before its name: "we call a set open"."""
    denoted: Phrases
    """Stand before a symbol that is being defined."""
    fillers: Phrases = Phrases("")
    """May stand between those and the term: "simply"."""
    defined_as: Phrases
    """Stand between a term and its meaning."""
    stress: Phrases
    """Emphasised for the voice, and never a term."""
    tasks: Phrases
    """Set a problem: "find"."""
    vague: Phrases
    """Single words that make no title without a subject: "properties"."""

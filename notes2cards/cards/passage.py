"""Prose in a language: its sentences, and where their clauses begin and end."""

import re
from functools import cached_property
from typing import NamedTuple

from notes2cards.cards.languages import WORD, Language
from notes2cards.cards.prose import (
    BOX,
    BREAK,
    CODE,
    DISPLAY,
    FIGURE,
    FORMULAS,
    INLINE,
    LIST,
    NOTE,
    Prose,
)
from notes2cards.model.nodes import Math, Nodes

MAX_SEARCHED = 4000
"""A front is never this long, so no more of a statement is looked at."""

BRACKETED = "\ue010"
FOLLOWING = re.compile(
    r"\b(?:as follows|following|wie folgt|[Ff]olgende|suivant|seguent|siguiente)"
)
_BRACKETS = re.compile(r"\([^()\n]{0,200}\)")
_STOP = re.compile(
    rf"[.?!]+[”\"’]?{NOTE}?(?=[\s{LIST}{FIGURE}{BOX}]|$)|(?<=[{DISPLAY}{INLINE}])[.?]"
    rf"|[\n{DISPLAY}{LIST}{FIGURE}{BOX}{BRACKETED}](?!{BRACKETED})"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:resp|cf|bzgl|evtl|usw|inkl|vs|viz|wrt|approx|eq|fig|no|bzw|vgl|sog|ggf|gdw|risp|tzn|tj|ie|eg|iid)"
    r"|\.[^\W\d]|\b[dz]|\.)$",
    re.IGNORECASE,
)
_SUBJECT_END = re.compile(rf"(?:{INLINE}|[^\Wsui]s) $")
_BETWEEN_COMMAS = re.compile(r", [^,]{1,40},")
_CONTENT = re.compile(rf"[\w{FORMULAS}{LIST}{FIGURE}{CODE}]")
_FILLER = " \n,:;."


class Stretch(NamedTuple):
    start: int
    end: int


class Passage(Prose):
    """In `words`, remarks in brackets are masked, so that no rule takes them for the claim."""

    def __init__(self, nodes: Nodes, language: Language) -> None:
        super().__init__(nodes)
        self.language = language

    @cached_property
    def words(self) -> str:
        return _BRACKETS.sub(_mask, self.text[:MAX_SEARCHED])

    @cached_property
    def sentences(self) -> list[Stretch]:
        found = []
        start = self.skip(0)
        for stop in _STOP.finditer(self.words):
            if stop.end() > start and self._ends_sentence(start, stop):
                found.append(Stretch(start, stop.end()))
                start = self.skip(stop.end())
        if start < len(self.words):
            found.append(Stretch(start, len(self.words)))
        return found

    def formulas(self, start: int, end: int) -> list[tuple[int, Math]]:
        found = super().formulas(start, end)
        return [(at, math) for at, math in found if not self.words.startswith(BRACKETED, at)]

    def skip(self, position: int, filler: str = _FILLER) -> int:
        """The first position from here that is neither space nor punctuation."""
        while position < len(self.words) and self.words[position] in filler:
            position += 1
        return position

    def trim(self, start: int, end: int) -> Stretch:
        start = min(self.skip(start), end)
        return Stretch(start, start + len(self.words[start:end].rstrip(_FILLER)))

    def opening(self, position: int) -> int:
        """Past any remark in brackets."""
        return self.skip(position, _FILLER + BRACKETED)

    def has_content(self, start: int, end: int) -> bool:
        return bool(_CONTENT.search(self.words, start, end))

    def is_set_up(self, sentence: Stretch) -> bool:
        return bool(self.language.set_up.at(self.words, self.opening(sentence.start)))

    def _ends_sentence(self, start: int, stop: re.Match[str]) -> bool:
        words, mark = self.words, stop[0][0]
        following = self.skip(stop.end(), " \n")
        ahead = words[following : following + 1]
        if mark in ".?!":
            before = words[max(start, stop.start() - 8) : stop.start()]
            return not (mark == "." and (_ABBREVIATION.search(before) or before.isdigit()))
        if mark == BRACKETED:
            after_formula = words[start : stop.start()].rstrip(BRACKETED + " ") == INLINE
            return ahead.isupper() and (after_formula or self.text[stop.start() - 1] in ".?!")
        if BOX in (ahead, mark):
            return True
        if mark == BREAK:
            return self._ends_line(Stretch(start, stop.start()), following)
        return ahead.isupper()

    def _ends_line(self, line: Stretch, following: int) -> bool:
        """Many people start a new line where others would write a full stop."""
        words, language = self.words, self.language
        before, ahead = words[line.start : line.end].rstrip(), words[following : following + 1]
        last = WORD.findall(before[-20:])[-1].lower() if before[-1:].isalpha() else ""
        if before.endswith((",", ":")) or last in language.common.all:
            return False
        if ahead == INLINE:
            claims = (language.then, language.iff, language.condition, language.such_that)
            return self.is_set_up(line) and not any(each.first(words, *line) for each in claims)
        word = WORD.match(words, following)
        if word is None:
            return False
        opens = language.set_up.at(words, following) or language.aside.at(words, following)
        goes_on = word[0] in language.common.all or language.verbs.at(words, following)
        return bool(ahead.isupper() or opens or (before.endswith(tuple(FORMULAS)) and not goes_on))

    def verb(self, start: int, end: int) -> Stretch | None:
        """The main verb of a clause: each relative clause before it uses up one."""
        words, language = self.words, self.language
        owed = done = 0
        for word in WORD.finditer(words, start, end):
            at = word.start()
            if at < done:
                continue
            verb = language.copulas.at(words, at, end) or language.verbs.at(words, at, end)
            if not verb and (doubtful := language.doubtful_verbs.at(words, at, end)):
                verb = doubtful if at > start and self._is_verb(doubtful, end) else None
            if verb and not owed:
                return Stretch(*verb.span())
            if verb:
                owed, done = owed - 1, verb.end()
            elif such := language.such_that.at(words, at, end):
                owed, done = owed + (" " in such[0]), such.end()
            elif language.relative.at(words, at, end):
                aside = _BETWEEN_COMMAS.match(words, max(0, at - 2), end)
                owed, done = (owed, aside.end()) if aside else (owed + 1, done)
        return None

    def _is_verb(self, word: re.Match[str], end: int) -> bool:
        """Tells "the ideals form a group" from "continuous maps are" and "linear maps of"."""
        words, language, after = self.words, self.language, self.skip(word.end(), " ")
        if after >= end or words[after] in ",:;":
            return False
        relative = language.relative.first(words, max(0, word.start() - 7), word.start())
        if relative or language.articles.at(words, after):
            return True
        others = (language.copulas, language.verbs, language.conjunctions, language.prepositions)
        follows_subject = _SUBJECT_END.search(words, max(0, word.start() - 4), word.start())
        return bool(follows_subject) and not any(each.at(words, after) for each in others)


def _mask(remark: re.Match[str]) -> str:
    return BRACKETED * len(remark[0])

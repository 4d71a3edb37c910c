"""Where the hypotheses of a sentence end and its claim begins."""

import re

from notes2cards.cards.formulas import Formula
from notes2cards.cards.passage import BRACKETED, Passage, Stretch
from notes2cards.cards.prose import FORMULAS

_PAUSE = re.compile("[,:]")
_BARE_CONDITION = re.compile(rf"\w+ [{FORMULAS}]\s+")
_CLAUSE_ENDS = (",", ";", "\n", "—", BRACKETED, *FORMULAS)


def claim_of(passage: Passage, sentence: Stretch) -> Stretch | None:
    """None if the sentence only sets something up. An afterthought is no part of the claim."""
    start = _claim_start(passage, sentence)
    if start is None:
        return None
    start, end = passage.trim(start, sentence.end)
    if start >= end:
        return None
    words, language = passage.words, passage.language
    for aside in language.aside.each(words, start + 1, end):
        follows_clause = words[start : aside.start()].rstrip(" ").endswith(_CLAUSE_ENDS)
        part_of_claim = language.such_that.at(words, aside.start()) or language.copulas.at(
            words, aside.start()
        )
        is_relative = (
            aside[0].endswith(" is") and "," not in words[aside.start() - 2 : aside.start()]
        )
        if follows_clause and not part_of_claim and not is_relative:
            return passage.trim(start, aside.start())
    return Stretch(start, end)


def _claim_start(passage: Passage, sentence: Stretch) -> int | None:
    words, language = passage.words, passage.language
    start, end = passage.opening(sentence.start), sentence.end
    iff = language.iff.first(words, start, end)
    limit = iff.start() if iff else end
    while True:
        if opener := language.then.at(words, start, limit):
            start = passage.skip(opener.end())
        supposes = language.condition.at(words, start) or passage.is_set_up(Stretch(start, end))
        then = _then(passage, start, limit) if supposes or not opener else None
        if then is None:
            break
        start = then
    if not supposes and not language.scope.at(words, start):
        return start
    introduces = passage.is_set_up(Stretch(start, end)) and not language.scope.at(words, start)
    after = _after_comma(passage, Stretch(start, limit), strict=introduces and not iff)
    if after is None and language.condition.at(words, start):
        after = _without_comma(passage, Stretch(start, limit))
    if after is not None:
        return after
    return start if iff or not supposes else _arrow(passage, Stretch(start, end))


def _without_comma(passage: Passage, clause: Stretch) -> int | None:
    """As in "if L < 1 the series converges", where the formula is the whole condition."""
    words, language = passage.words, passage.language
    condition = _BARE_CONDITION.match(words, *clause)
    if condition is None or not passage.verb(condition.end(), clause.end):
        return None
    start = condition.end()
    return start if language.articles.at(words, start) or words[start] in FORMULAS else None


def _arrow(passage: Passage, sentence: Stretch) -> int | None:
    """A formula with an arrow of implication, which stands for the missing "then"."""
    for position, math in passage.formulas(*sentence):
        formula = Formula(math)
        if any(formula.is_one_sided(sign) for sign in formula.having("logic")[:1]):
            return sentence.start
        if formula.having("logic") and passage.skip(position + 1) >= sentence.end:
            return None if passage.language.such_that.first(passage.words, *sentence) else position
    return None


def _then(passage: Passage, start: int, end: int) -> int | None:
    """The "then" that answers a hypothesis, rather than the "so" of "so that"."""
    words, language = passage.words, passage.language
    hypothetical = language.condition.at(words, start) or passage.is_set_up(Stretch(start, end))
    for then in language.then.each(words, start + 1, end):
        if not hypothetical and language.aside.first(words, start + 1, then.start()):
            break
        if not language.such_that.at(words, then.start()):
            return then.start()
    return None


def _after_comma(passage: Passage, clause: Stretch, *, strict: bool) -> int | None:
    """Past the first comma that a whole claim follows; if `strict`, one that says it is one."""
    words, language = passage.words, passage.language
    joins = (language.conjunctions, language.set_up, language.where, language.such_that)
    end = passage.trim(*clause).end
    for comma in _PAUSE.finditer(words, clause.start, end):
        after = passage.skip(comma.end())
        if language.copulas.at(words, after) and language.aside.at(words, after) and not strict:
            return after  # ", so is its inverse"
        if any(phrases.at(words, after) for phrases in (*joins, language.aside)):
            continue
        if language.holds.at(words, after) or language.exists.at(words, after):
            return after
        if language.condition.at(words, after) or language.for_all.at(words, after):
            strict = False
            continue
        stop = words.find(",", after, end)
        if not strict and (stop < 0 or passage.verb(after, stop)):
            return after
    announced = language.holds.first(words, clause.start + 1, end)
    return announced.start() if announced and " " in announced[0] and not strict else None

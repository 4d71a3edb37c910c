"""Fronts for theorems that have no name: the statement with its conclusion blanked."""

import re

from msgspec.structs import replace

from notes2cards.cards.clauses import claim_of
from notes2cards.cards.conclusions import conclusion, hide
from notes2cards.cards.formulas import Formula
from notes2cards.cards.front import Front, Reason
from notes2cards.cards.hints import hinted
from notes2cards.cards.languages import WORD, Language
from notes2cards.cards.passage import FOLLOWING, Passage, Stretch
from notes2cards.cards.prose import BOX, BREAK, DISPLAY, LIST, Gap
from notes2cards.cards.visibility import (
    checked,
    repeats,
    sides,
    squeezed,
    stems,
    visible_length,
    without_formulas,
)
from notes2cards.model.nodes import Blank, Item, ItemList, Nodes

_ASSIGNMENT = re.compile(r"(?:\\math(?:bb|bf|cal))?[A-Za-z](?:=|\\in(?!t))")
_VARIABLE = re.compile(
    r"(?:\\(?:tilde|hat|bar|vec|mathbf))?(?:[a-df-zA-Z]|\\(?!pi)[a-z]{2,7})(?:_[a-zA-Z]|\^\w|')*"
    r"(?:(?:[=<>]|\\[lg]eq?)…)?"
)
_EVERY = re.compile(r"(?:every|any|each|all|jede[rs]?|toute?|ogni|tod[oa])\b", re.IGNORECASE)
_FEW_WORDS = 3
_MAX_ITEMS = 12
_MAX_QUALIFIER = 90


def theorem_front(body: Nodes, language: Language) -> Front | Reason:
    """What follows the conclusion is kept for the back, since it often says it again."""
    passage = Passage(body, language)
    gaps, end = _asked(passage)
    if not gaps:
        return Reason.NO_CONCLUSION
    prompt = passage.nodes(0, end, gaps)
    shown, hidden = sides(prompt)
    if _is_bare(shown, language):
        return Reason.DANGLING
    if len(hidden) == 1 and _is_inherited(shown, hidden[0]):
        subject = _subject(passage, gaps[0])
        if heir := _heir(passage, subject):
            prompt = hinted(passage.nodes(0, end, heir))
        elif "$" not in hidden[0].partition(" (")[0] and not _is_built(passage, subject):
            return Reason.GIVEN_AWAY
    elif len(hidden) == 1 and _is_open_ended(shown, hidden[0], language):
        prompt = hinted(prompt)
    return checked(Front((), prompt, passage.nodes(passage.skip(end, " ,;"))), language)


def _is_inherited(shown: str, hidden: str) -> bool:
    """Whether the conclusion is a property that the hypotheses have already named."""
    gist = hidden.partition(" (")[0]
    is_wordy = len(gist.split("$")) <= 3 and not gist.startswith("$") and "=" not in gist
    return (is_wordy and set() < stems(gist) <= stems(shown)) or repeats(shown, hidden)


def _subject(passage: Passage, predicate: Gap) -> Stretch:
    """Empty unless the gap follows straight on the verb."""
    sentence = next(each for each in passage.sentences if predicate.start < each.end)
    claim = claim_of(passage, sentence)
    verb = claim and passage.verb(*claim)
    if not claim or not verb or predicate.swap or passage.has_content(verb.end, predicate.start):
        return Stretch(0, 0)
    return Stretch(claim.start, verb.start)


def _heir(passage: Passage, subject: Stretch) -> list[Gap]:
    """What inherits it, which is then the thing to ask: "the […] of smooth maps is smooth"."""
    words, language = passage.words, passage.language
    article = language.articles.at(words, *subject) or _EVERY.match(words, *subject)
    start = article.end() if article else subject.start
    of = language.prepositions.first(words, start, subject.end)
    if of is None or passage.formulas(start, of.start()):
        return []
    return hide(passage, start, of.start())


def _is_built(passage: Passage, subject: Stretch) -> bool:
    """As `R[x]` is from `R`, so that the hypotheses do not say what it is like."""
    formulas = [squeezed(math.tex.text) for _, math in passage.formulas(*subject)]
    earlier = [squeezed(math.tex.text) for _, math in passage.formulas(0, subject.start)]
    return any(visible_length(text) > 1 and text not in earlier for text in formulas)


def _is_bare(shown: str, language: Language) -> bool:
    """Whether all that is left is a thing from elsewhere, as in "the map f is […]"."""
    prose = without_formulas(shown).lower()
    unnamed = language.unnamed.at(prose)
    words = WORD.findall(prose, unnamed.end() if unnamed else 0)
    if not all(word in language.common.all or word in language.copulas.all for word in words):
        return False
    return all(_VARIABLE.fullmatch(squeezed(text)) for text in shown.split("$")[1::2])


def _is_open_ended(shown: str, hidden: str, language: Language) -> bool:
    """As "Every field is […]" is: little is given, and one of many properties is wanted."""
    before = without_formulas(shown).partition("…")[0].rstrip(" $")
    copulas = language.copulas.each(before)
    wanted, given = stems(hidden), stems(shown)
    return (
        bool(copulas and copulas[-1].end() == len(before))
        and not language.iff.first(before)
        and not language.aside.at(hidden)
        and not language.conjunctions.first(hidden)
        and 0 < len(wanted) <= _FEW_WORDS
        and len(given) <= _FEW_WORDS
    )


def _asked(passage: Passage) -> tuple[list[Gap], int]:
    """The gaps of the first sentence that claims something, and where the front ends."""
    sentences = passage.sentences
    first = _first_claim(passage)
    for index, sentence in enumerate(sentences[first:], first):
        if passage.words[sentence.start] == BOX:
            break
        if index + 1 < len(sentences) and _fixes_a_symbol(passage, sentence):
            continue
        if index + 1 < len(sentences) and _announces_list(passage, sentence):
            continue
        claim = claim_of(passage, sentence)
        given = index > 0 or bool(claim and claim.start > passage.opening(sentence.start))
        gaps = _in_list(passage, sentence, claim)
        if not gaps and claim:
            gaps = conclusion(passage, claim, supposed=given)
        if gaps and claim:
            return gaps, _front_end(passage, gaps[-1], claim, sentence)
        if gaps:
            return gaps, sentence.end
        if claim and LIST in passage.words[claim.start : claim.end]:
            break
    return [], 0


def _fixes_a_symbol(passage: Passage, sentence: Stretch) -> bool:
    """A line such as "K = R", which is a hypothesis in shorthand."""
    words = passage.words[sentence.start : sentence.end]
    formulas = passage.formulas(*sentence)
    return (
        bool(formulas)
        and not WORD.search(words)
        and not formulas[0][1].display
        and bool(_ASSIGNMENT.match(squeezed(formulas[0][1].tex.text)))
    )


def _announces_list(passage: Passage, sentence: Stretch) -> bool:
    """As "The following are equivalent." does, where others would end with a colon."""
    words, language = passage.words, passage.language
    if not words.startswith(LIST, passage.skip(sentence.end)):
        return False
    return bool(language.equivalent.first(words, *sentence) or FOLLOWING.search(words, *sentence))


def _first_claim(passage: Passage) -> int:
    """Whatever its form, all that comes before a sentence with "Then" is hypothesis."""
    words, language = passage.words, passage.language
    for index, sentence in enumerate(passage.sentences):
        if language.then.at(words, passage.opening(sentence.start)):
            return index
        marks = (language.then, language.iff, language.equivalent)
        stated = (
            index == 0
            and not passage.is_set_up(sentence)
            and language.aside.first(words, *sentence)
        )
        if stated or any(each.first(words, *sentence) for each in marks):
            break
    return 0


def _front_end(passage: Passage, last: Gap, claim: Stretch, sentence: Stretch) -> int:
    """After a formula, whatever is not part of the question is answer."""
    start, end = passage.trim(last.end, claim.end)
    if start < end and last.swap and not _belongs_to_question(passage, Stretch(start, end)):
        return start
    return claim.end if passage.has_content(claim.end, sentence.end) else sentence.end


def _belongs_to_question(passage: Passage, tail: Stretch) -> bool:
    """A short "for all x", or a "where" that only says what the letters stand for."""
    words, language = passage.words, passage.language
    text = words[tail.start : tail.end]
    if len(text) > _MAX_QUALIFIER or DISPLAY in text or BREAK in text:
        return False
    if language.where.at(words, tail.start):
        return not any(Formula(math).having("equal") for _, math in passage.formulas(*tail))
    openers = (language.scope, language.condition, language.prepositions)
    return any(each.at(words, tail.start) for each in openers)


def _in_list(passage: Passage, sentence: Stretch, claim: Stretch | None) -> list[Gap]:
    """Gaps in a list of conclusions or of equivalent conditions."""
    words, language = passage.words, passage.language
    position = sentence.start if words[sentence.start] == LIST else words.rfind(LIST, *sentence)
    items = passage.marked.get(position)
    if not isinstance(items, ItemList) or not 0 < len(items.children) <= _MAX_ITEMS:
        return []
    lead = (sentence.start, position)
    if language.then.first(words, position, passage.skip(sentence.end) + 12) or language.iff.first(
        words, *lead
    ):
        return []
    if claim and claim.end <= position:
        return []
    if language.equivalent.first(words, 0, position):
        first, *others = [item for item in items.children if isinstance(item, Item)]
        children = (first, *map(_hidden_whole, others)) if others else ()
    elif _belongs_to_clause(passage, lead, claim):
        return []
    else:
        children = _each_blanked(items, language)
    return [Gap(position, position + 1, replace(items, children=children))] if children else []


def _belongs_to_clause(passage: Passage, lead: tuple[int, int], claim: Stretch | None) -> bool:
    """Whether a list spells out a "such that" or a "suppose", and is no list of claims."""
    words, language = passage.words, passage.language
    if claim is None:
        return passage.sentences[-1].end > passage.skip(lead[1] + 1)
    return bool(language.such_that.first(words, claim.start, lead[1]))


def _hidden_whole(item: Item) -> Item:
    return replace(item, children=(Blank(item.span, item.children),))


def _each_blanked(items: ItemList, language: Language) -> tuple[Item, ...]:
    """Nothing, unless most items make a claim of their own."""
    result, failures = [], 0
    for item in items.children:
        if not isinstance(item, Item):
            continue
        passage = Passage(item.children, language)
        gaps, end = _asked(passage)
        if not gaps:
            failures += 1
            result.append(_hidden_whole(item))
            continue
        if rest := hide(passage, end, len(passage.text)):
            last = gaps[-1]
            apart = last.swap or passage.has_content(last.end, end)
            gaps = gaps + rest if apart else [*gaps[:-1], Gap(last.start, rest[0].end)]
        result.append(replace(item, children=passage.nodes(gaps=gaps)))
    return tuple(result) if 2 * failures <= len(result) and failures < len(result) else ()

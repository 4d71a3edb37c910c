"""Fronts for definitions that have no title: their terms, and the words that lead up to them."""

from notes2cards.cards.conclusions import hide
from notes2cards.cards.front import Front, Reason, Subject
from notes2cards.cards.languages import Language
from notes2cards.cards.meanings import meaning, meaning_of_terms
from notes2cards.cards.passage import FOLLOWING, Passage, Stretch
from notes2cards.cards.prose import BOX, DISPLAY, FORMULAS, LIST, Gap
from notes2cards.cards.terms import (
    Term,
    emphasised,
    introduced,
    is_predicate,
    labelled,
    listed,
    passages_of,
    stands_as_defined,
)
from notes2cards.cards.visibility import checked, points_elsewhere, sides, stems
from notes2cards.model.nodes import Nodes
from notes2cards.model.tree import plain_text

_MAX_LEAD_IN = 400


def definition_front(
    body: Nodes, language: Language, subject: Subject | None, *, notation: bool
) -> Front | Reason:
    """ "A subset is dense if […]" says which "dense" is meant, where the bare word would not."""
    passage = Passage(body, language)
    if len(passage.sentences) == 1 and points_elsewhere(plain_text(body), language):
        return Reason.DANGLING
    if notation or (subject and not (subject.is_sure or subject.stems <= stems(plain_text(body)))):
        subject = None
    terms, guesses = _terms(passage, subject)
    front = _lead_in(passage, terms, notation)
    if front and (terms or not _hides_term(front, guesses)):
        shown = sides(front.prompt)[0]
        title = listed([term for term in terms or guesses if _is_asked(term, shown)])
        if not title and subject and _fits(subject, shown):
            title = subject.nodes
        return Front(title, front.prompt, front.answer)
    title = listed([term for term in terms if not (notation and term.style)])
    # One emphasised word in a list of conditions is part of a condition.
    is_stray = len(terms) == 1 and terms[0].passage is not passage
    if subject and (is_stray or _improves(subject, terms, language)):
        title = subject.nodes
    title = title or (() if notation else listed(guesses or labelled(passage)))
    return Front(title, (), body) if title else Reason.NO_TERM


def _hides_term(front: Front, guesses: list[Term]) -> bool:
    """Emphasis that is bold, or in "… are the *cycles*", must not be asked back to front."""
    shown = sides(front.prompt)[0]
    likely = [term for term in guesses if term.style == "strong" or is_predicate(term)]
    return bool(likely) and not any(_is_asked(term, shown) for term in likely)


def _is_asked(term: Term, shown: str) -> bool:
    """A term that only names a part of the answer would give that part away."""
    return plain_text(listed([term])) in shown or stands_as_defined(term)


def _fits(subject: Subject, shown: str) -> bool:
    return subject.stems <= stems(shown) or (subject.is_sure and not stems(shown))


def _improves(subject: Subject, terms: list[Term], language: Language) -> bool:
    """As the heading "Normal subgroup" does on the term "normal", or on a doubtful one."""
    named = stems(plain_text(listed(terms)))
    if not terms or (not terms[0].style and not named & subject.stems):
        return True
    is_one_thing = not language.conjunctions.first(plain_text(subject.nodes))
    return is_one_thing and len(terms) == 1 and named < subject.stems


def _terms(passage: Passage, subject: Subject | None) -> tuple[list[Term], list[Term]]:
    """The terms that are surely defined, and emphasis that may be only stress."""
    passages = list(passages_of(passage))
    marked = emphasised(passages)
    if defined := list(filter(stands_as_defined, marked)):
        # Where most emphasis marks a term, so does the rest.
        terms = marked if 2 * len(defined) >= len(marked) else defined
    else:
        terms = [term for each in passages for term in introduced(each)]
        if terms and stems(plain_text(listed(terms))) <= stems(plain_text(listed(marked))):
            terms = marked
    if terms and subject and _defines_subject_first(passage, subject, terms[0]):
        terms = []
    return terms, marked


def _defines_subject_first(passage: Passage, subject: Subject, term: Term) -> bool:
    """Whether the terms only name parts of something that was defined before them."""
    for sentence in passage.sentences:
        if term.passage is passage and sentence.end > term.place.start:
            break
        if gaps := meaning(passage, sentence, only_symbols=False):
            return subject.stems <= stems(passage.text[sentence.start : gaps[0].start])
    return False


def _lead_in(passage: Passage, terms: list[Term], notation: bool) -> Front | None:
    """The set-up, then each defining sentence with its meaning hidden."""
    places = [term.place for term in terms if term.passage is passage]
    if len(places) < len(terms):
        return None
    gaps: list[Gap] = []
    end = 0
    for sentence in passage.sentences:
        if own := [place for place in places if sentence.start <= place.start < sentence.end]:
            found = meaning_of_terms(passage, sentence, own)
        else:
            found = [] if places or gaps else meaning(passage, sentence, only_symbols=notation)
        if found and _only_announces(passage, found[-1]):
            end = len(passage.text)
            gaps += hide(passage, found[-1].start, end)
            break
        if found and (gaps or found[0].start < _MAX_LEAD_IN):
            gaps, end = gaps + found, sentence.end
        elif gaps or own or not _only_sets_up(passage, sentence):
            break
    if not gaps:
        return None
    front = checked(Front((), passage.nodes(0, end, gaps), passage.nodes(end)), passage.language)
    return front if isinstance(front, Front) else None


def _only_announces(passage: Passage, gap: Gap) -> bool:
    """As the last word of "is defined as follows." does."""
    hidden = passage.words[gap.start : gap.end]
    is_slight = len(hidden.split()) < 2 or bool(FOLLOWING.search(hidden))
    is_slight &= not any(mark in hidden for mark in FORMULAS + LIST)
    return is_slight and passage.has_content(gap.end, len(passage.text))


def _only_sets_up(passage: Passage, sentence: Stretch) -> bool:
    words, language = passage.words[sentence.start : sentence.end], passage.language
    if any(mark in words for mark in (BOX, LIST, DISPLAY)) or language.called.first(words):
        return False
    return passage.is_set_up(sentence) or not passage.verb(*sentence)

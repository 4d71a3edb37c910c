"""Which part of a defining sentence is the meaning, and so to be hidden."""

import re

from notes2cards.cards.clauses import claim_of
from notes2cards.cards.conclusions import equivalence, hide, right_side
from notes2cards.cards.formulas import Formula
from notes2cards.cards.passage import BRACKETED, Passage, Stretch
from notes2cards.cards.prose import DISPLAY, INLINE, Gap
from notes2cards.cards.visibility import visible_length
from notes2cards.model.tree import plain_text

_MAX_SUBJECT = 90
_PLAIN_WORDS = re.compile(rf"[\w\s,'’“”\"{INLINE}{BRACKETED}-]*")
_NAME_AFTER = re.compile(r"[\w -]{1,40}\n")
_SYMBOL = re.compile(rf"\s*{INLINE}\s+(?:for\b|(?=(?:the|la|le|l|il|lo|el|o|a|der|die|das)\b))")


def meaning_of_terms(passage: Passage, sentence: Stretch, terms: list[Stretch]) -> list[Gap]:
    """The rest of "a set is open if …" or of "the rank of a set is …"."""
    words, language = passage.words, passage.language
    term = terms[0]
    for following in terms[1:]:
        link = language.defined_as.first(words, term.end, following.start)
        between = (term.end, following.start)
        if language.iff.first(words, *between) or language.condition.first(words, *between):
            break
        if link and not passage.has_content(link.end(), following.start):
            term = following
    rest = Stretch(term.end, sentence.end)
    links = [language.iff.first(words, *rest), language.condition.first(words, *rest)]
    # What "is called" something has been described already, so a later "is" only adds to it.
    if not _names_what_went_before(passage, sentence, term):
        links.append(_defining_verb(passage, rest))
    link = min(filter(None, links), key=lambda each: (each.start(), -each.end()), default=None)
    if link is None or link.start() - term.end > _MAX_SUBJECT:
        return []
    if not _PLAIN_WORDS.fullmatch(words, term.end, link.start()):
        return []
    if language.relative.first(words, term.end, link.start()):
        return []
    if language.denoted.at(words, passage.skip(link.end())):
        return []
    if language.iff.at(words, link.start()):
        return equivalence(passage, rest)
    return hide(passage, link.end(), sentence.end)


def _defining_verb(passage: Passage, clause: Stretch) -> re.Match[str] | None:
    """An "is" or "to be", provided that no other verb comes first."""
    means, verb = passage.language.defined_as.first(passage.words, *clause), passage.verb(*clause)
    return None if means and verb and verb.start < means.start() else means


def _names_what_went_before(passage: Passage, sentence: Stretch, term: Stretch) -> bool:
    words, language = passage.words, passage.language
    called = language.called.first(words, sentence.start, term.start)
    if called:
        return not language.denoted.at(words, called.start())
    claim = claim_of(passage, sentence)
    return bool(claim and passage.verb(claim.start, term.start))


def meaning(passage: Passage, sentence: Stretch, *, only_symbols: bool) -> list[Gap]:
    """The same for a sentence whose term is not marked, or is a symbol."""
    gaps = _of_symbol(passage, sentence)
    if gaps or only_symbols:
        return gaps
    claim = claim_of(passage, sentence)
    if claim is None:
        words, language = passage.words, passage.language
        says = language.denoted.first(
            words, sentence.start + 1, sentence.end
        ) or language.called.first(words, *sentence)
        return _of_condition(passage, Stretch(says.start(), sentence.end)) if says else []
    claim = Stretch(claim.start, sentence.end)
    opens_with_display = passage.words[claim.start] == DISPLAY
    return (
        _longer_condition(passage, claim)
        or (
            _of_formula(passage, Stretch(claim.start, claim.start + 1))
            if opens_with_display
            else []
        )
        or equivalence(passage, claim)
        or _of_condition(passage, claim)
        or _of_subject(passage, claim)
        or _of_formula(passage, claim)
    )


def _of_symbol(passage: Passage, sentence: Stretch) -> list[Gap]:
    """ "We write x for …", "let x denote …" and "define x = …"."""
    words, language = passage.words, passage.language
    for verb in language.denoted.each(words, *sentence):
        formulas = passage.formulas(verb.end(), min(sentence.end, verb.end() + 30))
        if not formulas:
            continue
        if language.condition.first(words, verb.end(), sentence.end) and verb[0].lower() != "let":
            return _of_condition(passage, Stretch(verb.start(), sentence.end))
        introduces = verb.start() == passage.opening(sentence.start) and passage.is_set_up(sentence)
        position = formulas[0][0]
        link = language.defined_as.at(words, passage.skip(position + 1))
        if link and not (introduces and link[0] == "be"):
            return hide(passage, link.end(), sentence.end)
        if verb[0].lower() == "let":
            continue
        if symbol := _SYMBOL.match(words, verb.end()):
            return hide(passage, symbol.end(), sentence.end)
        if gaps := _of_formula(passage, Stretch(position, sentence.end), announced=True):
            return gaps
    return []


def _of_condition(passage: Passage, claim: Stretch) -> list[Gap]:
    words, language = passage.words, passage.language
    condition = language.condition.first(words, claim.start + 1, claim.end)
    if condition is None or condition.start() - claim.start > 2 * _MAX_SUBJECT:
        return []
    condition = language.iff.at(words, condition.start()) or condition
    lead = (claim.start, condition.start())
    says = passage.verb(*lead) or language.called.first(words, *lead)
    is_prose = DISPLAY not in words[claim.start : condition.start()]
    if is_prose and (says or language.denoted.first(words, *lead)):
        return (
            []
            if language.such_that.first(words, *lead)
            else hide(passage, condition.end(), claim.end)
        )
    return []


def _of_subject(passage: Passage, claim: Stretch) -> list[Gap]:
    words, language = passage.words, passage.language
    link = _defining_verb(passage, Stretch(claim.start + 1, claim.end))
    opens = language.articles.at(words, claim.start) or words[claim.start] == INLINE
    if link is None or link.start() - claim.start > _MAX_SUBJECT:
        return []
    if not opens and len(link[0].split()) < 3:  # "is defined as" needs no article to be sure.
        return []
    names = language.called.at(words, link.start()) or language.denoted.at(
        words, passage.skip(link.end())
    )
    if names or language.relative.first(words, claim.start, link.start()):
        return []
    return (
        hide(passage, link.end(), claim.end)
        if _PLAIN_WORDS.fullmatch(words, claim.start, link.start())
        else []
    )


def _of_formula(passage: Passage, claim: Stretch, *, announced: bool = False) -> list[Gap]:
    """A formula that defines: a display, or one that is all there is to the sentence."""
    words = passage.words
    for position, math in passage.formulas(*claim):
        alone = position == claim.start and (announced or not passage.verb(*claim))
        if (alone or math.display) and Formula(math).defines():
            gaps = right_side(passage, position)
            # A name may follow on the same line, and is then part of the question.
            name = _NAME_AFTER.match(words, position + 1, claim.end)
            after = passage.skip(name.end() if name else position + 1)
            is_more = passage.formulas(after, claim.end) and not passage.language.condition.at(
                words, after
            )
            return gaps + (hide(passage, after, claim.end) if is_more else [])
    return []


def _longer_condition(passage: Passage, claim: Stretch) -> list[Gap]:
    """In "f = O(g) if …" the meaning is the condition, but in "|x| = -x if x < 0" it is not."""
    condition = passage.language.condition.at(passage.words, passage.skip(claim.start + 1))
    if condition is None or not passage.formulas(claim.start, claim.start + 1):
        return []
    condition = passage.language.iff.at(passage.words, condition.start()) or condition
    formula, rest = (
        visible_length(plain_text(passage.nodes(start, end)))
        for start, end in ((claim.start, claim.start + 1), (condition.end(), claim.end))
    )
    return hide(passage, condition.end(), claim.end) if rest > formula else []

"""Examples that ask nothing, but work something out straight from what is given."""

import re

from notes2cards.cards.clauses import claim_of
from notes2cards.cards.conclusions import hide, right_side
from notes2cards.cards.formulas import Formula
from notes2cards.cards.front import Front
from notes2cards.cards.passage import Passage, Stretch
from notes2cards.cards.prose import BOX, BREAK, FIGURE, FORMULAS, LIST, Gap
from notes2cards.cards.visibility import sides, squeezed, visible_length
from notes2cards.model.nodes import Math

_OPERATION = re.compile(
    r"\\(?:i+nt|oint|lim|sum|prod|det|gcd|binom|beginvmatrix|d?frac(?:\\mathrm)?d(?:\\mathrm)?d)"
)
_UNEVALUATED = re.compile(r"(?:[A-Z]=)?\\(?:i+nt|oint|lim)(?!.*(?:=|\\x?Rightarrow)).*")
_ONLY_A_FORMULA = re.compile(rf"\s*[{FORMULAS}][.,]?")
_GIVEN = re.compile(rf"[\d{FORMULAS}]")
_MAX_GIVENS = 240
_MIN_WANTED = 2
_MIN_REPEATED = 3


def calculation(passage: Passage) -> Front | None:
    """The givens, then the first result blanked; or else an integral or a limit by itself."""
    for sentence in passage.sentences:
        if any(mark in passage.words[: sentence.end] for mark in (LIST, BOX, FIGURE)):
            break
        if gaps := _result(passage, sentence):
            return _asking(passage, gaps[0])
        if end := _posed(passage, sentence):
            return Front((), passage.nodes(0, end), passage.nodes(end))
        is_working = passage.language.then.first(passage.words, *sentence) or (
            passage.verb(*sentence) and not _gives(passage, sentence)
        )
        if is_working or sentence.end > _MAX_GIVENS:
            break
    return None


def _gives(passage: Passage, sentence: Stretch) -> bool:
    """A sentence with "let", or one that tells a story with numbers."""
    has_number = any(map(str.isdigit, passage.words[sentence.start : sentence.end]))
    return passage.is_set_up(sentence) or (has_number and not passage.formulas(*sentence))


def _asking(passage: Passage, gap: Gap) -> Front | None:
    end = gap.end + passage.words.startswith(".", gap.end)
    prompt = passage.nodes(0, end, [gap])
    shown, hidden = sides(prompt)
    if not hidden:
        return None
    answer = squeezed(hidden[0])
    is_shown = len(answer) >= _MIN_REPEATED and answer in squeezed(shown)
    if is_shown or visible_length(shown) > _MAX_GIVENS:
        return None
    return Front((), prompt, passage.nodes(passage.skip(end, " ,;")))


def _result(passage: Passage, sentence: Stretch) -> list[Gap]:
    """The right side of the first equation that is worked out rather than given."""
    words, language = passage.words, passage.language
    claim = claim_of(passage, sentence)
    if claim is None:
        return []
    has_givens = bool(_GIVEN.search(words, 0, claim.start))
    for position, math in passage.formulas(*claim):
        lead = words[claim.start : position].strip(" \n:")
        holds = language.holds.at(lead)
        follows = language.then.first(words, sentence.start, claim.start) or holds
        is_announced = has_givens and follows and (not lead or (holds and holds.end() == len(lead)))
        is_chain = Formula(math).steps() >= 2
        wanted = left_side(math) if _stands_alone(passage, claim, position) else ""
        is_posed = _OPERATION.match(wanted) or (is_chain and passage.formulas(0, position))
        if wanted and (
            is_announced or (is_posed and (not lead or lead[-1] in FORMULAS or math.display))
        ):
            return right_side(passage, position)
        if is_chain:
            return []
    return _value(passage, claim) if has_givens else []


def _stands_alone(passage: Passage, claim: Stretch, position: int) -> bool:
    """Whether a formula is a clause, and not the subject of the words after it."""
    after = passage.skip(position + 1, " ")
    if after >= claim.end or passage.words[after] in ".,;" + BREAK + FORMULAS:
        return True
    language = passage.language
    goes_on = (language.conjunctions, language.where, language.scope)
    return any(each.at(passage.words, after) for each in goes_on)


def left_side(math: Math) -> str:
    """The left side of an equation, unless it is a mere name."""
    formula = Formula(math)
    clauses = formula.clauses()
    if not clauses or formula.having("logic"):
        return ""
    sign = clauses[0].relations[0]
    left = squeezed(formula.tex[clauses[0].start : sign.start])
    is_equation = formula.tex[sign.start : sign.end] in ("=", r"\approx")
    return left if is_equation and visible_length(left) >= _MIN_WANTED else ""


def _value(passage: Passage, claim: Stretch) -> list[Gap]:
    """As in "the characteristic polynomial is …"."""
    words, language = passage.words, passage.language
    verb = passage.verb(*claim)
    is_named = verb and language.articles.at(words, claim.start)
    if not verb or not is_named or not language.defined_as.at(words, verb.start):
        return []
    is_value = _ONLY_A_FORMULA.fullmatch(words, verb.end, claim.end)
    return hide(passage, verb.end, claim.end) if is_value else []


def _posed(passage: Passage, sentence: Stretch) -> int | None:
    """The end of an integral or a limit that opens an example, and is then worked out."""
    formulas = passage.formulas(0, len(passage.words))
    if sentence != passage.sentences[0] or len(formulas) < 2 or formulas[0][0] >= sentence.end:
        return None
    (first, posed), (second, step) = formulas[:2]
    considers = passage.is_set_up(sentence) and not passage.language.denoted.at(passage.words)
    if not _UNEVALUATED.fullmatch(squeezed(posed.tex.text)):
        return None
    if squeezed(step.tex.text).startswith("=") and not passage.has_content(first + 1, second):
        return second
    return (
        sentence.end if second >= sentence.end and (considers or first == sentence.start) else None
    )

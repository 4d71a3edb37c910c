"""Which part of a claim to hide, so that the rest still says what is being asked."""

import re

from notes2cards.cards.formulas import Formula
from notes2cards.cards.passage import BRACKETED, Passage, Stretch
from notes2cards.cards.prose import BREAK, DISPLAY, FIGURE, FORMULAS, INLINE, LIST, Gap
from notes2cards.cards.visibility import squeezed, stems
from notes2cards.model.nodes import Math

_SUBJECT_AFTER_VERB = re.compile(
    rf"\s*(?:[^\s{FORMULAS},]+\s+){{0,3}}{INLINE}(?!-)(?:(?:,| und) {INLINE})*"
    rf"|\s*(?:[a-zäöü]\w*\s+){{1,3}}[A-ZÄÖÜ]\w+"
)
_CONDITION_TAIL = re.compile(r"\b(?:wenn|falls|gdy|když|когда)\b")
# "… do not change [the row space]" asks more than a bare subject would.
_NEGATED_VERB = re.compile(r"(?:do(?:es)?(?: not|n't)|cannot) (?!be |have )\w+(?= \S+ \S)")
_MAP = re.compile(r"\\to(?![a-z])|rightarrow")
_BLOCK = re.compile(f"[{BREAK}{LIST}{FIGURE}]")
_RANGE = re.compile(rf"(?:\s+[\w-]+){{0,3}}\s*{INLINE}")
_BETWEEN_CLAUSES = " \n,;" + BRACKETED
_MIN_RESTATED = 3
_MAX_QUALIFIER = 40


def conclusion(passage: Passage, claim: Stretch, *, supposed: bool) -> list[Gap]:
    """`supposed` says that hypotheses came before, which are a cue in themselves."""
    before = passage.words[max(0, claim.start - 24) : claim.start]
    announced = passage.language.then.first(before) or before.rstrip().endswith(",")
    if supposed and (either := passage.language.either.at(passage.words, claim.start)):
        return hide(passage, either.end(), claim.end)
    return (
        equivalence(passage, claim)
        or _existence(passage, claim, supposed)
        or _formula(passage, claim, supposed)
        or _predicate(passage, claim)
        or _after_colon(passage, claim)
        or (hide(passage, *claim) if supposed and announced else [])
    )


def hide(passage: Passage, start: int, end: int) -> list[Gap]:
    start, end = passage.trim(start, end)
    # Outside a blank that spans blocks, the full stop would be a paragraph of its own.
    if passage.words.startswith(".", end) and _BLOCK.search(passage.words, start, end):
        end += 1
    return [Gap(start, end)] if passage.has_content(start, end) else []


def right_side(passage: Passage, position: int, *, or_all: bool = False) -> list[Gap]:
    """With `or_all`, a formula whose left side is no cue is hidden whole."""
    [(_, math)] = passage.formulas(position, position + 1)
    formula = Formula(math)
    asked = formula.asked()
    if asked and or_all and formula.is_trivial(asked):
        return [Gap(position, position + 1)]
    return [Gap(position, position + 1, formula.hiding(asked))] if asked else []


def equivalence(passage: Passage, claim: Stretch) -> list[Gap]:
    """The second side of "if and only if", in words or as a sign."""
    words = passage.words
    if iff := passage.language.iff.first(words, *claim):
        # "genau dann stetig, wenn" closes its first side only at the "wenn".
        tail = _CONDITION_TAIL.search(words, iff.end(), claim.end)
        return hide(passage, tail.end() if tail else iff.end(), claim.end)
    if passage.language.such_that.first(words, *claim):
        return []
    for position, math in passage.formulas(*claim):
        formula = Formula(math)
        signs = formula.having("logic")
        if not signs or (math.display and not formula.is_one_sided(signs[0])):
            continue
        rest = hide(passage, position + 1, claim.end)
        if formula.is_one_sided(signs[0]) and passage.has_content(claim.start, position + 1):
            side = formula.after(signs[0])
            return ([Gap(position, position + 1, formula.hiding(side))] if side else []) + rest
    return []


def _existence(passage: Passage, claim: Stretch, supposed: bool) -> list[Gap]:
    words, language = passage.words, passage.language
    exists = language.exists.first(words, *claim)
    if not exists or passage.verb(claim.start, exists.start()):
        return []
    if any(
        Formula(math).having("logic") for _, math in passage.formulas(claim.start, exists.start())
    ):
        return []
    start = passage.skip(exists.end())
    such = language.such_that.first(words, start, claim.end)
    if not such and (relative := language.relative.first(words, start, claim.end)):
        is_aside = language.where.at(words, relative.start()) or language.condition.at(
            words, relative.start()
        )
        such = None if is_aside else relative
    amount = language.amounts.at(words, start)
    if such and supposed:
        return hide(passage, such.end(), claim.end)
    if amount:
        return [Gap(*amount.span())]
    if such:
        return hide(passage, such.end(), claim.end)
    article = language.articles.at(words, start)
    between = language.prepositions.first(words, start, claim.end)
    if article and between and not passage.formulas(start, between.start()):
        return hide(passage, article.end(), between.start())
    formulas = passage.formulas(start, claim.end)
    if article and formulas and _MAP.search(formulas[0][1].tex.text):
        return hide(passage, article.end(), formulas[0][0]) or hide(passage, start, claim.end)
    if formulas and (gaps := right_side(passage, formulas[-1][0])) and len(formulas) > 1:
        return gaps
    return hide(passage, start, claim.end) if supposed else []


def _formula(passage: Passage, claim: Stretch, supposed: bool) -> list[Gap]:
    """The right side of a formula that is the claim itself, and of those joined to it."""
    words = passage.words
    verb = passage.verb(*claim)
    holds = passage.language.holds.first(words, *claim)
    if holds and verb and verb.start < holds.start():
        holds = None
    start = holds.end() if holds else claim.start
    formulas = passage.formulas(start, claim.end)
    for position, math in formulas:
        if verb and not holds and not _is_announced(passage, claim, verb, position):
            continue
        is_last = position == formulas[-1][0]
        if _is_premise(passage, claim, position, is_last=is_last):
            continue
        if (
            is_last
            and _recurs(passage, position, math)
            and (how := hide(passage, position + 1, claim.end))
        ):
            return how
        whole = supposed and position == claim.start
        if _is_clause(passage, start, position, bool(verb or holds)) and (
            gaps := right_side(passage, position, or_all=whole)
        ):
            joined = _joined(passage, position + 1, claim.end)
            return gaps + joined if gaps[0].swap else hide(passage, *claim)
    return []


def _is_premise(passage: Passage, claim: Stretch, position: int, *, is_last: bool) -> bool:
    """A formula before a colon, or one that only says where the letters of the next one lie."""
    if position + 1 < claim.end and passage.words[position + 1] == ":":
        return True
    [(_, math)] = passage.formulas(position, position + 1)
    if is_last or math.display or passage.words[position + 1 : position + 2] not in ",\n":
        return False
    return not Formula(math).having("equal", "order", "logic") and "\\in" in math.tex.text


def _recurs(passage: Passage, position: int, math: Math) -> bool:
    """As in "if X → Y almost surely, then X → Y in probability", whose point is in the words."""
    tex = squeezed(math.tex.text)
    earlier = (squeezed(other.tex.text) for _, other in passage.formulas(0, position))
    return tex in earlier and bool(Formula(math).asked())


def _after_colon(passage: Passage, claim: Stretch) -> list[Gap]:
    """What a case leads to, as in "L = 1: no verdict"."""
    is_case = passage.words.startswith(f"{INLINE}:", claim.start)
    return hide(passage, claim.start + 2, claim.end) if is_case else []


def _is_announced(passage: Passage, claim: Stretch, verb: Stretch, position: int) -> bool:
    """Whether a formula is the point of a claim that also has a verb."""
    words, language = passage.words, passage.language
    after = passage.skip(position + 1, _BETWEEN_CLAUSES + ".")
    tails = (language.where, language.condition, language.aside, language.scope)
    is_last = after >= claim.end or any(each.at(words, after) for each in tails)
    if position == claim.start and words[position] == DISPLAY and words[after:].startswith(INLINE):
        return True
    if position < verb.start:
        return (
            position == claim.start
            and is_last
            and not passage.language.prepositions.at(words, after)
        )
    between = words[verb.end : position].rstrip()
    # After a colon, a formula only puts into signs what the words have said.
    restates = between.endswith(":") and len(stems(between)) >= _MIN_RESTATED
    if restates or language.condition.first(between):
        return False
    if words[position] == DISPLAY:
        return (
            is_last
            or bool(language.relative.at(words, after))
            or not passage.verb(after, claim.end)
        )
    return is_last and not passage.has_content(verb.end, position)


def _is_clause(passage: Passage, start: int, position: int, has_verb: bool) -> bool:
    """Whether a formula says something, rather than being the object of "for" or "with"."""
    words, language = passage.words, passage.language
    lead = words[start:position].rstrip(" \n" + BRACKETED)
    if not lead or lead.endswith((",", ":")) or words[position] == DISPLAY:
        return True
    if lead[-1] == INLINE and words[position - 1] == BREAK:
        return True
    is_object = language.scope.first(lead) or language.prepositions.first(lead)
    return (has_verb or len(lead.split()) == 1) and not is_object


def _joined(passage: Passage, position: int, end: int) -> list[Gap]:
    """Further claims after "and", or in the displays that follow."""
    words = passage.words
    gaps: list[Gap] = []
    while (after := passage.skip(position, _BETWEEN_CLAUSES)) < end:
        joined = passage.language.conjunctions.at(words, after, end)
        after = passage.skip(joined.end()) if joined else after
        alone = after < end and words[after] in FORMULAS and not passage.verb(after, end)
        more = right_side(passage, after) if alone else []
        if not more:
            return gaps + (hide(passage, joined.end(), end) if joined else [])
        gaps, position = gaps + more, after + 1
    return gaps


def _predicate(passage: Passage, claim: Stretch) -> list[Gap]:
    words, language = passage.words, passage.language
    verb = passage.verb(*claim)
    if verb is None or (0 < claim.start < verb.start and language.aside.at(words, claim.start)):
        return []
    start, end = verb.end, _before_qualifier(passage, verb.end, claim.end)
    if language.inverts and not passage.has_content(claim.start, verb.start):
        subject = _SUBJECT_AFTER_VERB.match(words, start, end)
        if subject is None:
            return []
        start = subject.end()
    condition = language.condition.first(words, start, end)
    if condition and not language.conjunctions.first(
        words, max(start, condition.start() - 6), condition.start()
    ):
        return hide(passage, condition.end(), claim.end)
    if (auxiliary := language.auxiliaries.at(words, verb.start)) and auxiliary.end() >= verb.end:
        negated = _NEGATED_VERB.match(words, verb.start, end)
        return hide(passage, negated.end() if negated else verb.start, end)
    while link := language.links.at(words, passage.skip(start), end):
        start = link.end()
    preposition = language.prepositions.at(words, passage.skip(start), end)
    if (
        preposition
        and not language.copulas.at(words, verb.start)
        and not language.scope.at(words, preposition.start())
    ):
        start = preposition.end()
    if (amount := language.amounts.at(words, passage.skip(start), end)) and amount.end() < end:
        return [Gap(*amount.span())]
    return hide(passage, start, end) or hide(passage, verb.start, end)


def _before_qualifier(passage: Passage, start: int, end: int) -> int:
    """A final "for all n" is part of the question."""
    found = passage.language.for_all.each(passage.words, max(start, end - _MAX_QUALIFIER), end)
    is_range = found and _RANGE.fullmatch(passage.words, found[-1].end(), end)
    return found[-1].start() if is_range else end

"""The terms that a definition introduces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notes2cards.cards.languages import WORD
from notes2cards.cards.passage import Passage, Stretch
from notes2cards.cards.prose import INLINE
from notes2cards.cards.titles import is_vague
from notes2cards.cards.visibility import stems
from notes2cards.model.kind_names import kind_of_word
from notes2cards.model.nodes import Item, ItemList, Node, Nodes, Style, Styled, Text
from notes2cards.model.tree import plain_text

_MAX_WORDS = 7
_MAX_TERMS = 6
_STYLES = (("strong",), ("emphasis", "underline", "highlight", "small_caps"))
_PART = rf"(?:{INLINE}-)?[^\W\d_][\w'’-]*"
_RUN = re.compile(rf"{_PART}(?: +{_PART}){{0,6}}")
_LABEL = re.compile(rf"\s*({_PART}(?: {_PART}){{0,2}})(?: ?:=?| [=–—-]) ")
_JOINED_BEFORE = re.compile(rf"[\w{INLINE}]+-\Z")
_JOINED_AFTER = re.compile(r"-?\w+")
_INDEFINITE = re.compile(r"(?:an?|un[aeo]?|uma?|einen?|ein)\b")
_NEAR = 24


class Term(NamedTuple):
    passage: Passage
    place: Stretch
    style: Style | None = None


def passages_of(passage: Passage) -> Iterator[Passage]:
    """A passage, then the items of its lists."""
    yield passage
    for node in passage.marked.values():
        for item in node.children[: 2 * _MAX_TERMS] if isinstance(node, ItemList) else ():
            if isinstance(item, Item):
                yield from passages_of(Passage(item.children, passage.language))


def emphasised(passages: list[Passage]) -> list[Term]:
    """Who sets terms in bold keeps italics for stress; a list under a term names its parts."""
    for styles in _STYLES:
        found = [
            Term(passage, place, node.style)
            for passage in passages
            for node, start, end, _ in passage.wrappers
            if isinstance(node, Styled) and node.style in styles and end <= len(passage.words)
            if _may_be_term(passage, place := _whole_word(passage, _trimmed(passage, start, end)))
        ]
        if found := found[: 4 * _MAX_TERMS]:
            return [term for term in found if term.passage is passages[0]] or found
    return []


def stands_as_defined(term: Term) -> bool:
    """Whether words such as "is called" or "if" show that emphasis is more than stress."""
    words, language = term.passage.words, term.passage.language
    start, end = term.place
    sentence = next((each for each in term.passage.sentences if start < each.end), term.place)
    near = max(sentence.start, start - _NEAR)
    if language.called.first(words, near, start) or language.denoted.first(words, near, start):
        return True
    if language.called.first(words, end, sentence.end) and not term.passage.verb(
        sentence.start, start
    ):
        link = language.defined_as.first(words, end, sentence.end)
        if link is None or language.called.first(words, end, link.end() + _NEAR):
            return False
    lead = words[sentence.start : start]
    if language.condition.first(lead, 1) or language.iff.first(lead):
        return False
    links = (language.iff, language.condition)
    if any(each.first(words, end, min(sentence.end, end + 3 * _NEAR)) for each in links):
        return not language.relative.first(lead.rpartition(",")[2]) or bool(
            language.denoted.first(lead)
        )
    is_subject = not term.passage.verb(sentence.start + lead.rfind(",") + 1, start)
    return is_subject and bool(language.defined_as.first(words, end, sentence.end))


def is_predicate(term: Term) -> bool:
    """As in "the set K = {…} is the *kernel*", where the term comes last."""
    words, language = term.passage.words, term.passage.language
    for link in language.defined_as.each(words, max(0, term.place.start - _NEAR), term.place.start):
        article = language.articles.at(words, term.passage.skip(link.end()))
        if article and term.passage.skip(article.end()) == term.place.start:
            return True
    return False


def introduced(passage: Passage) -> Iterator[Term]:
    """The words after "is called", up to the first that belongs to the grammar."""
    words, language = passage.words, passage.language
    stops = (
        language.condition, language.iff, language.conjunctions, language.articles,
        language.relative, language.copulas, language.defined_as, language.for_all, language.stress,
    )  # fmt: skip
    for called in language.called.each(words):
        start = passage.skip(called.end(), " \n\"“«'‘`")
        # "We define a path p by …" and "we call a set open" do not begin with their term.
        is_active = any(
            each.at(words, called.start()) for each in (language.denoted, language.calls)
        )
        if is_active and _INDEFINITE.match(words, start):
            continue
        while small := language.fillers.at(words, start) or language.articles.at(words, start):
            start = passage.skip(small.end(), " \n\"“«'‘`")
        run = _RUN.match(words, start)
        if run is None or language.relative.at(words, start):
            continue
        ends = [stop.start() for each in stops if (stop := each.first(words, *run.span()))]
        place = _trimmed(
            passage, start, _without_loose_end(passage, start, min([run.end(), *ends]))
        )
        if _may_be_term(passage, place):
            yield Term(passage, place)


def labelled(passage: Passage) -> list[Term]:
    """The few words before a colon, a dash or an equals sign that open a definition."""
    label = _LABEL.match(passage.words)
    if label is None or is_vague(label[1]) or passage.is_set_up(Stretch(*label.span())):
        return []
    place = Stretch(*label.span(1))
    is_term = _may_be_term(passage, place) and passage.has_content(label.end(), len(passage.words))
    return [Term(passage, place)] if is_term and not passage.verb(*place) else []


def _without_loose_end(passage: Passage, start: int, end: int) -> int:
    """ "function of distribution" is whole, but "rank of" goes on to its argument."""
    language = passage.language
    for word in reversed(list(re.finditer(r"\S+", passage.words[start:end]))):
        at = start + word.start()
        if not (language.prepositions.at(passage.words, at) or word[0] in language.common.all):
            break
        end = at
    return end


def _trimmed(passage: Passage, start: int, end: int) -> Stretch:
    text = passage.text[start:end]
    return Stretch(end - len(text.lstrip()), start + len(text.rstrip(" \n.,:;")))


def _whole_word(passage: Passage, place: Stretch) -> Stretch:
    """With what a hyphen joins to it, as in "T-invariant"."""
    start, end = place
    before = _JOINED_BEFORE.search(passage.text, max(0, start - _NEAR), start)
    after = _JOINED_AFTER.match(passage.text, end)
    return Stretch(before.start() if before else start, after.end() if after else end)


def _may_be_term(passage: Passage, place: Stretch) -> bool:
    text, language = passage.text[place.start : place.end], passage.language
    words = WORD.findall(text)
    if not words or len(text) < 2 or len(text.split()) > _MAX_WORDS:
        return False
    is_label = passage.text[place.end : place.end + 1] in ".:" and kind_of_word(words[0])
    stress = language.stress.at(text)
    only_stress = stress and (stress.end() == len(text) or stress[0].lower() in language.common.all)
    return not (only_stress or language.copulas.first(text, 1) or (is_label and len(words) == 1))


def listed(terms: list[Term]) -> Nodes:
    """The terms as a title, each once."""
    seen: list[str] = []
    title: list[Node] = []
    for term in terms:
        nodes = term.passage.inlines(*term.place)
        key = plain_text(nodes).casefold()
        if not any(_is_form_of(key, other) for other in seen) and len(seen) < _MAX_TERMS:
            title += [Text(nodes[0].span, ", "), *nodes] if seen else nodes
            seen.append(key)
    return tuple(title)


def _is_form_of(one: str, other: str) -> bool:
    """As "compactness" is of "compact", though "eigenvector" is not of "eigenvalue"."""
    shared = max(min(len(one), len(other)) - 2, 1)
    return stems(one) == stems(other) and one[:shared] == other[:shared]

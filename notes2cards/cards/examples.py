"""Fronts for worked examples and exercises: the set-up, without the working."""

import re
from itertools import pairwise

from notes2cards.cards.calculations import calculation, left_side
from notes2cards.cards.conclusions import right_side
from notes2cards.cards.formulas import Formula
from notes2cards.cards.front import Front, Reason
from notes2cards.cards.languages import WORD, Language
from notes2cards.cards.passage import FOLLOWING, Passage, Stretch
from notes2cards.cards.prose import BOX, BREAK, CODE, DISPLAY, FIGURE, FORMULAS, LIST
from notes2cards.cards.visibility import checked, squeezed
from notes2cards.model.kind_names import kind_of_word
from notes2cards.model.nodes import Nodes, Statement
from notes2cards.model.tree import plain_text

_LABEL = re.compile(r"([^\W\d_]+) *(?:[:.\n]|$)")
_ADDRESS = re.compile(r"https?://\S+")
_GIVEN = re.compile(rf"[\d{FORMULAS}{CODE}{LIST}]")
_CARRIES_ON = re.compile(r"\s*(?:=|\\(?:implies|Rightarrow|iff)\b)")
_MIN_SET_UP = 12
_MAX_WORKING = 220
_MAX_LABEL_WORDS = 3


def example_front(
    body: Nodes, solution: Nodes, language: Language, *, exercise: bool, solved: bool
) -> Front | Reason:
    """`solution` is what a proof or, if `solved`, a solution inside or after the example says."""
    passage = Passage(body, language)
    if solution and (exercise or solved or sets_task(passage)):
        if not _ADDRESS.sub("", plain_text(solution)).strip():
            return Reason.NO_SOLUTION
        hints = tuple([node for node in body if isinstance(node, Statement)])
        problem = tuple([node for node in body if not isinstance(node, Statement)])
        return checked(Front((), problem, hints + solution), language)
    front = _split(passage, exercise)
    if isinstance(front, Reason):
        return front
    return checked(Front((), front.prompt, front.answer + solution), language)


def sets_task(passage: Passage) -> bool:
    return any(_asks(passage, sentence) for sentence in passage.sentences)


def _split(passage: Passage, exercise: bool) -> Front | Reason:
    chain = _first_chain(passage)
    labelled = _solution_label(passage)
    end = labelled or _last_question(passage, chain)
    if end is not None:
        # What follows the question of an exercise is more often a hint than its solution.
        worked = labelled or not exercise or (chain is not None and chain >= end)
        if worked and _is_working(passage, end):
            return Front((), passage.nodes(0, end), passage.nodes(end))
    if exercise:
        return Reason.NO_SOLUTION
    front = _up_to_chain(passage, chain) if chain is not None and chain >= _MIN_SET_UP else None
    return front or calculation(passage) or (Reason.NO_TASK if end is None else Reason.NO_SOLUTION)


def _is_working(passage: Passage, start: int) -> bool:
    return passage.has_content(start, len(passage.words))


def _solution_label(passage: Passage) -> int | None:
    for sentence in passage.sentences[1:]:
        label = _LABEL.match(passage.words, sentence.start)
        if label and kind_of_word(label[1]) in ("solution", "proof"):
            return sentence.start
    return None


def _first_chain(passage: Passage) -> int | None:
    for position, math in passage.formulas(0, len(passage.words)):
        if math.display and Formula(math).steps() >= 2:
            return position
    return None


def _last_question(passage: Passage, chain: int | None) -> int | None:
    """A question that comes after the working has begun is rhetorical."""
    end, steps = None, 0
    for sentence in passage.sentences:
        if (chain is not None and sentence.start > chain) or passage.words[sentence.start] == BOX:
            break
        if steps > 1:
            break
        steps += _concludes(passage, sentence)
        is_question = _is_question(passage, sentence)
        adjoins = end is None or passage.skip(end) == sentence.start
        if is_question:
            end = sentence.end
        elif adjoins and _asks(passage, sentence):
            if working := _working_within(passage, sentence):
                return working
            end = sentence.end if chain is None or sentence.end <= chain else end
    return None if end is None else _with_givens(passage, end, chain)


def _working_within(passage: Passage, task: Stretch) -> int | None:
    """Where a task with no full stop runs straight on into its solution."""
    for (first, wanted), (second, step) in pairwise(passage.formulas(*task)):
        if passage.has_content(first + 1, second):
            continue
        is_apart = step.display or BREAK in passage.words[first:second]
        is_expression = not Formula(wanted).clauses() and len(squeezed(wanted.tex.text)) > 5
        if _CARRIES_ON.match(step.tex.text) or (
            is_apart and is_expression and Formula(step).steps()
        ):
            return second
    return None


def _with_givens(passage: Passage, end: int, chain: int | None) -> int:
    """A figure belongs to the task, and so does what "Solve the system." goes on to show."""
    words, after = passage.words, passage.skip(end)
    mark = words[after : after + 1]
    lacks_givens = not _GIVEN.search(words, 0, end) or FOLLOWING.search(words, 0, end)
    is_order = words[end - 1] != "?" or FOLLOWING.search(words, 0, end)
    if mark == FIGURE or (mark in (DISPLAY, LIST) and lacks_givens and is_order and after != chain):
        return after + 1
    return end


def _is_question(passage: Passage, sentence: Stretch) -> bool:
    """ "Why?" and "…, right?" only prod the reader."""
    last_clause = passage.words[sentence.start : sentence.end].rpartition(",")[2]
    is_slight = len(last_clause.split()) < 2 and not any(mark in last_clause for mark in FORMULAS)
    return last_clause.endswith("?") and not is_slight


def _asks(passage: Passage, sentence: Stretch) -> bool:
    words, language = passage.words, passage.language
    if _is_question(passage, sentence):
        return True
    starts = [sentence.start, *(at + 1 for at in range(*sentence) if words[at] in ",:")]
    return any(language.tasks.at(words, passage.opening(start)) for start in starts)


def _concludes(passage: Passage, sentence: Stretch) -> bool:
    """Whether a sentence is already a step of the working."""
    words, language = passage.words, passage.language
    follows = language.then.at(words, sentence.start) or language.aside.at(words, sentence.start)
    return bool(follows and passage.formulas(*sentence))


def _up_to_chain(passage: Passage, position: int) -> Front | None:
    """A label such as "Posterior:" says what is wanted; otherwise the chain's left side must."""
    words, language = passage.words, passage.language
    *before, sentence = [each for each in passage.sentences if each.start <= position]
    lead = words[sentence.start : position].strip()
    results = [each for each in before if _concludes(passage, each)]
    found = {left_side(math) for each in results for _, math in passage.formulas(*each)} - {""}
    if any(left_side(math) in found for _, math in passage.formulas(position, position + 1)):
        return None  # The chain only proves what the front would already have shown.
    steps = len(results)
    is_deep = position > _MAX_WORKING or words.count(DISPLAY, 0, position) > 1
    if steps > 1 or (steps and is_deep):
        return None
    if passage.is_set_up(sentence) and not language.then.first(lead):
        return None
    is_label = lead.endswith(":") and len(WORD.findall(lead)) <= _MAX_LABEL_WORDS
    is_connective = _concludes(passage, sentence) or language.holds.first(lead)
    if is_label and before and DISPLAY not in lead and not is_connective:
        return Front((), passage.nodes(0, position), passage.nodes(position))
    gaps = right_side(passage, position)
    if not gaps:
        return None
    return Front((), passage.nodes(0, position + 1, gaps), passage.nodes(position + 1))

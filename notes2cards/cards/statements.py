"""The front of a statement: by its name where it has one, else by the rules for its kind."""

from msgspec.structs import replace

from notes2cards.cards.candidates import Candidate
from notes2cards.cards.definitions import definition_front
from notes2cards.cards.examples import example_front, sets_task
from notes2cards.cards.front import Front, Reason
from notes2cards.cards.languages import Language, language_of
from notes2cards.cards.passage import Passage
from notes2cards.cards.theorems import theorem_front
from notes2cards.cards.titles import Use
from notes2cards.cards.typed_lists import with_typed_lists
from notes2cards.cards.visibility import checked, squeezed, without_formulas
from notes2cards.model.kinds import DEFINITIONS, EXAMPLES
from notes2cards.model.nodes import Nodes, Paragraph, Styled, Text
from notes2cards.model.tree import plain_text


def unnamed_front(
    candidate: Candidate, use: Use, title: Nodes, stated: str | None
) -> Front | Reason:
    """`use` says what the title is good for, and `stated` is the language of the note."""
    body, kind = candidate.body, candidate.node.kind
    is_all = not body and (use is Use.CLAIM or (kind in EXAMPLES and title and candidate.workings))
    if use is Use.OPENING or is_all:
        use, body = Use.NONE, (_paragraph(title), *body)
    if not body:
        return Reason.EMPTY
    body = with_typed_lists(body)
    language = language_of(without_formulas(plain_text(title + body)), stated)
    if kind in DEFINITIONS:
        front = _definition(candidate, use, title, body, language)
    elif kind == "assumption" and use is Use.NONE:
        return Reason.NO_CONCLUSION
    elif kind in EXAMPLES:
        front = _example(candidate, use, title, body, language)
    else:
        front = _theorem(use, title, body, language)
    if isinstance(front, Reason) or use is Use.NONE or front.title:
        return (
            front if use is not Use.SOURCE or isinstance(front, Reason) else _noting(front, title)
        )
    return replace(front, title=title) if use in (Use.NAME, Use.HINT) else _noting(front, title)


def _definition(
    candidate: Candidate, use: Use, title: Nodes, body: Nodes, language: Language
) -> Front | Reason:
    front = definition_front(
        body, language, candidate.subject(), notation=candidate.node.kind == "notation"
    )
    if isinstance(front, Reason) or not front.title or use not in (Use.NAME, Use.HINT):
        return front
    if use is Use.NAME:
        return replace(front, title=title)
    span = title[0].span
    return replace(front, title=(*front.title, Text(span, " ("), *title, Text(span, ")")))


def _example(
    candidate: Candidate, use: Use, title: Nodes, body: Nodes, language: Language
) -> Front | Reason:
    exercise, solution = candidate.node.kind == "exercise", candidate.worked()
    solved = any(working.kind == "solution" for working in candidate.workings)
    front = example_front(body, solution, language, exercise=exercise, solved=solved)
    if use is Use.NONE or not isinstance(front, Reason):
        return front
    heading = (_paragraph(title),)
    if sets_task(Passage(heading, language)) and not sets_task(Passage(body, language)):
        asked = checked(Front((), heading, body + solution), language)
        if isinstance(asked, Front) and "$" in plain_text(title):
            return Front(title, (), asked.answer)
    return front


def _theorem(use: Use, title: Nodes, body: Nodes, language: Language) -> Front | Reason:
    """A title with its own "if" is the whole statement, and the body is often its proof."""
    front = theorem_front(body, language)
    if use is Use.CLAIM and (isinstance(front, Reason) or language.condition.at(plain_text(title))):
        asked = theorem_front((_paragraph(title),), language)
        if isinstance(asked, Front):
            return replace(asked, answer=asked.answer + body)
    return front


def _noting(front: Front, title: Nodes) -> Front:
    """A title that may not stand on the front closes the back."""
    if squeezed(plain_text(title)) in squeezed(plain_text(front.prompt).replace("\\cloze", "")):
        return front
    return replace(
        front, answer=(*front.answer, _paragraph((Styled(title[0].span, title, "emphasis"),)))
    )


def _paragraph(inlines: Nodes) -> Paragraph:
    return Paragraph(inlines[0].span, inlines)

"""The deck of each card."""

import re
from collections.abc import Sequence

from notes2cards.project.batch import notes_beyond
from notes2cards.project.discovery import Scope
from notes2cards.project.note import Draft, Note
from notes2cards.project.placement import deck_name
from notes2cards.project.project import Project

DERIVED_DECK = "From notes"
_MAY_HOLD_CARDS = re.compile(
    r"(?i:flashcard|cloze|\[! *(?:card|question|anki|qa|faq)|#card|ad-(?:card|question))"
    r"|\\begin *\{note\}|\\card\b|START|\{\{c\d|cards"
)


class Decks:
    """Names decks as the ledger does: one that lies in the top deck starts with `::`."""

    def __init__(self, project: Project, scope: Scope, notes: Sequence[Note]) -> None:
        self._project = project
        self.mixed_courses = _mixed_courses(project, scope, notes)
        self._names: dict[tuple[str, str, bool], str] = {}

    def of(self, note: Note, draft: Draft) -> str:
        key = note.course, draft.deck, draft.derived
        if key not in self._names:
            self._names[key] = self._name(*key)
        return self._names[key]

    def _name(self, course: str, chosen: str, derived: bool) -> str:
        if chosen:
            deck = "::" + chosen if self._project.request.deck else chosen
        else:
            renamed = self._project.settings.decks.get(course)
            name = deck_name([course] if renamed is None else renamed.split("::"))
            deck = name and "::" + name
        return f"{deck}::{DERIVED_DECK}" if derived and course in self.mixed_courses else deck


def _mixed_courses(project: Project, scope: Scope, notes: Sequence[Note]) -> set[str]:
    """The courses that have derived cards here, and explicit ones anywhere."""
    derived, explicit = _courses(notes, derived=True), _courses(notes, derived=False)
    if derived - explicit:
        explicit |= _courses(notes_beyond(project, scope, _MAY_HOLD_CARDS.search), derived=False)
    return derived & explicit


def _courses(notes: Sequence[Note], *, derived: bool) -> set[str]:
    own = [note for note in notes if not note.exported]
    return {note.course for note in own if any(d.derived == derived for d in note.drafts)}

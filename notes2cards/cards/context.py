"""The line above a card that says where it is from, without giving its answer away."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from notes2cards.cards.front import Subject
from notes2cards.cards.titles import is_sentence, is_vague
from notes2cards.cards.visibility import sides, squeezed, stems
from notes2cards.model.nodes import Heading, Nodes, Statement, Text
from notes2cards.model.source import Span
from notes2cards.model.tree import plain_text

_MAX_HEADINGS = 2
_MAX_LENGTH = 80
_MAX_NAME_WORDS = 7
_MAX_GIST = 6
_MAX_SHORT_ANSWER = 80
_SORTING_NUMBER = re.compile(r"^\d[\d.]*[ ._-]+(?=[^\W\d])")


class Place(NamedTuple):
    """A course, a folder, a file or a heading."""

    nodes: Nodes
    text: str
    stems: frozenset[str]
    is_claim: bool
    is_course: bool = False

    @staticmethod
    def named(nodes: Nodes) -> "Place":
        text = plain_text(nodes)
        return Place(nodes, text.casefold(), frozenset(stems(text)), is_sentence(nodes))


class Section:
    """From one heading to the next. `name` is that heading, or else the name of the note."""

    def __init__(self, places: list[Place], name: Place | None, *, is_topic: bool) -> None:
        self.places = tuple({place.text: place for place in places}.values())
        self.line = tuple([place.nodes for place in self.places])
        self.topics = tuple([place.nodes for place in self.places if not place.is_claim])
        """Without any heading that is a sentence, which may be all that a named theorem says."""
        self.statements = 0
        self._name, self._is_topic = name, is_topic
        self._first: Statement | None = None
        self._opens = self._alone = False

    def add_definition(self, statement: Statement) -> None:
        self._alone = self._first is None
        if self._first is None:
            self._first, self._opens = statement, self.statements == 1

    def subject_of(self, statement: Statement) -> Subject | None:
        """The name of a section can stand for its first definition alone."""
        name = self._name
        if statement is not self._first or name is None or not name.stems:
            return None
        if len(name.text.split()) > _MAX_NAME_WORDS or name.text[-1].isdigit():
            return None
        return Subject(name.nodes, name.stems, self._is_topic and self._opens and self._alone)

    def context(self, title: Nodes, prompt: Nodes, answer: Nodes = ()) -> tuple[Nodes, ...]:
        """The places, but for those that name what a blank or a short answer hides."""
        shown, hidden = sides(prompt) if prompt else ("", [])
        if answer and not hidden and len(text := plain_text(answer[:1])) <= _MAX_SHORT_ANSWER:
            hidden = [text]
        suspects = [text for text in hidden if any(_may_tell(place, text) for place in self.places)]
        if not suspects:
            return self.line
        shown = f"{plain_text(title)} {shown}".casefold()
        safe = [
            place
            for place in self.places
            if not any(_tells(place, text, shown) for text in suspects)
        ]
        return tuple([place.nodes for place in safe])


class Outline:
    """The headings in force at one point of a note."""

    def __init__(self, path: str, course: str) -> None:
        self._span, file = Span(path, 0, 0), PurePosixPath(path)
        # A note in a vault is named for its subject; a LaTeX file is called "ch3" or "main".
        self._is_topic = file.suffix.lower() == ".md"
        self._file = self._place(file.stem)
        self._fixed = [] if is_vague(course) else [self._place(course)._replace(is_course=True)]
        if self._is_topic:
            own = [*map(self._place, file.parts[1:-1][-1:]), self._file]
            self._fixed += [place for place in own if not is_vague(place.text)]
        self._headings: list[tuple[int, Place]] = []
        self.section = self._section()

    def enter(self, heading: Heading) -> None:
        outer = [(level, place) for level, place in self._headings if level < heading.level]
        self._headings = [*outer, (heading.level, Place.named(heading.children))]
        self.section = self._section()

    def _place(self, name: str) -> Place:
        name = _SORTING_NUMBER.sub("", name).replace("_", " ")
        is_slug = name.islower() and " " not in name
        return Place.named((Text(self._span, name.replace("-", " ") if is_slug else name),))

    def _section(self) -> Section:
        telling = [
            place
            for _, place in self._headings
            if 0 < len(place.text) <= _MAX_LENGTH and not is_vague(place.text)
        ]
        own_name = self._file if self._is_topic and not is_vague(self._file.text) else None
        places = self._fixed + telling[-_MAX_HEADINGS:]
        return Section(places, telling[-1] if telling else own_name, is_topic=self._is_topic)


def _may_tell(place: Place, hidden: str) -> bool:
    """A quick test that lets most cards through."""
    lower = hidden.lower()
    if place.is_claim or "$" in place.text:
        return True
    return not lower.isascii() or any(stem in lower for stem in place.stems)


def _tells(place: Place, hidden: str, shown: str) -> bool:
    words = stems(hidden)
    secret = words - stems(shown)
    if place.is_claim or (words and words == place.stems):
        return True
    # "Measurable functions" tells "measurable" although the front speaks of "measures".
    last = hidden.casefold().rpartition(" ")[2]
    if len(words) <= 2 and len(last) > 6 and last in place.text and last not in shown:
        return True
    if place.is_course and not place.stems <= secret:
        return False
    told = secret & place.stems
    # The first word of a short answer is mostly the gist of it.
    gist = stems(" ".join(hidden.split()[:2])) if len(secret) <= _MAX_GIST else set()
    if told and (3 * len(told) >= len(secret) or told & gist):
        return True
    formula = squeezed(hidden).casefold()
    return "$" in hidden and len(formula) > 3 and formula in squeezed(place.text)

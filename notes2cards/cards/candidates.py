"""The parts of a note that might become cards, each with what surrounds it."""

from typing import NamedTuple

from msgspec import Struct

from notes2cards.cards.context import Outline, Section
from notes2cards.cards.front import Reason, Subject
from notes2cards.cards.workings import WORKINGS, as_working, titled, workings_after
from notes2cards.model.kinds import ASIDES, DEFINITIONS, EXAMPLES
from notes2cards.model.nodes import (
    Blank,
    Embed,
    Flashcard,
    Heading,
    Math,
    Nodes,
    Paragraph,
    Parent,
    Statement,
    Text,
)
from notes2cards.model.source import Span
from notes2cards.model.tree import parts


class Written(Struct, gc=False):
    """A card that the author wrote."""

    node: Flashcard
    section: Section
    rests_on: tuple[Span, ...]


class Candidate(Struct, gc=False):
    """A statement. `workings` are its proofs or solutions, which `body` lacks."""

    node: Statement
    section: Section
    rests_on: tuple[Span, ...]
    body: Nodes
    workings: tuple[Statement, ...]
    has_blanks: bool
    obstacle: Reason | None

    def worked(self) -> Nodes:
        return tuple([block for each in self.workings for block in titled(each)])

    def subject(self) -> Subject | None:
        return self.section.subject_of(self.node)


class _Within(NamedTuple):
    examples: tuple[Span, ...] = ()
    card: bool = False
    proof: bool = False
    statement: bool = False


class _Contents:
    """What a statement holds, at any depth."""

    blank = flashcard = statement = False

    def look(self, nodes: Nodes, *, own: bool) -> None:
        for node in nodes:
            if type(node) is Text:
                continue
            if type(node) is Math:
                if own and "\\cloze" in node.tex.text:
                    self.blank = True
            elif type(node) is Paragraph:
                self.look(node.children, own=own)
            elif type(node) is Flashcard:
                self.flashcard = True
            elif type(node) is Statement:
                self.statement = True
                self.look(node.children, own=own and node.kind in ASIDES)
            elif isinstance(node, Parent) and type(node) is not Embed:
                self.blank |= own and type(node) is Blank
                self.look(node.children, own=own)


class Finder:
    def __init__(self, outline: Outline) -> None:
        self.found: list[Written | Candidate] = []
        self._outline = outline

    def visit(self, nodes: Nodes, within: _Within = _Within()) -> None:  # noqa: B008
        for index, node in enumerate(nodes):
            if type(node) is Statement:
                self._statement(node, workings_after(node, nodes, index), within)
            elif type(node) is Flashcard:
                self.found.append(Written(node, self._outline.section, within.examples))
                if node.exported is None:
                    self.visit(parts(node), within._replace(card=True, statement=True))
            elif type(node) is Heading:
                if not within.statement:
                    self._outline.enter(node)
            elif isinstance(node, Parent) and type(node) is not Embed:
                self.visit(node.children, within)

    def _statement(self, node: Statement, following: list[Statement], within: _Within) -> None:
        contents = _Contents()
        contents.look(node.children, own=True)
        # An author's blank makes a card even of a remark.
        is_card = contents.blank and not within.card and not contents.flashcard
        if node.kind not in ASIDES or (is_card and not within.statement):
            self._add(node, following, contents, within)
        if contents.statement or contents.flashcard:
            examples = within.examples + ((node.span,) if node.kind in EXAMPLES else ())
            proof = within.proof or node.kind in WORKINGS
            self.visit(node.children, _Within(examples, within.card, proof, statement=True))

    def _add(
        self, node: Statement, following: list[Statement], contents: _Contents, within: _Within
    ) -> None:
        obstacle = None
        if within.card:
            obstacle = Reason.IN_CARD
        elif contents.flashcard:
            obstacle = Reason.HOLDS_CARD
        elif within.proof and not node.title and not contents.blank:
            obstacle = Reason.IN_PROOF
        body, workings, rests_on = node.children, following, within.examples
        if contents.statement and not contents.blank:
            workings = [*filter(None, map(as_working, body)), *following]
            body = tuple([child for child in body if not as_working(child)])
        if following:
            rests_on += tuple([working.span for working in following])
        section = self._outline.section
        section.statements += 1
        if node.kind in DEFINITIONS:
            section.add_definition(node)
        self.found.append(
            Candidate(node, section, rests_on, body, tuple(workings), contents.blank, obstacle)
        )

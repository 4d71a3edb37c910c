"""What the rules for each kind of statement hand back: a front, or the reason there is none."""

from enum import StrEnum

from msgspec import Struct

from notes2cards.model.nodes import Nodes


class Front(Struct, frozen=True, gc=False):
    title: Nodes = ()
    prompt: Nodes = ()
    answer: Nodes = ()


class Subject(Struct, frozen=True):
    """A heading or file name. Unless `is_sure`, it names a definition only if that mentions it."""

    nodes: Nodes
    stems: frozenset[str]
    is_sure: bool


class Reason(StrEnum):
    EMPTY = "it is empty"
    UNWANTED = "its kind is not among the kinds that become cards"
    HOLDS_CARD = "it holds a flashcard, which is used instead"
    IN_CARD = "it is part of a flashcard"
    IN_PROOF = "it is an untitled step of a proof"
    NO_ANSWER = "it has neither a blank nor an answer"
    NO_QUESTION = "it has nothing to show on the front"
    NO_TERM = "no title, and no term that it defines; give it a title or emphasise the term"
    NO_CONCLUSION = "no title, and no conclusion that can be blanked; give it a title"
    DANGLING = "its front would depend on text outside it; give it a title"
    GIVEN_AWAY = "its front would show the answer; give it a title"
    TOO_LONG = "its front would be too long to take in"
    NO_TASK = "it sets no task: no question, no solution and no calculation in steps"
    NO_SOLUTION = "it has no solution"

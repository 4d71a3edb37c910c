"""The proofs and solutions that belong to a statement."""

import re

from notes2cards.cards.languages import language_of
from notes2cards.cards.titles import is_vague
from notes2cards.cards.visibility import stems, without_formulas
from notes2cards.model.kind_names import kind_of_word
from notes2cards.model.kinds import ASIDES
from notes2cards.model.nodes import (
    Flashcard,
    Heading,
    Link,
    Node,
    Nodes,
    Paragraph,
    Statement,
    Styled,
    Text,
)
from notes2cards.model.tree import plain_text, walk

WORKINGS = ("proof", "solution")

_LABEL = re.compile(r"\s*([^\W\d_]{5,})\s*([.:])?")
_END_OF_PROOF = re.compile(r"(?:[∎□■◻]|\\(?:black)?square|\\Box|\\qed|\bQ\.?E\.?D)[\s.$}]*$")
_MAX_BLOCKS = 40


def as_working(node: Node) -> Statement | None:
    return node if type(node) is Statement and node.kind in WORKINGS else None


def workings_after(statement: Statement, nodes: Nodes, index: int) -> list[Statement]:
    """Those that come straight after a statement, and are its own."""
    found: list[Statement] = []
    while statement.kind not in ASIDES and (index := index + 1) < len(nodes):
        node = nodes[index]
        if type(node) is Paragraph and not found:
            return _typed_working(nodes[index : index + _MAX_BLOCKS])
        working = as_working(node)
        if working is None or (working.title and _names_another(working.title, statement)):
            break
        found.append(working)
    return found


def titled(working: Statement) -> Nodes:
    """Its blocks, after any title that says more than "Proof"."""
    if not working.title or is_vague(plain_text(working.title)):
        return working.children
    span = working.title[0].span
    return (Paragraph(span, (Styled(span, working.title, "emphasis"),)), *working.children)


def proof_name(workings: tuple[Statement, ...], stated: str | None) -> str:
    """The author's own word, but for the English one that `\\begin{proof}` is in any language."""
    first = workings[0]
    if first.name.lower() not in ("proof", "pf", "prf"):
        return first.name
    return language_of(without_formulas(plain_text(first.children[:2])), stated).proof


def _names_another(title: Nodes, statement: Statement) -> bool:
    """As "Proof of the main theorem" does when it follows a lemma."""
    text = plain_text(title)
    if stems(text) & stems(plain_text(statement.title)):
        return False
    kinds = {kind_of_word(word.strip(".,()")) for word in text.split()} - {None, *WORKINGS}
    if kinds:
        return statement.kind not in kinds
    return any(type(node) is Link and node.url is None for node in walk(title))


def _typed_working(blocks: Nodes) -> list[Statement]:
    """Paragraphs that open with "Proof.", provided that it is clear where they end."""
    first = blocks[0].children[:1] if isinstance(blocks[0], Paragraph) else ()
    if not first or not isinstance(first[0], Text | Styled):
        return []
    label = _LABEL.match(first[0].text if isinstance(first[0], Text) else plain_text(first) + ".")
    name = label[1] if label and label[2] else ""
    kind = kind_of_word(name)
    if kind is None or kind not in WORKINGS:
        return []
    run: list[Node] = []
    for block in blocks:
        if isinstance(block, Statement | Flashcard | Heading):
            break
        run.append(block)
        if ended := _END_OF_PROOF.search(plain_text((block,))[-30:]):
            break
    if len(run) > 1 and not ended:
        return []
    return [Statement(run[0].span.through(run[-1].span), tuple(run), kind, name)]

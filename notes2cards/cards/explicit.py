"""Cards that the author wrote as cards."""

from msgspec.structs import replace

from notes2cards.cards.front import Reason
from notes2cards.model.card import Card
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Blank, Math, Node, Nodes, Paragraph
from notes2cards.model.tree import rewrite, walk
from notes2cards.tex.blanks import find_blanks

REVERSED = "reversed"


def explicit_cards(card: Card, *, reversible: bool = False) -> list[Card] | Reason:
    """One for each number of blank, or else one for each direction."""
    if numbers := _numbers(card.title + card.prompt):
        return _one_per_blank(card, numbers)
    if not card.answer:
        return Reason.NO_ANSWER
    if not card.prompt and not card.title:
        return Reason.NO_QUESTION
    return [card, _reversed(card)] if reversible else [card]


def _numbers(nodes: Nodes) -> set[int | None]:
    """Of every blank, those inside others included."""
    found: set[int | None] = set()
    for node in walk(nodes):
        if isinstance(node, Blank):
            found.add(node.number)
        elif isinstance(node, Math) and "\\cloze" in node.tex.text:
            pending = [node.tex.text]
            for tex in pending:
                for blank in find_blanks(tex):
                    found.add(blank.number)
                    pending.append(blank.body.of(tex))
    return found


def _one_per_blank(card: Card, numbers: set[int | None]) -> list[Card]:
    """A card for each number, with the other blanks filled in."""
    return [
        replace(
            card,
            title=_keeping(card.title, number) if len(numbers) > 1 else card.title,
            prompt=_keeping(card.prompt, number) if len(numbers) > 1 else card.prompt,
            variant="" if number is None else str(number),
        )
        for number in sorted(numbers, key=lambda number: -1 if number is None else number)
    ]


def _reversed(card: Card) -> Card:
    """A title that is the whole question goes to the back with it."""
    if card.prompt:
        return replace(card, prompt=card.answer, answer=card.prompt, variant=REVERSED)
    question = (Paragraph(card.title[0].span, card.title),)
    return replace(card, title=(), prompt=card.answer, answer=question, variant=REVERSED)


def _keeping(nodes: Nodes, number: int | None) -> Nodes:
    def fill(node: Node) -> Nodes:
        if isinstance(node, Blank) and node.number != number:
            return node.children
        if isinstance(node, Math) and "\\cloze" in node.tex.text:
            return (replace(node, tex=_keeping_in(node.tex, number)),)
        return (node,)

    return rewrite(nodes, fill)


def _keeping_in(tex: MappedText, number: int | None) -> MappedText:
    parts, done = [], 0
    for blank in find_blanks(tex.text):
        body = _keeping_in(tex.slice(blank.body.start, blank.body.end), number)
        if blank.number == number:
            parts += [tex.slice(done, blank.body.start), body]
            done = blank.body.end
            continue
        # Braces keep `x^\cloze{ab}` whole, but would break a blank that runs across cells.
        opener, closer = "  " if "&" in body.text or "\\\\" in body.text else "{}"
        parts += [tex.slice(done, blank.start), MappedText.standing_for(opener, body.span()), body]
        parts.append(MappedText.standing_for(closer, body.span()))
        done = blank.body.after
    return MappedText.join([*parts, tex.slice(done)])

"""A `Document` to its cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from notes2cards.cards.candidates import Candidate, Finder, Written
from notes2cards.cards.context import Outline, Section
from notes2cards.cards.explicit import explicit_cards
from notes2cards.cards.failures import (
    describe_exception,
    describe_remaining_typos,
    describe_typo,
    exclude_typos,
)
from notes2cards.cards.flags import flagged
from notes2cards.cards.front import Front, Reason
from notes2cards.cards.titles import Use, read_title, title_in_body
from notes2cards.cards.twins import told_apart, twins
from notes2cards.cards.workings import proof_name
from notes2cards.model.card import Card, Skipped
from notes2cards.model.document import Document
from notes2cards.model.findings import Finding
from notes2cards.model.kinds import ASIDES, EXAMPLES, FLASHCARD
from notes2cards.model.nodes import Nodes
from notes2cards.model.typos import Typo, TypoIndex


def make_cards(
    document: Document, *, course: str, kinds: frozenset[str], findings: Sequence[Finding]
) -> tuple[list[Card], list[Skipped]]:
    """The cards in source order, and the statements that gave none."""
    finder = Finder(Outline(document.path, course))
    finder.visit(document.children)
    cards: list[Card] = []
    origins: list[Written | Candidate] = []
    skipped: list[Skipped] = []
    typos = TypoIndex(document.diagnostics)
    for found in finder.found:
        kind, span = _kind(found), found.node.span
        item = exclude_typos(found, typos) if typos.typos and kind in kinds else found
        if isinstance(item, Typo):
            skipped.append(describe_typo(kind, span, item))
            continue
        try:
            made = _make_item_cards(item, kind, kinds, document)
        except Exception as error:
            skipped.append(describe_exception(kind, span, error))
            continue
        if isinstance(made, Reason):
            skipped.append(Skipped(kind, span, made.value))
        else:
            cards += made
            origins += [item] * len(made)
    failed = _separate_twins(cards, origins, document)
    cards = [card for index, card in enumerate(cards) if index not in failed]
    skipped += failed.values()
    return flagged(cards, findings), skipped + describe_remaining_typos(typos, skipped)


def _make_item_cards(
    item: Written | Candidate, kind: str, kinds: frozenset[str], document: Document
) -> list[Card] | Reason:
    if isinstance(item, Written):
        return _written(item, kind, document) if kind in kinds else Reason.UNWANTED
    return item.obstacle or (_stated(item, kind, document) if kind in kinds else Reason.UNWANTED)


def _kind(item: Written | Candidate) -> str:
    if isinstance(item, Written):
        return item.node.exported.kind if item.node.exported else FLASHCARD
    return FLASHCARD if item.node.kind in ASIDES else item.node.kind


def _written(item: Written, kind: str, document: Document) -> list[Card] | Reason:
    node, exported = item.node, item.node.exported
    card = Card(
        kind=kind,
        span=node.span,
        title=node.title,
        prompt=node.children,
        answer=node.answer,
        context=item.section.line,
        source=document.path,
        label=node.label,
        deck=node.deck,
        tags=node.tags,
        rests_on=item.rests_on,
    )
    if exported is None:
        return _in_context(explicit_cards(card, reversible=node.reversible), item.section)
    return [
        replace(
            card,
            id=exported.id,
            name=exported.name,
            context=exported.context,
            source=exported.source or card.source,
            proof=exported.proof,
            proof_name=exported.proof_name or card.proof_name,
            flags=exported.flags,
        )
    ]


def _in_context(cards: list[Card] | Reason, section: Section) -> list[Card] | Reason:
    if isinstance(cards, Reason):
        return cards
    return [replace(c, context=section.context(c.title, c.prompt, c.answer)) for c in cards]


def _stated(item: Candidate, kind: str, document: Document) -> list[Card] | Reason:
    use, title = read_title(item.node)
    if item.has_blanks:
        shown = item.node.title if use is Use.OPENING else title
        card = _card(item, kind, Front(shown, item.body), document)
        return _in_context(explicit_cards(replace(card, derived=False)), item.section)
    if use is Use.NONE and (lifted := title_in_body(item.body)):
        item = replace(item, node=replace(item.node, title=lifted[0]), body=lifted[1])
        use, title = read_title(item.node)
    if use is Use.NAME and item.body and kind not in EXAMPLES:
        return [_card(item, kind, Front(title, (), item.body), document)]
    front = _unnamed(item, use, title, document)
    return front if isinstance(front, Reason) else [_card(item, kind, front, document)]


def _unnamed(item: Candidate, use: Use, title: Nodes, document: Document) -> Front | Reason:
    # Notes in which every statement has a name never need the rules for the others.
    from notes2cards.cards.statements import unnamed_front

    return unnamed_front(item, use, title, document.language)


def _card(item: Candidate, kind: str, front: Front, document: Document) -> Card:
    node, section = item.node, item.section
    card = Card(
        kind=kind,
        span=node.span,
        name=node.name,
        title=front.title,
        prompt=front.prompt,
        answer=front.answer,
        context=section.context(front.title, front.prompt) if front.prompt else section.topics,
        source=document.path,
        label=node.label,
        derived=True,
        rests_on=item.rests_on,
    )
    if not item.workings or (kind in EXAMPLES and not item.has_blanks):
        return card
    name = proof_name(item.workings, document.language)
    return replace(card, proof=item.worked(), proof_name=name)


def _separate_twins(
    cards: list[Card], origins: list[Written | Candidate], document: Document
) -> dict[int, Skipped]:
    """A name that two statements share is not enough to ask by, so they show their opening too.

    Returns the cards for which that raised an exception, by their index in `cards`.
    """
    failed = {}
    groups = list(twins(cards))
    for position in [position for group in groups for position in group]:
        item, card = origins[position], cards[position]
        if isinstance(item, Candidate) and not card.prompt:
            try:
                front = _unnamed(item, Use.NAME, card.title, document)
                if isinstance(front, Front) and front.prompt:
                    cards[position] = _card(item, card.kind, front, document)
            except Exception as error:
                failed[position] = describe_exception(card.kind, card.span, error)
    for group in list(twins(cards)) if groups else ():
        for position, card in zip(group, told_apart([cards[at] for at in group]), strict=True):
            cards[position] = card
    return failed

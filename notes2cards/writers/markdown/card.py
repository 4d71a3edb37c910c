"""One card as a callout. What follows the `|` in a type tells the reader which part a box is."""

from notes2cards.media.store import MediaStore
from notes2cards.model.card import Card
from notes2cards.model.findings import Finding
from notes2cards.model.kinds import FLASHCARD
from notes2cards.writers.markdown.blocks import BlockWriter, callout
from notes2cards.writers.markdown.escaping import escaped, guarded
from notes2cards.writers.markdown.inlines import code

_FLAGS = {
    "error": "[!error|flag] Flagged as wrong",
    "warning": "[!warning|flag] Flagged as a possible typo ({rule})",
}
"""The reader takes a warning's rule from the title, since its banner depends on the rule."""


def card_callout(card: Card, media: MediaStore) -> str:
    writer = BlockWriter(media)
    parts = [writer.blocks(card.prompt), *dict.fromkeys(map(_flag, card.flags))]
    if card.answer:
        parts.append(callout("[!success|answer]- Answer", writer.blocks(card.answer)))
    if card.proof:
        opener = f"[!abstract|proof]- {escaped(card.proof_name)}"
        parts.append(callout(opener, writer.blocks(card.proof)))
    context = " › ".join(f"<small>{writer.inline.line(place)}</small>" for place in card.context)
    source = " ".join(map(escaped, card.source.split(" ")))
    parts.append(f"{context}{context and ' · '}<cite>{source}</cite>")
    box = "question" if card.kind == FLASHCARD else card.kind
    head = f"[!{box}|card] {writer.title(card.name, card.title)}"
    return callout(head, "\n\n".join(filter(None, parts)))


def _flag(finding: Finding) -> str:
    sentences = filter(None, (finding.message, finding.suggestion))
    opener = _FLAGS[finding.severity].format(rule=finding.rule)
    return callout(opener, "\n\n".join(map(_quoting, sentences)))


def _quoting(message: str) -> str:
    parts = enumerate(message.split("`"))
    return guarded("".join(code(part) if index % 2 else escaped(part) for index, part in parts))

"""A card as the fields of an Anki note."""

from notes2cards.media.store import MediaStore
from notes2cards.model.card import Card
from notes2cards.model.entry import Fields, MediaFile
from notes2cards.writers.banner import render_banner
from notes2cards.writers.escaping import prose
from notes2cards.writers.html import HtmlWriter


def render_fields(card: Card, media: MediaStore) -> tuple[Fields, tuple[MediaFile, ...]]:
    html = HtmlWriter(media)
    front = _question(card, html.hidden(card.title), html.hidden(card.prompt))
    back = front
    if html.met_secret:
        back = _question(card, html.shown(card.title), html.shown(card.prompt))
    if card.answer:
        # Anki scrolls to the element with this id, which would take a banner out of sight.
        back += '<hr class="rule">' if card.flags else '<hr id="answer" class="rule">'
        back += f'<div class="answer">{html.shown(card.answer)}</div>'
    back += _proof(card, html) + html.footnotes()
    context = " › ".join(filter(None, map(html.hidden, card.context)))
    fields = Fields(front, back, context, prose(card.source), render_banner(card.flags))
    return fields, tuple(html.files.values())


def _question(card: Card, title: str, prompt: str) -> str:
    # The spaces keep the words apart in Anki's browser, which shows a field without its tags.
    name = card.name and f'<div class="kind">{prose(card.name)}</div> '
    title = title and f'<div class="title">{title}</div> '
    return name + title + (prompt and f'<div class="prompt">{prompt}</div>')


def _proof(card: Card, html: HtmlWriter) -> str:
    if not card.proof:
        return ""
    summary = f"<summary>{prose(card.proof_name)}</summary>"
    return f'<details class="proof">{summary}{html.shown(card.proof)}</details>'

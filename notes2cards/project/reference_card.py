"""A card with every kind of node, whose HTML shows whether the writers differ from 0.1.0's.

Its hash is in `legacy_revision.py`, so the card must not change.
"""

from typing import get_args

from notes2cards.media.store import MediaStore
from notes2cards.model import nodes as n
from notes2cards.model.card import Card
from notes2cards.model.entry import Fields, MediaFile
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Span
from notes2cards.writers.fields import render_fields

_SPAN = Span("reference.md", 0, 0)


class _FixedMediaStore(MediaStore):
    """Gives every picture one name, and reads no file."""

    def __init__(self) -> None:
        pass

    def picture(self, node: n.Image | n.Diagram) -> MediaFile:
        return MediaFile("reference.svg", "")


def render_reference_card() -> Fields:
    text = (n.Text(_SPAN, "a < b & 'c'\n\"d\""),)
    paragraph = (n.Paragraph(_SPAN, text),)
    formula = MappedText.standing_for(r"\frac{x^2}{2} < \cloze{\sum_i y_i} \text{ if } z", _SPAN)
    inlines = (
        *(n.Styled(_SPAN, text, style) for style in sorted(get_args(n.Style))),
        n.Math(_SPAN, formula),
        n.Math(_SPAN, formula, display=True),
        n.Code(_SPAN, "code"),
        n.LineBreak(_SPAN),
        n.Link(_SPAN, text),
        n.Link(_SPAN, text, "https://example.org"),
        n.Image(_SPAN, "image.svg", "image.svg", "alt", "50%"),
        n.Diagram(_SPAN, "tikz", "code"),
        n.Footnote(_SPAN, text),
        n.Blank(_SPAN, text),
    )
    items = (n.Item(_SPAN, paragraph), n.Item(_SPAN, paragraph, text))
    cells = (n.Cell(_SPAN, text), n.Cell(_SPAN, text, "right", 2, header=True))
    blocks = (
        n.Heading(_SPAN, text, 1),
        n.ItemList(_SPAN, items),
        n.ItemList(_SPAN, items, 2),
        n.Table(_SPAN, (n.Row(_SPAN, cells),)),
        n.CodeBlock(_SPAN, "code"),
        n.Quote(_SPAN, paragraph),
        n.Centered(_SPAN, paragraph),
        n.Divider(_SPAN),
        n.Embed(_SPAN, paragraph),
        n.Statement(_SPAN, paragraph, "lemma", "Lemma", text),
        n.Flashcard(_SPAN, paragraph, paragraph, text),
    )
    card = Card(
        kind="theorem",
        span=_SPAN,
        name="Theorem",
        title=text,
        prompt=(n.Paragraph(_SPAN, inlines),),
        answer=blocks,
        proof=paragraph,
        context=(text, text),
        source=_SPAN.path,
    )
    return render_fields(card, _FixedMediaStore())[0]

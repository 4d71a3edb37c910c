"""Small trees and formulas for tests of rendering."""

from notes2cards.media.store import MediaStore
from notes2cards.model.card import Card
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Math, Paragraph, Text
from notes2cards.model.source import Span
from notes2cards.tex.formula import read_formula
from notes2cards.tex.macros import MacroTable
from notes2cards.writers.html import HtmlWriter

SPAN = Span("note.tex", 0, 1)


def maths(tex, display=True):
    return Math(SPAN, MappedText.standing_for(tex, SPAN), display)


def paragraph(*parts):
    return Paragraph(SPAN, tuple(Text(SPAN, p) if isinstance(p, str) else p for p in parts))


def card(**parts):
    return Card(kind="flashcard", span=SPAN, source="note.tex", **parts)


def expanded(tex):
    """A formula as a reader hands it on, which must hold no unknown command."""
    diagnostics = []
    written = MappedText.standing_for(tex, SPAN)
    formula = read_formula(written, SPAN, MacroTable(), diagnostics, display=True)
    assert diagnostics == []
    return formula.tex.text


def formula_html(tex, hide=False, display=True):
    """The HTML of one formula, and the messages about it."""
    store = MediaStore(None, None)
    writer = HtmlWriter(store)
    html = (writer.hidden if hide else writer.shown)((maths(tex, display),))
    return html, [diagnostic.message for diagnostic in store.diagnostics]


def squeezed(text):
    return "".join(text.split())

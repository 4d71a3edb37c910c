"""Cards as lines of text, with `…` for each blank."""

import re

from notes2cards.cards.make import make_cards
from notes2cards.cards.visibility import sides
from notes2cards.model.kinds import CARD_KINDS
from notes2cards.model.tree import plain_text
from tests.support.notes import read_text


def make(text, name="note.tex", course="", kinds=CARD_KINDS, findings=(), others=None):
    document = read_text(text, name, others)
    return make_cards(document, course=course, kinds=kinds, findings=findings)


def statement(kind, body, title=""):
    title = title and f"[{{{title}}}]"
    return f"\\begin{{{kind}}}{title}\n{body}\n\\end{{{kind}}}\n"


def callout(kind, body, title=""):
    return f"> [!{kind}] {title}\n" + "".join(f"> {line}\n" for line in body.split("\n")) + "\n"


def only_card(text, name="note.tex", **options):
    cards, skipped = make(text, name, **options)
    assert (len(cards), skipped) == (1, [])
    return cards[0]


def only_reason(text, name="note.tex", **options):
    cards, skipped = make(text, name, **options)
    assert (list(map(front, cards)), len(skipped)) == ([], 1)
    return skipped[0].reason


def front(card):
    """The title and the prompt, with a bar between them."""
    shown = re.sub(r"\$([^$]*)\$", lambda formula: f"${formula[1].strip()}$", sides(card.prompt)[0])
    shown = shown.replace(" .", ".")
    return " | ".join(filter(None, [plain_text(card.title), shown]))


def blanks(card):
    return [text.replace("$", "").strip() for text in sides(card.prompt)[1]]


def marks(marked):
    """A text without its ⟦ and ⟧, and what stood between them."""
    between = [text.replace("$", "").strip() for text in re.findall("⟦(.*?)⟧", marked)]
    return re.sub("[⟦⟧]", "", marked), between


def context(card):
    return [plain_text(part) for part in card.context]

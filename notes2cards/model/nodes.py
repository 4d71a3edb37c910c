"""The tree that every reader produces.

A `Parent` holds either inlines or blocks, never a mixture. Display maths is an inline, since a
sentence runs on through it.
"""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from notes2cards.model.findings import Finding
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Span


class Node(Struct, frozen=True, tag=True, gc=False):
    span: Span


Nodes: TypeAlias = tuple[Node, ...]


class Parent(Node, frozen=True):
    children: Nodes


# Inlines


class Text(Node, frozen=True):
    """Plain characters. A run of ASCII white space, line ends included, reads as one space.

    Text as long as its span lines up with the source character by character.
    """

    text: str


class Math(Node, frozen=True):
    r"""A formula without its `$` or `\[`, free of comments and with macros expanded.

    An environment such as `align*` keeps its `\begin` and `\end`. A blank is always written
    `\cloze{…}` or `\cloze[number]{…}`.
    """

    tex: MappedText
    display: bool = False


class Code(Node, frozen=True):
    text: str


class LineBreak(Node, frozen=True):
    pass


Style = Literal[
    "emphasis", "strong", "underline", "strike", "highlight", "small_caps", "subscript",
    "superscript",
]  # fmt: skip


class Styled(Parent, frozen=True):
    style: Style


class Link(Parent, frozen=True):
    """A link to the web or, with no `url`, a mention of another note or statement."""

    url: str | None = None


class Image(Node, frozen=True):
    """`path` is the file that `name` led to, or None if it is missing or remote.

    `width` is a number with `px` or `%`. `page` picks the figure from a PDF file. `data` is the
    `data:` URL of a picture that is written into the note itself.
    """

    name: str
    path: str | None
    alt: str = ""
    width: str | None = None
    page: int = 1
    data: str = ""

    @property
    def pixels(self) -> int:
        """The width, or 0. A share is of a printed line, as one of a phone would be too small."""
        width = re.fullmatch(r"(\d{1,5}(?:\.\d+)?)(px|%)", self.width or "")
        return round(float(width[1]) * (6.4 if width[2] == "%" else 1)) if width else 0


class Diagram(Node, frozen=True):
    r"""A picture that TeX can draw: `code` goes after `\begin{document}`, `preamble` before it."""

    language: Literal["tikz", "xy", "asymptote", "other"]
    code: str
    preamble: str = ""


class Footnote(Parent, frozen=True):
    pass


class Blank(Parent, frozen=True):
    """What the learner must recall: inlines within a paragraph, or blocks among blocks.

    Blanks with the same number are hidden together, and so are those with none.
    """

    number: int | None = None
    hint: str = ""


# Blocks


class Paragraph(Parent, frozen=True):
    pass


class Heading(Parent, frozen=True):
    """A smaller `level` is further out; levels may be skipped."""

    level: int


class Item(Parent, frozen=True):
    """Blocks. `marker` replaces the bullet or number, as in `(ii)` or a description list."""

    marker: Nodes = ()


class ItemList(Parent, frozen=True):
    """`Item`s, numbered from `start` or, with None, bulleted."""

    start: int | None = None


class Cell(Parent, frozen=True):
    align: Literal["left", "center", "right"] | None = None
    columns: int = 1
    header: bool = False


class Row(Parent, frozen=True):
    pass


class Table(Parent, frozen=True):
    pass


class CodeBlock(Node, frozen=True):
    text: str
    language: str = ""


class Quote(Parent, frozen=True):
    pass


class Centered(Parent, frozen=True):
    pass


class Divider(Node, frozen=True):
    pass


class Embed(Parent, frozen=True):
    """Blocks that belong to another place. They are shown here, but carded and checked there."""


class Statement(Parent, frozen=True):
    """A theorem-like environment or a callout, proofs and remarks included.

    `kind` is one of `model.kinds`; `name` is what the author's document prints, such as "Satz".
    `title` is as written: the card rules decide whether it is a real one.
    """

    kind: str
    name: str
    title: Nodes = ()
    label: str | None = None


class Exported(Struct, frozen=True):
    """What our own Markdown export recorded about a card, so that it reads back the same."""

    id: str
    kind: str
    name: str
    context: tuple[Nodes, ...] = ()
    source: str = ""
    proof: Nodes = ()
    flags: tuple[Finding, ...] = ()
    proof_name: str = "Proof"


class Flashcard(Parent, frozen=True):
    """A card that the author wrote as one: `children` ask, with blanks or with an `answer`."""

    answer: Nodes = ()
    title: Nodes = ()
    label: str | None = None
    reversible: bool = False
    deck: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    exported: Exported | None = None

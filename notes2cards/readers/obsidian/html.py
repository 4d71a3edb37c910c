"""Raw HTML. nh3 decides what may stay; what stays becomes nodes, so no markup reaches a card."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from notes2cards.model.nodes import (
    Blank,
    Cell,
    Code,
    Diagram,
    LineBreak,
    Nodes,
    Row,
    Style,
    Styled,
    Table,
    Text,
)
from notes2cards.model.source import Span
from notes2cards.model.tree import plain_text
from notes2cards.readers.obsidian.block_state import BlockState
from notes2cards.readers.obsidian.links import markdown_link, picture

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_STYLES: dict[str, Style] = {
    "b": "strong", "strong": "strong", "summary": "strong", "i": "emphasis", "em": "emphasis",
    "u": "underline", "ins": "underline", "s": "strike", "del": "strike", "strike": "strike",
    "mark": "highlight", "sub": "subscript", "sup": "superscript",
}  # fmt: skip
_OWN_LINE = frozenset(
    {"p", "div", "center", "li", "tr", "blockquote", "figure", "figcaption", "summary", "pre"}
    | {f"h{level}" for level in range(1, 7)}
)
_VOID = frozenset({"br", "hr", "img", "input", "embed", "link", "meta", "source", "wbr"})
_UNSAFE = frozenset(
    {"font", "big", "form", "button", "label", "section", "body", "html", "head", "canvas", "base"}
    | {"script", "style", "iframe", "svg", "object", "video", "audio"}
)
_NAME = re.compile(r"<(/?)(\w+)")
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')
_KEPT = {"*": {"href", "src", "alt", "width", "class", "colspan", "title"}}
_TABLE_PART = re.compile(r"<(/?)(table|tr|td|th)\b[^<>]*>?", re.IGNORECASE)


class Tag(NamedTuple):
    name: str
    closing: bool
    void: bool
    attributes: dict[str, str]


@lru_cache(maxsize=256)
def read_tag(source: str) -> Tag | None:
    """The tag as the sanitiser leaves it, or None for text like `<T>` that is not HTML at all."""
    from html import unescape

    import nh3

    parts = _NAME.match(source)
    name = parts[2].lower() if parts else ""
    if not parts or not (name in nh3.ALLOWED_TAGS or name in _VOID or name in _UNSAFE):
        return None
    # Cells and the like are dropped outside their table, so every tag is cleaned as a link.
    schemes = nh3.ALLOWED_URL_SCHEMES | {"data"}
    clean = nh3.clean(
        f"<a{source[parts.end() :]}", attributes=_KEPT, link_rel=None, url_schemes=schemes
    )
    attributes = {key: unescape(value) for key, value in _ATTRIBUTE.findall(clean)}
    return Tag(name, bool(parts[1]), name in _VOID, attributes)


def element(
    passage: "Passage", name: str, attributes: dict[str, str], children: Nodes, span: Span
) -> Nodes:
    """The inlines that show an element."""
    if name in ("br", "hr"):
        return (LineBreak(span),)
    if name == "img":
        source, width = attributes.get("src"), attributes.get("width", "").removesuffix("px")
        alt = attributes.get("alt", "")
        return (picture(passage, span, source, f"{alt}|{width}"),) if source else ()
    if not children:
        return ()
    if name == "a":
        return (markdown_link(span, children, attributes.get("href", "")),)
    if name in ("code", "kbd", "tt"):
        return (Code(span, plain_text(children)),)
    if attributes.get("class") == "cloze":
        return (Blank(span, children, hint=attributes.get("title", "")),)
    if attributes.get("class") == "diagram" and passage.note.is_export:
        return (Diagram(span, "other", ""),)
    if attributes.get("class") == "small-caps":
        return (Styled(span, children, "small_caps"),)
    if name in _STYLES:
        children = (Styled(span, children, _STYLES[name]),)
    if name == "li":
        children = (Text(Span(span.path, span.start, span.start), "• "), *children)
    if name in _OWN_LINE:
        start, end = Span(span.path, span.start, span.start), Span(span.path, span.end, span.end)
        return (LineBreak(start), *children, LineBreak(end))
    return children


def html_table(state: BlockState, first: int, limit: int) -> bool:
    passage, start = state.passage, state.at(first)[0]
    if not state.src.startswith("<table", start):
        return False
    rows: list[list[Cell]] = []
    cell: re.Match[str] | None = None
    for part in _TABLE_PART.finditer(state.src, start + 1, state.eMarks[limit - 1]):
        if cell and rows:
            rows[-1].append(_cell(passage, cell, part.start()))
        name = part[2].lower()
        cell = part if name in ("td", "th") and not part[1] else None
        if name == "tr" and not part[1]:
            rows.append([])
        if name == "table":
            after = next(line for line in range(first, limit) if state.eMarks[line] >= part.end())
            filled = [Row(row[0].span.through(row[-1].span), tuple(row)) for row in rows if row]
            table = Table(passage.span(start, part.end()), tuple(filled))
            return bool(part[1]) and state.add(table, after + 1)
    return False


def _cell(passage: "Passage", opener: re.Match[str], end: int) -> Cell:
    tag = read_tag(passage.raw(*opener.span()))
    width = tag.attributes.get("colspan", "") if tag else ""
    return Cell(
        passage.span(opener.start(), end),
        passage.inlines(opener.end(), end),
        columns=int(width) if width.isdecimal() and len(width) < 3 else 1,
        header=opener[2].lower() == "th",
    )

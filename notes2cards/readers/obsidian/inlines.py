"""Inline tokens folded into a tree."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from markdown_it.token import Token

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.nodes import (
    Blank,
    Footnote,
    LineBreak,
    Link,
    Node,
    Nodes,
    Style,
    Styled,
    Text,
)
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.html import element, read_tag
from notes2cards.readers.obsidian.inline_rules import MARKUP, tokenize
from notes2cards.readers.obsidian.leaves import add_leaves, tidied
from notes2cards.readers.obsidian.links import markdown_image, markdown_link

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_STYLES: dict[str, Style] = {
    "em": "emphasis",
    "strong": "strong",
    "mark": "highlight",
    "s": "strike",
}
_DIGITS = re.compile(r"\d+")


def parse_inlines(passage: "Passage", start: int, end: int) -> Nodes:
    if MARKUP.search(passage.text, start, end) is None:
        nodes: list[Node] = []
        add_leaves(nodes, passage, start, end)
        return tidied(nodes)
    return _Folder(passage, start, end).fold()


@dataclass(slots=True)
class _Open:
    """Markup that waits for its other half."""

    name: str
    start: int
    end: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)


class _Folder:
    def __init__(self, passage: "Passage", start: int, end: int) -> None:
        self.passage = passage
        self.start, self.end = start, end
        self.done = start
        self.open = [_Open("", start, start)]

    def fold(self) -> Nodes:
        passage = self.passage
        text, links = passage.text[self.start : self.end], passage.references.links
        env = {
            "references": links,
            "has_links": bool(links) or "](" in text,
            "curly_blanks": passage.curly_blanks,
        }
        for token in tokenize(text, env):
            if token.map and token.type != "text":
                self._take(token, self.start + token.map[0], self.start + token.map[1])
        self._skip(self.end, self.end)
        while len(self.open) > 1:
            self._abandon()
        return tidied(self.open[0].children)

    def _take(self, token: Token, start: int, end: int) -> None:
        name, _, side = token.type.partition("_")
        if name == "strong":  # Each star has a token, and this is the inner one.
            start, end = (start - 1, end) if side == "open" else (start, end + 1)
        if side == "open":
            self._begin(_Open(name, start, end, {"href": str(token.attrs.get("href", ""))}))
        elif side == "close":
            self._finish(name, start, end)
        elif name == "tag":
            self._tag(start, end)
        else:
            self._skip(start, end)
            self.open[-1].children += self._single(token, self.passage.span(start, end))

    def _single(self, token: Token, span: Span) -> Nodes:
        if token.type == "hardbreak":
            return (LineBreak(span),)
        if token.type == "url":
            url = token.content.strip("<>")
            return (Link(span, (Text(span, url),), url),)
        if token.type == "footnote":
            text = self.passage.references.footnote(token.content[2:-1])
            return (Footnote(span, text),) if text else ()
        return (Text(span, token.content),)

    def _tag(self, start: int, end: int) -> None:
        tag = read_tag(self.passage.raw(start, end))
        if tag is None:
            return
        if tag.closing:
            self._finish(f"<{tag.name}", start, end)
            self._skip(start, end)
            return
        self._begin(_Open(f"<{tag.name}", start, end, tag.attributes))
        if tag.void:
            self._finish(f"<{tag.name}", end, end)

    def _skip(self, start: int, end: int) -> None:
        """Take the text up to some markup, and step over that."""
        if self.done < start:
            add_leaves(self.open[-1].children, self.passage, self.done, start)
        self.done = max(self.done, end)

    def _begin(self, opened: _Open) -> None:
        if len(self.open) + self.passage.note.depth < MAX_NESTING:
            self._skip(opened.start, opened.end)
            self.open.append(opened)

    def _finish(self, name: str, start: int, end: int) -> None:
        if name == "blank" and self.open[-1].name == "curly":  # `}}` after a lone `{`.
            self._finish("curly", start, start + 1)
            self._finish("curly", start + 1, end)
        elif any(opened.name == name for opened in self.open):
            self._skip(start, end)
            while self.open[-1].name != name:
                self._abandon()
            opened = self.open.pop()
            self.open[-1].children += self._closed(opened, start, end)

    def _abandon(self) -> None:
        """Markup that is never closed is plain text, except for a tag."""
        opened = self.open.pop()
        nodes = self.open[-1].children
        if opened.name == "blank":
            span = self.passage.span(opened.start, opened.end)
            message = "this blank has no closing }}"
            self.passage.note.report_typo("unclosed", message, span, loses_cards=True)
        # The likes of `<a>` or `<p>` that are never closed are mathematics.
        if opened.name.startswith("<") and opened.end - opened.start > len("<a>"):
            end = opened.children[-1].span.end - self.passage.base if opened.children else 0
            nodes += self._closed(opened, opened.end, max(opened.end, end))
        else:
            add_leaves(nodes, self.passage, opened.start, opened.end)
            nodes += opened.children

    def _closed(self, opened: _Open, closer: int, end: int) -> Nodes:
        passage, name, children = self.passage, opened.name, tuple(opened.children)
        span = passage.span(opened.start, end)
        if name == "mark" and passage.note.is_export:
            return (Blank(span, children),)
        if name in _STYLES:
            return (Styled(span, children, _STYLES[name]),) if children else ()
        if name == "link":
            return (markdown_link(span, children, opened.attributes["href"]),)
        if name == "image":
            label = passage.get_visible_text(opened.end, closer)
            return (markdown_image(passage, span, label, opened.attributes["href"]),)
        if name == "aside":
            return (Footnote(span, children),)
        if name in ("blank", "curly"):
            return (blank,) if (blank := self._blank(opened, span)).children else ()
        return element(passage, name[1:], opened.attributes, children, span)

    def _blank(self, opened: _Open, span: Span) -> Blank:
        digits = _DIGITS.search(self.passage.text, opened.start, opened.end)
        number = int(digits[0]) if digits else next(self.passage.curly_blanks or count(1))
        children, hint = opened.children, ""
        if children and isinstance(last := children[-1], Text) and "::" in last.text:
            shown, _, hint = last.text.partition("::")
            place = Span(span.path, last.span.start, last.span.start + len(shown))
            children[-1:] = [Text(place, shown)] if shown else []
        return Blank(span, tuple(children), number, hint)

"""HTML elements that a browser does not show. Every build loads this, so imports are late."""

import re

_ATTRIBUTES = r"""(?:\s(?:(?<==)(?:"[^"\n]{0,999}+"|'[^'\n]{0,999}+')|[^<>]|(?<=\n)>)*+)?"""
START_TAG = re.compile(rf"<([A-Za-z][\w-]*+){_ATTRIBUTES}>")
_MAY_HIDE = re.compile(r"hidden|style", re.IGNORECASE)
_VOID = frozenset({"br", "hr", "img", "input", "embed", "source", "wbr"})
_NEVER_SHOWN = frozenset({"noscript", "datalist", "noembed", "noframes"})
_CLOSED_BY_SIBLING = frozenset({"p", "li", "dt", "dd", "tr", "td", "th"})


def _parse_attributes(tag: str) -> dict[str, str | None]:
    from html.parser import HTMLParser

    attributes: dict[str, str | None] = {}

    class AttributeParser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            attributes.update(reversed(attrs))  # In HTML the first of a repeated attribute counts.

    AttributeParser().feed(re.sub(r"\n[> \t]*", " ", tag))
    return attributes


def is_hidden(tag: re.Match[str]) -> bool:
    """Return whether `tag`, a match of `START_TAG`, hides its element."""
    if tag[1].lower() in _NEVER_SHOWN:
        return True
    is_dialog = tag[1].lower() == "dialog"
    if not (is_dialog or _MAY_HIDE.search(tag[0])):
        return False
    from notes2cards.tex.annotations import is_hiding_style

    attributes = _parse_attributes(tag[0])
    is_closed_dialog = is_dialog and "open" not in attributes
    return (
        is_closed_dialog or "hidden" in attributes or is_hiding_style(attributes.get("style") or "")
    )


class ElementScanner:
    """The elements of `text` between the offsets `start` and `limit`."""

    def __init__(self, text: str, start: int, limit: int) -> None:
        self._text, self._start, self._limit = text, start, limit
        self._ends: dict[str, dict[int, int]] = {}

    def find_element_end(self, tag: re.Match[str]) -> int | None:
        """Return the offset past the element that `tag` starts, or None if it is never closed."""
        name = tag[1].lower()
        if name in _VOID:
            return tag.end()
        if name not in self._ends:
            self._ends[name] = self._pair_tags(name)
        return self._ends[name].get(tag.start())

    def _pair_tags(self, name: str) -> dict[int, int]:
        pattern = re.compile(rf"<(/?){re.escape(name)}{_ATTRIBUTES}>", re.IGNORECASE)
        ends: dict[int, int] = {}
        starts: list[int] = []
        siblings: dict[int, int] = {}
        for tag in pattern.finditer(self._text, self._start, self._limit):
            if not tag[1]:
                if starts and name in _CLOSED_BY_SIBLING:
                    siblings.setdefault(starts[-1], tag.start())
                starts.append(tag.start())
            elif starts:
                ends[starts.pop()] = tag.end()
        return siblings | ends

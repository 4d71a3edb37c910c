"""Quotes and callouts: `> [!type|meta]- Title`."""

import re
from typing import TYPE_CHECKING

import msgspec

from notes2cards.model.kinds import FLASHCARD
from notes2cards.model.nodes import Flashcard, Node, Nodes, Quote, Statement, Text
from notes2cards.model.source import Span
from notes2cards.readers.obsidian.block_state import BlockState
from notes2cards.readers.obsidian.callout_types import classify, is_card_type, kind_in_title
from notes2cards.readers.obsidian.card_callouts import card_callout
from notes2cards.readers.obsidian.exported import ROLES, exported_callout
from notes2cards.readers.obsidian.lines import CARD_TAG, TAG, Line
from notes2cards.readers.obsidian.masking import BLOCK_ID, FORMULA, HIDDEN
from notes2cards.readers.obsidian.quote_extent import (
    OPENER,
    UNQUOTED_OPENER,
    match_opener,
    quoted_lines,
)

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_FOLD = re.compile(r"[+-]?:?[ \t]*")
_BOLD_LEAD = re.compile(r"\*\*([^*]+?)[.:]?\*\*(?: ?\(([^()]{3,})\))?[.:]?[ \t]*")
_LABEL = re.compile(r"%%\s*label:[ \t]*([^\s%]+)|<!--ID: ?(\d+)")
_TEMPLATE = re.compile(r"<%[-_*+]?\s*(?!\s*tp\.file\.cursor)\S|\{\{(?:title|date|time|VALUE)\b")
_BOOKKEEPING = frozenset({"sr"})


class _Legacy(msgspec.Struct):
    """Math Booster's first form: `[!math|{"type":"lemma","title":"Zorn"}]`."""

    type: str = "math"
    title: str = ""
    label: str | None = None


def quote(state: BlockState, first: int, limit: int) -> bool:
    passage, note = state.passage, state.passage.note
    start, end, _ = state.at(first)
    is_callout = state.src[start + 1 : min(end, start + 8)].lstrip().startswith("[!")
    lines = quoted_lines(state, first, limit, callout=is_callout)
    after = first + len(lines)
    span = passage.span(start, lines[-1][1])
    note.quotes += 1
    if opener := match_opener(passage, lines[0]):
        if opener.re is not OPENER:
            message = f"{opener[0]} should be [!{opener['type']}]"
            note.report_typo("unbalanced", message, passage.span(*opener.span()))
        trailer = _trailer(state, after, limit)
        node = _callout(passage, opener, lines, span, trailer)
    else:
        node = _plain_quote(passage, lines, span)
    note.quotes -= 1
    return state.add(node, after)


def report_unquoted_opener(state: BlockState, first: int, _: int) -> bool:
    """Report `[!type]` at the start of a line that lacks its `>`. The line stays a paragraph."""
    passage = state.passage
    opener = passage.match(UNQUOTED_OPENER, state.at(first))
    if opener and is_card_type(opener[1], passage.note.options.kinds):
        message = f"{opener[0]} starts a callout only after >"
        span = passage.span(*opener.span())
        passage.note.report_typo("unbalanced", message, span, loses_cards=True)
    return False


def _plain_quote(passage: "Passage", lines: list[Line], span: Span) -> Node | None:
    """One that opens with `**Theorem 2.**` is a statement, as people wrote before callouts."""
    lead = None if passage.note.is_export else passage.match(_BOLD_LEAD, lines[0])
    if lead and (named := kind_in_title(lead[1], strict=True)):
        body = passage.blocks([(lead.end(), lines[0][1], 0), *lines[1:]])
        return Statement(span, body, *named, passage.inlines(*lead.span(2 if lead[2] else 1)))
    children = passage.blocks(lines)
    return Quote(span, children) if children else None


def _trailer(state: BlockState, after: int, limit: int) -> Line | None:
    """The block id or comment on the next line, or after one blank line."""
    if after < limit and state.isEmpty(after):
        after += 1
    if after < limit and state.passage.starts(line := state.at(after), (BLOCK_ID, HIDDEN)):
        return line if state.passage.shows_nothing(line) else None
    return None


def _callout(
    passage: "Passage", opener: re.Match[str], lines: list[Line], span: Span, trailer: Line | None
) -> Node | None:
    type_name = passage.raw(*opener.span("type")).strip()
    fold = _FOLD.match(passage.text, opener.end(), lines[0][1])
    head = fold.end() if fold else opener.end(), lines[0][1], 0
    raw = passage.note.source.text[span.start : span.end]
    if passage.note.is_export and opener["meta"] in ROLES:
        return exported_callout(passage, type_name, opener["meta"], [head, *lines[1:]], span)
    if type_name.lower() in _BOOKKEEPING or _is_template(raw):
        return None
    legacy = _legacy(passage, opener)
    # A callout that a plugin has given an id is a card, whatever its type.
    is_card = trailer is not None and passage.raw(*trailer[:2]).startswith("<!--ID:")
    type_name = legacy.type if legacy else type_name
    node = boxed(passage, type_name, head, lines[1:], span, is_card=is_card)
    label = _label(passage, span, raw, trailer)
    if legacy and isinstance(node, Statement):
        title = _legacy_title(passage, opener, legacy.title, node.title)
        return msgspec.structs.replace(node, title=title, label=legacy.label or label)
    return msgspec.structs.replace(node, label=label) if label else node


def boxed(
    passage: "Passage",
    type_name: str,
    head: Line,
    body: list[Line],
    span: Span,
    *,
    is_card: bool = False,
) -> Statement | Flashcard:
    """A callout or an admonition of some type, with its title on the line `head`."""
    words = passage.text[head[0] : head[1]]
    if "#" in words and (tags := _trailing_tags(words)):
        is_card |= CARD_TAG.search(tags) is not None
        words = words.removesuffix(tags)
        head = head[0], head[0] + len(words), 0
    kind, name = classify(type_name, words, passage.note.options.kinds)
    if kind == FLASHCARD or (is_card and kind == "remark"):
        return card_callout(passage, head, body, span)
    # A displayed formula on the first line is no part of a title.
    display = words.find(FORMULA)
    while display >= 0 and passage.raw(head[0] + display, head[0] + display + 2) != "$$":
        display = words.find(FORMULA, display + 1)
    if display >= 0:
        head, body = (head[0], head[0] + display, 0), [(head[0] + display, head[1], 0), *body]
    title = passage.inlines(head[0], head[1])
    return Statement(span, passage.blocks(body), kind, name, title)


def _trailing_tags(title: str) -> str:
    start = len(title)
    for tag in reversed(list(TAG.finditer(title))):
        if title[tag.end() : start].strip():
            break
        start = tag.start()
    return title[start:]


def _is_template(raw: str) -> bool:
    return ("<%" in raw or "{{" in raw) and _TEMPLATE.search(raw) is not None


def _legacy(passage: "Passage", opener: re.Match[str]) -> _Legacy | None:
    if not (opener["meta"] or "").startswith("{"):
        return None
    try:
        return msgspec.json.decode(passage.raw(*opener.span("meta")), type=_Legacy)
    except (msgspec.DecodeError, RecursionError):
        return None


def _legacy_title(passage: "Passage", opener: re.Match[str], title: str, line: Nodes) -> Nodes:
    """The rest of the `line` adds a number, so it serves only where JSON has escaped the title."""
    start, end = opener.span("meta")
    offset = passage.raw(start, end).rfind(f'"{title}"') + 1
    if offset:
        return passage.inlines(start + offset, start + offset + len(title))
    return (line or (Text(passage.span(start, end), title),)) if title else ()


def _label(passage: "Passage", span: Span, raw: str, trailer: Line | None) -> str | None:
    """A block id after the callout, else a label in a comment, else a block id inside."""
    start, end = span.start - passage.base, span.end - passage.base
    if trailer is None and "^" not in raw and "%%" not in raw and "<!--" not in raw:
        return None
    claimed = passage.note.claimed_ids
    inside = [found for found in passage.block_ids(start, end) if found[0] not in claimed]
    following = passage.block_ids(trailer[0], trailer[1]) if trailer else []
    claimed.update(place for place, _ in inside + following)
    if following:
        return following[0][1]
    if comment := _LABEL.search(raw + (passage.raw(*trailer[:2]) if trailer else "")):
        return comment[1] or comment[2]
    return inside[-1][1] if inside else None

"""The block parser: its chain of rules, and the rules for plain blocks."""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from markdown_it import MarkdownIt
from markdown_it.ruler import Ruler
from markdown_it.rules_block import list_block
from markdown_it.token import Token

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.nodes import (
    CodeBlock,
    Divider,
    Heading,
    Item,
    ItemList,
    Node,
    Nodes,
    Paragraph,
)
from notes2cards.model.tree import parts
from notes2cards.readers.obsidian.block_state import BlockState
from notes2cards.readers.obsidian.callouts import quote, report_unquoted_opener
from notes2cards.readers.obsidian.card_callouts import join_answers
from notes2cards.readers.obsidian.fences import fence
from notes2cards.readers.obsidian.html import html_table
from notes2cards.readers.obsidian.lines import DIVIDER, HEADING, LIST_MARKER, ONLY_TAGS, Line
from notes2cards.readers.obsidian.long_blanks import long_blank
from notes2cards.readers.obsidian.masking import FENCE, FORMULA, HIDDEN
from notes2cards.readers.obsidian.plugins.found import is_bookkeeping
from notes2cards.readers.obsidian.proofs import gather_proofs
from notes2cards.readers.obsidian.quote_extent import UNQUOTED_OPENER
from notes2cards.readers.obsidian.references import DEFINITION, definition
from notes2cards.readers.obsidian.tables import starts_table, table

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

Rule = Callable[[BlockState, int, int], bool]

_NEW_BLOCK = re.compile(
    rf"[>{FENCE}]|{LIST_MARKER.pattern}\S|#{{1,6}}[ \t]|{DIVIDER.pattern}|<table\b"
    rf"|{DEFINITION.pattern}|{ONLY_TAGS.pattern}|{UNQUOTED_OPENER.pattern}"
)
_EMPTY_ITEM = re.compile(r"(?:[-*+]|\d{1,9}[.)])[ \t]*$")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})[ \t]*$")
_CLOSING_HASHES = re.compile(r"[ \t]#+$")
_SURELY_CODE = 20
"""Lines."""
_CHECKBOX = re.compile(r"\[[ xX/-]\][ \t]")


def parse_blocks(passage: "Passage", lines: list[Line]) -> Nodes:
    state = BlockState(_parser(), passage, lines)
    state.md.block.tokenize(state, 0, state.lineMax)
    nodes = _fold_lists(state) if state.tokens else tuple([node for _, node in state.nodes])
    if passage.note.has_proof_marks:
        nodes = gather_proofs(nodes)
    return join_answers(nodes) if len(nodes) > 1 else nodes


def heading(state: BlockState, first: int, _: int) -> bool:
    start, end, _ = line = state.at(first)
    marks = state.passage.match(HEADING, line)
    if marks is None:
        return False
    content = _CLOSING_HASHES.sub("", state.src[marks.end() : end].rstrip())
    children = state.passage.inlines(marks.end(), marks.end() + len(content))
    return state.add(Heading(state.passage.span(start, end), children, len(marks[1])), first + 1)


def divider(state: BlockState, first: int, _: int) -> bool:
    start, end, _ = line = state.at(first)
    if state.passage.match(DIVIDER, line) is None:
        return False
    return state.add(Divider(state.passage.span(start, end)), first + 1)


def item_list(state: BlockState, first: int, limit: int) -> bool:
    note = state.passage.note
    if not list_block(state, first, limit, True):
        return False
    if note.depth >= MAX_NESTING:
        note.report_too_deep(state.passage.span(*state.at(first)[:2]))
        return state.add(None, first + 1)
    # An item is a level of the tree, and so is its list.
    note.depth += 2
    list_block(state, first, limit, False)
    note.depth -= 2
    return True


def indented_code(state: BlockState, first: int, limit: int) -> bool:
    """Indented lines are code, unless they hold a formula or a list: those are only untidy."""
    passage = state.passage
    lines: list[str] = []
    for number in range(first, limit):
        start, end, indent = line = state.at(number)
        if start < end and (indent < 4 or passage.starts(line, FENCE)):
            break
        if state.src.find(FORMULA, start, end) >= 0 or passage.match(LIST_MARKER, line):
            if len(lines) < _SURELY_CODE:
                return False
            break
        lines.append(" " * (indent - 4) + passage.raw(start, end))
    if not lines:
        return False
    span = passage.span(state.at(first)[0], state.eMarks[first + len(lines) - 1])
    return state.add(CodeBlock(span, "\n".join(lines).rstrip()), first + len(lines))


def paragraph(state: BlockState, first: int, limit: int) -> bool:
    passage = state.passage
    start, end, _ = line = state.at(first)
    if passage.shows_nothing(line) or passage.match(ONLY_TAGS, line):
        return state.add(None, first + 1)
    if state.tShift[first] and (box := passage.match(_CHECKBOX, line)):
        start = box.end()
    after = first + 1
    if after < limit and passage.match(_UNDERLINE, state.at(after)) and _is_title(passage, line):
        level = 1 if passage.starts(state.at(after), "=") else 2
        span = passage.span(start, state.eMarks[after])
        return state.add(Heading(span, passage.inlines(start, end), level), after + 1)
    while after < limit and not _ends_paragraph(state, after, limit):
        after += 1
    if state.tShift[first] and not (after < limit and passage.match(LIST_MARKER, state.at(after))):
        after = next((n for n in range(first + 1, after) if _leaves_list(state, n)), after)
    end = state.eMarks[after - 1]
    if state.src.find("{{c", start, end) >= 0 and long_blank(state, first, after, limit):
        return True
    children = passage.inlines(start, end)
    return state.add(Paragraph(passage.span(start, end), children) if children else None, after)


def _is_title(passage: "Passage", line: Line) -> bool:
    """Inside a card, or after a sentence or a formula, `---` is meant as a divider."""
    words = passage.text[line[0] : line[1]].rstrip()
    return passage.note.depth == 1 and words[-1:].isalnum()


def _leaves_list(state: BlockState, number: int) -> bool:
    """A new sentence at the margin, under the last item, is about the whole list."""
    start, end, indent = state.at(number)
    return indent < 0 and state.src[start:end].lstrip("*_")[:1].isupper()


def _ends_paragraph(state: BlockState, number: int, limit: int) -> bool:
    start, end, indent = state.at(number)
    return (
        start >= end
        or (indent < 0 and _EMPTY_ITEM.match(state.src, start, end) is not None)
        or _NEW_BLOCK.match(state.src, start, end) is not None
        or (state.src[start] == HIDDEN and is_bookkeeping(state.passage, (start, end, indent)))
        or starts_table(state, number, limit)
    )


# Each rule with the characters that its block can start with; the rest are tried on any line.
_RULES: dict[str, tuple[Rule, ...]] = {
    ">": (quote,),
    FENCE: (fence,),
    "#": (heading,),
    "<": (html_table,),
    "[": (definition, report_unquoted_opener),
    "_": (divider,),
    **dict.fromkeys("-*", (divider, item_list)),
    **dict.fromkeys("+0123456789", (item_list,)),
}


def _any_block(state: Any, first: int, limit: int, _silent: bool) -> bool:
    start, _, indent = state.at(first)
    if indent >= 4 and state.passage.note.depth == 1 and indented_code(state, first, limit):
        return True
    for rule in _RULES.get(state.src[start], ()):
        if rule(state, first, limit):
            return True
    return table(state, first, limit) or paragraph(state, first, limit)


def _ends_list(state: Any, line: int, _limit: int, _silent: bool) -> bool:
    return state.passage.match(DIVIDER, state.at(line)) is not None


@cache
def _parser() -> MarkdownIt:
    md = MarkdownIt("zero", {"maxNesting": 4 * MAX_NESTING})
    md.block.ruler = Ruler()
    md.block.ruler.push("any_block", _any_block)
    md.block.ruler.push("ends_list", _ends_list, {"alt": ["list"]})
    return md


def _fold_lists(state: BlockState) -> Nodes:
    """Put the nodes into the lists and items whose tokens lie around them."""
    levels: list[list[Node]] = [[]]
    openers: list[Token] = []
    pending = state.nodes[::-1]
    for index, token in enumerate(state.tokens):
        while pending and pending[-1][0] == index:
            levels[-1].append(pending.pop()[1])
        if token.nesting > 0:
            openers.append(token)
            levels.append([])
        else:
            children = tuple(levels.pop())
            levels[-1] += _list_nodes(state, openers.pop(), children)
    return (*levels[0], *[node for _, node in reversed(pending)])


def _list_nodes(state: BlockState, opener: Token, children: Nodes) -> Nodes:
    """An item or a list, less the empty items that an editor leaves at the end."""
    span = state.passage.span(*state.at(opener.map[0] if opener.map else 0)[:2])
    if children:
        span = span.through(children[-1].span)
    if opener.type == "list_item_open":
        return (Item(span, children),)
    filled = max((index for index, item in enumerate(children, 1) if parts(item)), default=0)
    start = int(opener.attrs.get("start", 1)) if opener.type == "ordered_list_open" else None
    return (ItemList(span, children[:filled], start),) if filled else ()

"""Which lines belong to a quote or a callout, though some of them lack their `>`."""

import re
from typing import TYPE_CHECKING

from notes2cards.readers.obsidian.block_state import BlockState
from notes2cards.readers.obsidian.callout_types import is_card_type
from notes2cards.readers.obsidian.lines import DIVIDER, LIST_MARKER, ONLY_TAGS, Line, unquoted
from notes2cards.readers.obsidian.masking import BLOCK_ID, FENCE, FILL
from notes2cards.readers.obsidian.references import DEFINITION

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

OPENER = re.compile(r"\[!(?P<type>[^\]|\n]*+)(?:\|(?P<meta>(?:\{.*\}(?=\])|[^\]\n]*+)))?\](?!\()")
UNQUOTED_OPENER = re.compile(r"\[!(\w+)(?:\|[^\]\n]*+)?\](?!\()")

_MALFORMED_OPENER = re.compile(
    r"(?:\[{1,2} ?!|!\[?)(?P<type>\w{3,}+)(?:\|(?P<meta>[^\]\s]*+))?(?:\](?![(\[])|(?!\S))"
)
_NEVER_CONTINUES = re.compile(
    rf"#{{1,6}}[ \t]|{DIVIDER.pattern}|{FENCE}|{DEFINITION.pattern}"
    rf"|<?https?://\S+[ \t]*$|{ONLY_TAGS.pattern}|[\w-]+::|{UNQUOTED_OPENER.pattern}"
)
_PROOF = re.compile(r"`\\begin\{proof\}|[*_]*(?:Proof|Beweis|Preuve|D[ée]monstration)[*_]*[.:]")


def match_opener(passage: "Passage", line: Line) -> re.Match[str] | None:
    """Match `[!type]`, or a malformed form of it whose type gives cards."""
    if opener := passage.match(OPENER, line):
        return opener
    opener = passage.match(_MALFORMED_OPENER, line)
    return opener if opener and is_card_type(opener["type"], passage.note.options.kinds) else None


def quoted_lines(state: BlockState, first: int, limit: int, *, callout: bool) -> list[Line]:
    """The lines of the quote that starts at `first`, without their markers."""
    text = state.src
    lines = [unquoted(text, state.at(first))]
    lazy = 0
    for number in range(first + 1, limit):
        start, end, indent = line = state.at(number)
        if start == end:
            break
        if text[start] == ">" and (indent >= 0 or (callout and state.tShift[first])):
            line = unquoted(text, line)
            if text.startswith(("[", "!"), line[0]) and match_opener(state.passage, line):
                if lazy and _leads_in(state, lines, lazy):
                    lines.pop()
                break
            lazy = 0
        elif _continues(state, line, lines[-1], callout=callout):
            line = start, end, max(0, indent)
            lazy += 1
        else:
            break
        lines.append(line)
    return lines


def _continues(state: BlockState, line: Line, previous: Line, *, callout: bool) -> bool:
    passage = state.passage
    if passage.shows_nothing(line) or passage.match(_NEVER_CONTINUES, line):
        return False
    if passage.starts(line, ">") or _PROOF.match(passage.raw(line[0], line[1])):
        return False
    if state.src[previous[0] : previous[1]].rstrip(" \t" + FILL).endswith(BLOCK_ID):
        return False
    if callout and line[2] >= 0 and not passage.note.quotes:
        return True
    # Elsewhere, as in CommonMark, only a paragraph runs on.
    return previous[0] < previous[1] and not passage.match(LIST_MARKER, line)


def _leads_in(state: BlockState, lines: list[Line], lazy: int) -> bool:
    """Whether the last line, which has no `>`, introduces the callout after it."""
    words = state.src[lines[-1][0] : lines[-1][1]].rstrip(" \t*_")
    if words.endswith(":"):
        return True
    has_body = any(start < end for start, end, _ in lines[1:-1])
    return lazy == 1 and has_body and words.lstrip("*_")[:1].isupper()

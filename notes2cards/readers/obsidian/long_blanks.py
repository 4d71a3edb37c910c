"""An Anki blank, `{{c1::…}}`, that runs over several blocks."""

import re

from notes2cards.model.nodes import Blank, Nodes
from notes2cards.readers.obsidian.block_state import BlockState

_OPENER = re.compile(r"\{\{c(\d{1,6})::")
_MOST_LINES = 100


def long_blank(state: BlockState, first: int, after: int, limit: int) -> bool:
    """Whether the paragraph on the lines `first` up to `after` opened one, which is then read."""
    passage, text = state.passage, state.src
    start, end = state.at(first)[0], state.eMarks[after - 1]
    opener = _OPENER.match(text, max(start, text.rfind("{{c", start, end)), end)
    if opener is None or text.find("}}", opener.end(), end) >= 0:
        return False
    reach = state.eMarks[min(limit, after + _MOST_LINES) - 1]
    closer = text.find("}}", end, reach)
    if closer < 0 or _OPENER.search(text, end, closer):
        return False
    last = next(line for line in range(after, limit) if state.eMarks[line] > closer)

    def blocks(begin: int, stop: int) -> Nodes:
        lines = map(state.at, range(first, last + 1))
        return passage.blocks(
            [
                (max(a, begin), min(b, stop), max(0, i))
                for a, b, i in lines
                if b >= begin and a <= stop
            ]
        )

    hidden = blocks(opener.end(), closer)
    blank = Blank(passage.span(opener.start(), closer + 2), hidden, int(opener[1]))
    before, behind = blocks(start, opener.start()), blocks(closer + 2, state.eMarks[last])
    for node in (*before, blank, *behind) if hidden else before + behind:
        state.add(node, last + 1)
    return state.add(None, last + 1)

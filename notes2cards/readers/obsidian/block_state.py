"""markdown-it's block state, over lines that a container has picked out."""

from typing import TYPE_CHECKING

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from notes2cards.model.nodes import Node
from notes2cards.readers.obsidian.lines import Line

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage


class BlockState(StateBlock):
    """Our rules add finished nodes; markdown-it's own push tokens, which are folded later."""

    ddIndent = listIndent = -1  # noqa: N815
    blkIndent = line = level = 0  # noqa: N815
    tight = False
    parentType = "root"  # noqa: N815

    def __init__(self, md: MarkdownIt, passage: "Passage", lines: list[Line]) -> None:
        # The inherited constructor would split the whole passage into lines once more.
        last = lines[-1][1]
        starts, ends, indents = zip(*lines, (last, last, 0), strict=True)
        self.md = md
        self.passage = passage
        self.src = passage.text
        self.bMarks, self.eMarks, self.sCount = list(starts), list(ends), list(indents)
        self.tShift = [0] * len(starts)
        self.bsCount = [0] * len(starts)
        self.lineMax = len(lines)
        self.tokens: list[Token] = []
        self.nodes: list[tuple[int, Node]] = []
        """Each with the number of tokens that come before it."""

    def is_code_block(self, line: int) -> bool:
        """Obsidian takes a list at any indentation, so only our own rule may find code."""
        return False

    def at(self, line: int) -> Line:
        indent = self.sCount[line] - self.blkIndent
        return self.bMarks[line] + self.tShift[line], self.eMarks[line], indent

    def add(self, node: Node | None, next_line: int) -> bool:
        if node is not None:
            self.nodes.append((len(self.tokens), node))
        self.line = next_line
        return True

r"""Math Booster's proofs, which lie between the code spans `\begin{proof}` and `\end{proof}`."""

from collections.abc import Iterator

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.nodes import Code, Heading, Link, Node, Nodes, Paragraph, Statement, Text
from notes2cards.readers.obsidian.leaves import tidied

_BEGIN = "\\begin{proof}"
_END = "\\end{proof}"


def gather_proofs(nodes: Nodes) -> Nodes:
    levels: list[list[Node]] = [[]]
    for node in _split_at_marks(nodes):
        if isinstance(node, Heading):
            while len(levels) > 1:
                _close(levels, None)
        if not isinstance(node, Code):
            levels[-1].append(node)
        elif node.text.startswith(_BEGIN) and len(levels) < MAX_NESTING // 10:
            levels.append([node])
        elif node.text == _END and len(levels) > 1:
            _close(levels, node)
    while len(levels) > 1:
        _close(levels, None)
    return tuple(levels[0])


def _close(levels: list[list[Node]], end: Node | None) -> None:
    """A proof that is never ended stops at the next statement."""
    begin, *body = levels.pop()
    stops = (i for i, node in enumerate(body) if end is None and isinstance(node, Statement))
    length = next(stops, len(body))
    last = end or (body[length - 1] if length else begin)
    if length:
        span = begin.span.through(last.span)
        levels[-1].append(Statement(span, tuple(body[:length]), "proof", "Proof"))
    levels[-1] += body[length:]


def _split_at_marks(nodes: Nodes) -> Iterator[Node]:
    """The same blocks, with each mark lifted out of its paragraph."""
    for node in nodes:
        if not isinstance(node, Paragraph) or not any(map(_is_mark, node.children)):
            yield node
            continue
        run: list[Node] = []
        for child in node.children:
            if _is_mark(child):
                yield from _paragraph(run)
                yield child
                run = []
            else:
                run.append(child)
        yield from _paragraph(run)


def _is_mark(node: Node) -> bool:
    return isinstance(node, Code) and node.text.startswith((_BEGIN, _END))


def _paragraph(run: list[Node]) -> Iterator[Node]:
    match run:
        case [Text(text="@"), Link(), *rest]:  # The theorem that is proved.
            run = rest
    if children := tidied(run):
        yield Paragraph(children[0].span.through(children[-1].span), children)

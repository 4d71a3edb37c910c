"""Inlines as Markdown, with a tag wherever Markdown's own marks would be misread."""

import posixpath
import re
from html import escape
from urllib.parse import quote

from notes2cards.media.store import MediaStore
from notes2cards.model import nodes as n
from notes2cards.model.tree import is_inline, parts
from notes2cards.writers.markdown.escaping import NOTHING, escaped, guarded
from notes2cards.writers.markdown.formulas import formula

_MARKS = {"emphasis": "*", "strong": "**", "strike": "~~"}
_TAGS = {
    "emphasis": "em",
    "strong": "strong",
    "strike": "s",
    "underline": "u",
    "highlight": "mark",
    "small_caps": 'span class="small-caps"',
    "subscript": "sub",
    "superscript": "sup",
}
_WEB = re.compile(r"(?i)https?://|mailto:")
_WORD_EDGES = re.compile(r"(?:[^\W_]|\$).*(?<=[^\W_]|[$%.,;:)?])", re.DOTALL)
_NOT_PLAIN_CODE = re.compile(r"[`|\n]|<br>|^[\s$=]|\s$|^$|^\\(?:begin|end)\{proof")
_BREAKS = re.compile(r"(?: ?<br>)+ ?")
_URL_CHARACTERS = "/:?=&#%+,;@"


def code(text: str) -> str:
    return f"<code>{escaped(text)}</code>" if _NOT_PLAIN_CODE.search(text) else f"`{text}`"


class InlineWriter:
    def __init__(self, media: MediaStore) -> None:
        self._media = media
        self._in_cell = False
        self._in_brackets = False

    def paragraph(self, nodes: n.Nodes) -> str:
        """Displayed formulas stand on lines of their own."""
        lines, run = [], list[n.Node]()
        for node in nodes:
            if isinstance(node, n.Math) and node.display:
                lines += [guarded(self.line(tuple(run))), formula(node, own_lines=True)]
                run = []
            else:
                run.append(node)
        return "\n".join(filter(None, [*lines, guarded(self.line(tuple(run)))]))

    def cell(self, nodes: n.Nodes) -> str:
        self._in_cell = True
        text = self.line(nodes)
        self._in_cell = False
        return text

    def line(self, nodes: n.Nodes) -> str:
        return (
            _BREAKS.sub("<br>", self._all(nodes))
            .removeprefix("<br>")
            .removesuffix("<br>")
            .strip(" ")
        )

    def _all(self, nodes: n.Nodes) -> str:
        texts: list[str] = []
        nodes = _joined(nodes)
        for index, node in enumerate(nodes):
            last = texts[-1][-1] if texts else " "
            if isinstance(node, n.Styled | n.Blank) and is_inline(node):
                following = nodes[index + 1] if index + 1 < len(nodes) else None
                text = self._marked(node, apart=last in " (" and _starts_apart(following))
            else:
                text = self._plain(node)
            # Obsidian takes `$x$2` for a price, and `$x$$y$` for the start of a display.
            if last == "$" and (text[:1].isdigit() or text[:1] == "$"):
                text = NOTHING + text
            if text:
                texts.append(text)
        return "".join(texts)

    def _plain(self, node: n.Node) -> str:
        match node:
            case n.Text():
                text = escaped(node.text)
                return text.replace("]", "&#93;") if self._in_brackets else text
            case n.Math():
                return formula(node, in_cell=self._in_cell)
            case n.Code() | n.CodeBlock():
                return code(node.text)
            case n.LineBreak():
                return "<br> "
            case n.Link():
                return self._link(node)
            case n.Image() | n.Diagram():
                return self._picture(node)
            case n.Footnote():
                return f"^[{self._bracketed(node.children)}]"
            case n.Blank():
                return f' <mark class="cloze">{self._all(node.children)}</mark> '
        return f" {self._all(parts(node))} "

    def _marked(self, node: n.Styled | n.Blank, *, apart: bool) -> str:
        inner = self._all(node.children)
        if isinstance(node, n.Blank):
            title = node.hint and f' title="{_attribute(node.hint)}"'
            mark, tag = "" if title else "==", f'mark class="cloze"{title}'
        else:
            mark, tag = _MARKS.get(node.style, ""), _TAGS[node.style]
        if mark and apart and mark not in inner and _WORD_EDGES.fullmatch(inner):
            return mark + inner + mark
        return f"<{tag}>{inner}</{tag.split()[0]}>"

    def _link(self, node: n.Link) -> str:
        if self._in_brackets or not (node.url and _WEB.match(node.url)):
            return self._all(node.children)
        return f"[{self._bracketed(node.children)}]({quote(node.url, _URL_CHARACTERS)})"

    def _bracketed(self, nodes: n.Nodes) -> str:
        outer, self._in_brackets = self._in_brackets, True
        text = self._all(nodes)
        self._in_brackets = outer
        return text

    def _picture(self, node: n.Image | n.Diagram) -> str:
        file = self._media.picture(node)
        if isinstance(node, n.Diagram):
            missing = '<span class="diagram">Diagram: see the notes</span>'
            return f"![Diagram]({file.name})" if file else missing
        if file:
            url = file.name
        elif _WEB.match(node.name):
            url = quote(node.name, _URL_CHARACTERS)
        else:  # The folders might tell a stranger about the author's machine.
            url = quote(posixpath.basename(node.name.replace("\\", "/")))
        label = " ".join(re.sub(r"[^\w .,'()-]|_", " ", node.alt).split())
        if pixels := node.pixels:
            label += f"\\|{pixels}" if self._in_cell else f"|{pixels}"
        return f"![{label}]({url})"


def _joined(nodes: n.Nodes) -> n.Nodes:
    """Text is escaped whole, since markup can arise where two pieces meet."""
    joined: list[n.Node] = []
    for node in nodes:
        is_mention = isinstance(node, n.Link) and not node.url
        for part in _joined(parts(node)) if is_mention else (node,):
            if isinstance(part, n.Text) and joined and isinstance(last := joined[-1], n.Text):
                joined[-1] = n.Text(last.span, last.text + part.text)
            else:
                joined.append(part)
    return tuple(joined)


def _starts_apart(node: n.Node | None) -> bool:
    if isinstance(node, n.Text):
        return node.text[:1] in tuple(" \n.,;:)?")
    return node is None or isinstance(node, n.LineBreak)


def _attribute(text: str) -> str:
    return re.sub(r"[^\w &;#.,-]", lambda mark: f"&#{ord(mark[0])};", escape(text))

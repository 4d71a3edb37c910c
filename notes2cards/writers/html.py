"""The tree as HTML. Whatever the author typed stays text."""

import posixpath
import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from notes2cards.media.store import MediaStore
from notes2cards.model import nodes as n
from notes2cards.model.entry import MediaFile
from notes2cards.model.findings import Diagnostic
from notes2cards.model.tree import is_inline
from notes2cards.tex.imbalance import find_unmatched_fence
from notes2cards.tex.mathjax import Piece, for_mathjax
from notes2cards.writers.escaping import attribute, code, prose

_STYLES = {
    "emphasis": ("<em>", "</em>"),
    "strong": ("<strong>", "</strong>"),
    "underline": ("<u>", "</u>"),
    "strike": ("<s>", "</s>"),
    "highlight": ("<mark>", "</mark>"),
    "small_caps": ('<span class="small-caps">', "</span>"),
    "subscript": ("<sub>", "</sub>"),
    "superscript": ("<sup>", "</sup>"),
}
_WEB_ADDRESS = re.compile(r"(?i)https?://|mailto:")
_BREAK_AFTER_BLOCK = re.compile(r'(\\\]|class="placeholder">[^<]*</span>|alt="Diagram">) *<br>')
_DIAGRAM_GAP = "\n" + r"\renewcommand\cloze[2][]{\mbox{[...]}}"


class HtmlWriter:
    """Renders the parts of one card, and collects their pictures and footnotes."""

    def __init__(self, media: MediaStore) -> None:
        self._media = media
        self._hide = False
        self._footnotes: list[str] = []
        self.files: dict[str, MediaFile] = {}
        self.met_secret = False
        """Whether a blank or a footnote was met, so that the front differs from the back."""

    def shown(self, nodes: n.Nodes) -> str:
        self._hide = False
        return self._all(nodes)

    def hidden(self, nodes: n.Nodes) -> str:
        """With a gap for each blank, and without footnotes, which might give it away."""
        self._hide = True
        return self._all(nodes)

    def footnotes(self) -> str:
        items = "".join(f"<li>{note}</li>" for note in self._footnotes)
        return items and f'<ol class="footnotes">{items}</ol>'

    def _all(self, nodes: n.Nodes) -> str:
        return "".join([_RENDERERS[type(node)](self, node) for node in nodes])

    def _text(self, node: n.Text) -> str:
        return prose(node.text)

    def _math(self, node: n.Math) -> str:
        tex = node.tex.text
        self.met_secret |= r"\cloze" in tex
        pieces, problems = for_mathjax(tex, display=node.display, hide=self._hide)
        for problem in problems:
            message = f"This formula has {problem}. The card shows it as well as it can"
            fence = find_unmatched_fence(tex) if r"\left" in problem else None
            span = node.tex.span(*fence) if fence else node.span
            self._media.report(Diagnostic("broken-formula", message, span))
        return "".join(map(render_piece, pieces))

    def _code(self, node: n.Code) -> str:
        return f"<code>{code(node.text)}</code>"

    def _code_block(self, node: n.CodeBlock) -> str:
        return f"<pre><code>{code(node.text.rstrip())}</code></pre>"

    def _styled(self, node: n.Styled) -> str:
        opener, closer = _STYLES[node.style]
        return opener + self._all(node.children) + closer

    def _link(self, node: n.Link) -> str:
        if node.url and _WEB_ADDRESS.match(node.url):
            return f'<a href="{attribute(node.url)}">{self._all(node.children)}</a>'
        return f'<span class="mention">{self._all(node.children)}</span>'

    def _image(self, node: n.Image) -> str:
        file = self._media.picture(node)
        if file is None:
            return _missing_image(node)
        style = f' style="width:{node.pixels}px"' if node.pixels else ""
        return self._img(file, f'class="picture" alt="{attribute(node.alt)}"{style}')

    def _diagram(self, node: n.Diagram) -> str:
        if r"\cloze" in node.code:
            self.met_secret = True
            node = replace(node, preamble=node.preamble + _DIAGRAM_GAP) if self._hide else node
        file = self._media.picture(node)
        if file is None:
            return '<span class="placeholder">Diagram: see the notes</span>'
        return self._img(file, 'class="diagram" alt="Diagram"')

    def _img(self, file: MediaFile, attributes: str) -> str:
        self.files[file.name] = file
        return f'<img src="{file.name}" {attributes}>'

    def _footnote(self, node: n.Footnote) -> str:
        self.met_secret = True
        if self._hide:
            return ""
        note = self._all(node.children)
        self._footnotes.append(note)
        return f'<sup class="footnote">{len(self._footnotes)}</sup>'

    def _blank(self, node: n.Blank) -> str:
        self.met_secret = True
        tag = "span" if is_inline(node) else "div"
        if self._hide:
            return f'<{tag} class="cloze gap">&#91;{prose(node.hint) or "..."}]</{tag}>'
        return f'<{tag} class="cloze">{self._all(node.children)}</{tag}>'

    def _paragraph(self, node: n.Paragraph) -> str:
        html = self._all(node.children)
        if "<br>" in html:
            html = _BREAK_AFTER_BLOCK.sub(r"\1", html)
        is_figure = len(node.children) == 1 and type(node.children[0]) is n.Image
        return f'<p class="centered">{html}</p>' if is_figure else f"<p>{html}</p>"

    def _item(self, node: n.Item) -> str:
        body = self._all(node.children)
        if not node.marker:
            return f"<li>{body}</li>"
        marker = f'<span class="marker">{self._all(node.marker)}</span>'
        return f'<li class="marked">{marker}<div>{body}</div></li>'

    def _list(self, node: n.ItemList) -> str:
        if node.start is None:
            return f"<ul>{self._all(node.children)}</ul>"
        start = f' start="{node.start}"' if node.start != 1 else ""
        return f"<ol{start}>{self._all(node.children)}</ol>"

    def _cell(self, node: n.Cell) -> str:
        tag = "th" if node.header else "td"
        align = f' class="{node.align}"' if node.align else ""
        span = f' colspan="{node.columns}"' if node.columns > 1 else ""
        return f"<{tag}{align}{span}>{self._all(node.children)}</{tag}>"

    def _statement(self, node: n.Statement) -> str:
        title = node.title and f" ({self._all(node.title)})"
        name = f'<div class="box-name">{prose(node.name)}{title or ""}</div>'
        return f'<div class="box">{name}{self._all(node.children)}</div>'

    def _flashcard(self, node: n.Flashcard) -> str:
        title = node.title and f'<div class="box-name">{self._all(node.title)}</div>'
        return f'<div class="box">{title or ""}{self._all(node.children + node.answer)}</div>'


def _between(opener: str, closer: str) -> Callable[[HtmlWriter, n.Parent], str]:
    return lambda writer, node: opener + writer._all(node.children) + closer


_RENDERERS: dict[type[n.Node], Callable[[HtmlWriter, Any], str]] = {
    n.Text: HtmlWriter._text,
    n.Math: HtmlWriter._math,
    n.Code: HtmlWriter._code,
    n.LineBreak: lambda *_: "<br>",
    n.Styled: HtmlWriter._styled,
    n.Link: HtmlWriter._link,
    n.Image: HtmlWriter._image,
    n.Diagram: HtmlWriter._diagram,
    n.Footnote: HtmlWriter._footnote,
    n.Blank: HtmlWriter._blank,
    n.Paragraph: HtmlWriter._paragraph,
    n.Heading: _between('<p class="heading">', "</p>"),
    n.Item: HtmlWriter._item,
    n.ItemList: HtmlWriter._list,
    n.Cell: HtmlWriter._cell,
    n.Row: _between("<tr>", "</tr>"),
    n.Table: _between('<div class="table"><table>', "</table></div>"),
    n.CodeBlock: HtmlWriter._code_block,
    n.Quote: _between("<blockquote>", "</blockquote>"),
    n.Centered: _between('<div class="centered">', "</div>"),
    n.Divider: lambda *_: "<hr>",
    n.Embed: _between('<div class="embed">', "</div>"),
    n.Statement: HtmlWriter._statement,
    n.Flashcard: HtmlWriter._flashcard,
}


def render_piece(piece: Piece) -> str:
    kind, text = piece
    if kind == "words":
        return prose(text)
    if kind == "source":
        return f"<code>{code(text)}</code>"
    if not text or text.isspace():
        return ""
    return rf"\({code(text)}\)" if kind == "inline" else rf"\[{code(text)}\]"


def _missing_image(node: n.Image) -> str:
    if _WEB_ADDRESS.match(node.name):
        link = f'<a href="{attribute(node.name)}">{prose(node.alt) or "Picture on the web"}</a>'
        return f'<span class="placeholder">{link}</span>'
    # The folders might tell a stranger about the author's machine.
    name = posixpath.basename(node.name.replace("\\", "/"))[-80:]
    return f'<span class="placeholder">Missing picture: {prose(name)}</span>'

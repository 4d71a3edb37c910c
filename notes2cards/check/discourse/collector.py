"""Splitting a document into scopes."""

import math
import re
from bisect import bisect_left
from itertools import accumulate, count, islice
from pathlib import PurePath

from notes2cards.check.discourse.lexicon import FORMULA, Lexicon, detect_language, load_lexicon
from notes2cards.check.discourse.plain_text import RELATION, convert_to_tex, find_calculations
from notes2cards.check.discourse.prose import Prose
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import Formula
from notes2cards.model import nodes
from notes2cards.model.document import Document
from notes2cards.model.mapped import COPIED, MappedText
from notes2cards.model.tree import parts, walk

MAX_SCOPE_FORMULA_COUNT = 500
"""A longer scope is split, which bounds every search within one."""
_LANGUAGE_SAMPLE_NODE_COUNT = 300
_FULL_STOP = re.compile(r"\.\s*(?:\\\\\s*)?(?:\\end\{\w+\*?\}\s*)*$")
_DIGIT = re.compile(r"\d")
_DECIMAL_COMMA = re.compile(r"\d\{,\}\d\d?\b|(?<![\d,(\[{])0,\d\d")
_DECIMAL_POINT_LANGUAGES = frozenset({"en", "zh", "ja", "ko"})
_LINE_BREAK = "\v"
_BARRIER = "\N{EM SPACE}"
"""White space that no plain-text calculation extends across."""
_STYLE_MARKERS = {"superscript": ("^(", ")"), "subscript": ("_", "_"), "strike": (_BARRIER, "")}
_OPAQUE_NODES = (nodes.Code, nodes.Embed, nodes.CodeBlock, nodes.Diagram, nodes.Image)
_CONTINUATION_KINDS = ("proof", "solution")

Inlines = list[nodes.Text | nodes.Math]


def collect_scopes(document: Document) -> list[Scope]:
    """Return the scopes that have a formula or a digit."""
    texts = (node.text for node in walk(document.children) if type(node) is nodes.Text)
    language = detect_language(" ".join(islice(texts, _LANGUAGE_SAMPLE_NODE_COUNT)))
    if language == "en" and document.language:
        language = document.language
    collector = _Collector(PurePath(document.path).stem, load_lexicon(language))
    for block in document.children:
        collector.add_block(block)
    collector.finish_scope()
    scopes = [each for each in collector.scopes if each.formulas or _DIGIT.search(each.prose.text)]
    if language not in _DECIMAL_POINT_LANGUAGES or any(
        _DECIMAL_COMMA.search(s.tex) for s in scopes
    ):
        for scope in scopes:
            scope.uses_decimal_comma = True
    return scopes


class _Collector:
    def __init__(self, file_name: str, lexicon: Lexicon) -> None:
        self.scopes: list[Scope] = []
        self._lexicon = lexicon
        self._heading = ""
        self._headings_by_level = {-math.inf: re.sub("[_-]", " ", file_name)}
        self._texts: list[str] = []
        self._length = 0
        self._inlines: Inlines = []
        self._item_path: tuple[int, ...] = ()
        self._item_ids = count()

    def add_block(self, block: nodes.Node) -> None:
        kind = "flashcard" if isinstance(block, nodes.Flashcard) else ""
        kind = block.kind if isinstance(block, nodes.Statement) else kind
        if isinstance(block, nodes.Heading):
            texts = [node.text for node in walk(block.children) if isinstance(node, nodes.Text)]
            self._heading = " ".join(texts)
            outer = {n: text for n, text in self._headings_by_level.items() if n < block.level}
            self._headings_by_level = {**outer, block.level: self._heading}
            self._start_scope(kind)
        elif not self.scopes or (
            kind not in _CONTINUATION_KINDS and (kind or self.scopes[-1].kind)
        ):
            self._start_scope(kind)
        self._add_node(block)
        self._flush_inlines()

    def finish_scope(self) -> None:
        if self.scopes:
            self.scopes[-1].prose.text = "".join(self._texts)

    def _start_scope(self, kind: str) -> None:
        self.finish_scope()
        self._texts, self._length = [], 0
        prose = Prose(self._lexicon, self._heading, "\n".join(self._headings_by_level.values()))
        self.scopes.append(Scope(kind, self.scopes[-1] if self.scopes else None, prose))

    def _add_node(self, node: nodes.Node) -> None:
        if type(node) is nodes.Text or type(node) is nodes.Math:
            self._inlines.append(node)
        elif isinstance(node, nodes.LineBreak):
            self._inlines.append(nodes.Text(node.span, _LINE_BREAK))
        elif isinstance(node, nodes.Styled):
            opener, closer = _get_style_markers(node, self._inlines)
            self._inlines.append(nodes.Text(node.span, opener))
            for child in node.children if node.style != "strike" else ():
                self._add_node(child)
            self._inlines.append(nodes.Text(node.span, closer))
        elif isinstance(node, _OPAQUE_NODES):
            self._inlines.append(nodes.Text(node.span, _BARRIER))
        elif isinstance(node, nodes.Link | nodes.Blank):
            for child in node.children:
                self._add_node(child)
        else:
            self._add_container(node)

    def _add_container(self, node: nodes.Node) -> None:
        outer_path = self._item_path
        if isinstance(node, nodes.Item | nodes.Cell):
            self._item_path += (next(self._item_ids),)
        for child in parts(node):
            self._add_node(child)
        self._flush_inlines()
        self._write("\n")
        self._item_path = outer_path

    def _flush_inlines(self) -> None:
        inlines, self._inlines = self._inlines, []
        if any(type(node) is nodes.Text and RELATION.search(node.text) for node in inlines):
            inlines = _convert_calculations(inlines)
        for node in inlines:
            if isinstance(node, nodes.Math):
                self._add_formula(node)
            elif node.text:
                self.scopes[-1].prose.origins.append((self._length, len(node.text), node.span))
                self._write(_normalize_text(node).replace(_LINE_BREAK, " "))

    def _add_formula(self, node: nodes.Math) -> None:
        if len(self.scopes[-1].formulas) == MAX_SCOPE_FORMULA_COUNT:
            self._start_scope(self.scopes[-1].kind)
        if node.display and self._texts and self._texts[-1] == "\n":
            self._texts[-1] = " "  # a sentence continues into a display in the next paragraph
        prose = self.scopes[-1].prose
        prose.origins.append((self._length, 1, node.span))
        prose.formulas.append(Formula(node.tex, node.display, self._length, self._item_path))
        tail = node.tex.text[-30:]
        self._write(FORMULA + "." if "." in tail and _FULL_STOP.search(tail) else FORMULA)

    def _write(self, text: str) -> None:
        self._texts.append(text)
        self._length += len(text)


def _normalize_text(node: nodes.Text) -> str:
    return node.text.replace("\n", " ").replace(FORMULA, " ")


def _get_style_markers(node: nodes.Styled, preceding: Inlines) -> tuple[str, str]:
    """Markdown parses the middle of `2*3*4` as emphasis, so its asterisks are restored."""
    last = preceding[-1] if preceding else None
    is_product = isinstance(last, nodes.Text) and last.text[-1:] in tuple("0123456789)!")
    if node.style == "emphasis" and is_product:
        return "*", "*"
    return _STYLE_MARKERS.get(node.style, ("", ""))


def _map_inline(node: nodes.Text | nodes.Math) -> MappedText:
    if isinstance(node, nodes.Math):
        return MappedText.standing_for(_BARRIER if node.display else FORMULA, node.span)
    if len(node.text) != node.span.end - node.span.start:
        return MappedText.standing_for(_normalize_text(node), node.span)
    return MappedText(_normalize_text(node), node.span.path, ((0, node.span.start, COPIED),))


def _convert_calculations(inlines: Inlines) -> Inlines:
    """Return `inlines` with each plain-text calculation replaced by a formula."""
    pieces = [_map_inline(node) for node in inlines]
    starts = accumulate((len(piece.text) for piece in pieces), initial=0)
    formulas = {at: n for at, n in zip(starts, inlines, strict=False) if isinstance(n, nodes.Math)}
    text, offsets = MappedText.join(pieces), list(formulas)
    ranges = [*find_calculations(text.text), *[(offset, offset + 1) for offset in offsets]]
    result: Inlines = []
    consumed = 0
    for start, end in sorted(ranges, key=lambda each: (each[0], -each[1])):
        if start < consumed:
            continue
        result.append(nodes.Text(text.span(consumed, start), text.text[consumed:start]))
        if end == start + 1:
            result.append(formulas[start])
        else:
            inside = offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]
            tex = convert_to_tex(text.slice(start, end), [formulas[at].tex for at in inside])
            result.append(nodes.Math(tex.span(), tex))
        consumed = end
    return [*result, nodes.Text(text.span(consumed), text.text[consumed:])]

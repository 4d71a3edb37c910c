"""Hiding from the Markdown rules whatever is not Markdown.

Obsidian lets a formula, a comment or a fence run over blank lines, table bars and missing `>`.
So each is first overwritten by an *atom* of the same length: one character that names its kind,
then filler. The rules see a word on one line, and every offset is still that of the source.
"""

import re

from notes2cards.model.findings import Diagnostic
from notes2cards.model.source import Source
from notes2cards.model.typos import Typo
from notes2cards.readers.obsidian.comment_bounds import CommentScanner
from notes2cards.readers.obsidian.dollars import (
    DISPLAY_ENVIRONMENT,
    bracketed_end,
    display_end,
    environment_end,
    inline_end,
)
from notes2cards.readers.obsidian.fence_bounds import FenceScanner
from notes2cards.readers.obsidian.hidden_elements import START_TAG, ElementScanner, is_hidden
from notes2cards.readers.obsidian.lines import (
    CALLOUT_LINE,
    LINE_END,
    find_boundary,
    get_line_prefix,
    starts_line,
)
from notes2cards.readers.obsidian.unpaired_dollars import Range, locate_dollar_typos

FORMULA = "\x01"
CODE = "\x02"
FENCE = "\x03"
WIKILINK = "\x04"
HIDDEN = "\x05"
BLOCK_ID = "\x06"
FILL = "\x07"
UNSEEN = " \t" + HIDDEN + BLOCK_ID + FILL
"""A line made of these alone shows nothing."""

_FORMULA_ATOM = re.compile(f"{FORMULA}{FILL}*")
_RESERVED = re.compile(r"[\x00-\x08]")
_OPENER = re.compile(
    r"\$|\\[\\$`%(\[<^]|``*|~~~+|%%|<!--|<%|\[\[|\^[A-Za-z0-9-]+(?=[ \t]*$)"
    r"|://(?:[^\s<>)\]`\\%]|%(?!%))*+|<(?=[A-Za-z])"
    rf"|{DISPLAY_ENVIRONMENT}",
    re.MULTILINE,
)
_WIKILINK = re.compile(r"\[\[(?:[^\[\]\x00-\x08\n]++|\[(?!\[)[^\[\]\x00-\x08\n]*+\])++\]\]")
_FENCE_INFO = re.compile(r"[^`\n]*+$", re.MULTILINE)
_CODE_END = re.compile(r"`+|\n")
_DATAVIEW = re.compile(r"`\$?= ?[A-Za-z\[(]")
_COMMENT_CLOSERS = {"%%": "%%", "<!--": "-->", "<%": "%>"}
_OPAQUE_ELEMENT = re.compile(
    r"(?i)<(?:script|style|iframe|svg|object|video|audio|template)(?=[\s>])"
)
_PARAGRAPH_END = re.compile(rf"\n[> \t]*(?=\n)|{CALLOUT_LINE.pattern}")
_CARD_MARK = re.compile(r"\\cloze|::|==")

Atom = tuple[str, int]
"""Its kind and its end."""


def mask(source: Source, start: int, end: int, diagnostics: list[Diagnostic]) -> str:
    """`source.text[start:end]` with its atoms in place."""
    masker = _Masker(source, start, end, {})
    masked = masker.run()
    if masker.unpaired and (strays := masker.find_dollar_typos(masked)):
        # The formulas after a stray dollar sign may have been mispaired.
        masker = _Masker(source, start, end, strays)
        masked = masker.run()
    diagnostics += masker.diagnostics
    return masked


class _Masker:
    """`stray_dollars` maps the offset of each known stray delimiter to its end."""

    def __init__(self, source: Source, start: int, end: int, stray_dollars: dict[int, int]) -> None:
        self.source = source
        self.text = source.text
        self.start = start
        self.limit = end
        self.stray_dollars = stray_dollars
        self.diagnostics: list[Diagnostic] = []
        self.comments = CommentScanner(source, start, end, self.diagnostics)
        self.unpaired: list[Range] = []
        """The dollar delimiters that open no formula, by offset from `start`."""
        self.fences = FenceScanner(self.text, start, end)
        self.elements = ElementScanner(self.text, start, end)

    def find_dollar_typos(self, masked: str) -> dict[int, int]:
        def restore_formula(atom: re.Match[str]) -> str:
            return self.text[self.start + atom.start() : self.start + atom.end()]

        typos = locate_dollar_typos(_FORMULA_ATOM.sub(restore_formula, masked), self.unpaired)
        return {self.start + start: self.start + end for start, end in typos}

    def run(self) -> str:
        text, limit = self.text, self.limit
        parts: list[str] = []
        done = position = self.start
        clean = _RESERVED.search(text, position, limit) is None
        while opener := _OPENER.search(text, position, limit):
            start, position = opener.span()
            mark = opener[0]
            if start in self.stray_dollars:
                position = self._report_stray_dollar(start)
                continue
            if mark == "$" and text.startswith("$", position):
                mark = "$$"
                position += 1
            if atom := self._atom(mark, start):
                kind, position = atom
                if kind == WIKILINK and start > done and text[start - 1] == "!":
                    start -= 1
                plain = text[done:start] if clean else _RESERVED.sub(" ", text[done:start])
                parts += (plain, kind.ljust(position - start, FILL))
                done = position
        parts.append(_RESERVED.sub(" ", text[done:limit]))
        return "".join(parts)

    def _atom(self, mark: str, start: int) -> Atom | None:
        first = mark[0]
        if first in "$\\":
            end = self._formula_end(mark, start)
            return (FORMULA, end) if end else None
        if first in "`~":
            return self._fence(mark, start) or self._code(mark, start)
        if first == "[":
            link = _WIKILINK.match(self.text, start, self.limit)
            return (WIKILINK, link.end()) if link else None
        if first == "^":
            before = self.text[start - 1] if start else " "
            stands_apart = before in " \t\n>" or (before in "$]" and len(mark) > 4)
            return (BLOCK_ID, start + len(mark)) if stands_apart else None
        if mark == "<":
            return self._mask_element(start)
        if first == ":":
            return None
        end = self.comments.scan_comment(mark, _COMMENT_CLOSERS[mark], start)
        return (HIDDEN, end) if end else None

    def _formula_end(self, mark: str, start: int) -> int | None:
        if mark[0] == "$":
            end = (inline_end if mark == "$" else display_end)(self.text, start, self.limit)
            if end is None:
                self.unpaired.append((start - self.start, start - self.start + len(mark)))
            return end
        if len(mark) > 2:
            end = environment_end(self.text, start, self.limit)
            if end is None and self.text.find(mark.replace("begin", "end"), start, self.limit) < 0:
                self._report_unclosed(mark, start)
            return end
        return bracketed_end(self.text, start, self.limit) if mark[1] in "([" else None

    def _code(self, mark: str, start: int) -> Atom | None:
        if mark[0] != "`":
            return None
        for closer in _CODE_END.finditer(self.text, start + len(mark), self.limit):
            if closer[0] == mark:
                return HIDDEN if _DATAVIEW.match(self.text, start) else CODE, closer.end()
            if closer[0] == "\n":
                break
        return None

    def _fence(self, mark: str, start: int) -> Atom | None:
        if len(mark) < 3 or not starts_line(self.text, start, self.start):
            return None
        if not _FENCE_INFO.match(self.text, start + len(mark), self.limit):
            return None
        depth = get_line_prefix(self.text, start, self.start).count(">")
        end, is_closed = self.fences.scan_fence(mark, start, depth)
        if not is_closed:
            self._report_unclosed(mark, start, loses_cards=True)
        return FENCE, end

    def _mask_element(self, start: int) -> Atom | None:
        tag = START_TAG.match(self.text, start, self.limit)
        if opaque := _OPAQUE_ELEMENT.match(self.text, start, self.limit):
            end = self.comments.scan_comment(opaque[0], f"</{opaque[0][1:]}>", start)
            if tag and not end:  # The end tag may be in another letter case.
                end = self.elements.find_element_end(tag)
            return (HIDDEN, end) if end else None
        if tag is None or not is_hidden(tag):
            return None
        end = self.elements.find_element_end(tag)
        if end is None:
            self._report_unclosed(f"<{tag[1]}", start, loses_cards=True)
        return HIDDEN, end or find_boundary(_PARAGRAPH_END, self.text, tag.end(), self.limit)

    def _report_stray_dollar(self, start: int) -> int:
        """Return the end of the delimiter."""
        end = self.stray_dollars[start]
        message = f"this {self.text[start:end]} has no partner; write \\$ for a dollar sign"
        line = (
            get_line_prefix(self.text, start)
            + self.text[start : find_boundary(LINE_END, self.text, end, self.limit)]
        )
        span = self.source.span(start, end)
        self.diagnostics.append(
            Typo("unclosed", message, span, _CARD_MARK.search(line) is not None)
        )
        return end

    def _report_unclosed(self, mark: str, start: int, *, loses_cards: bool = False) -> None:
        span = self.source.span(start, start + len(mark))
        self.diagnostics.append(Typo("unclosed", f"this {mark} is never closed", span, loses_cards))

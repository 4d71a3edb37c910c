"""markdown-it's inline parser, with Obsidian's markup added and each token told its place.

Only markup leaves tokens, with `map` set to its offsets: the text is whatever lies between them.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it import rules_inline as stock
from markdown_it.ruler import Ruler
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.token import Token

from notes2cards.readers.obsidian.masking import FILL

Rule = Callable[[StateInline, bool], bool]

MARKUP = re.compile(r"[*_\[\]\\<&{}]|==|~~|!\[|\^\[|https?://")
_RUN = re.compile(r"\*+|_+|==|~~")
_ASIDE = re.compile(r"\^\[(?:[^\[\]\\]|\\.|\[(?:[^\[\]\\]|\\.)*+\])*+\]")
_PATTERNS = {
    "footnote": r"\[\^[^\[\]\s]+\]",
    "url": r"<https?://[^\s<>\x01-\x07]+>"
    r"|https?://(?:[^\s<>()\[\]\x01-\x07]|\([^\s<>()]*\))+(?<![.,;:!?*_'\"=~])",
    "tag": r"</?[A-Za-z][A-Za-z0-9]*"
    r"(?:\s+(?:[\w:-]+\s*=\s*(?:\"[^\"<]*\"|'[^'<]*'|[^\s\"'<>]+)|open\b))*+\s*/?>",
    "blank_open": r"\{\{c\d{1,6}::",
    "curly_open": r"\{(?:c?\d{1,6}[:|])?",
    "blank_close": r"\}\}",
    "curly_close": r"\}",
}
_PAIRED = {ord("="): "mark", ord("~"): "s"}
_DEEPEST_BRACKETS = 12


class _State(StateInline):
    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = super().push(ttype, tag, nesting)
        token.map = [self.pos, self.pos]
        return token

    def append_pending(self, text: str) -> None:
        """Text needs no tokens."""


def tokenize(text: str, env: dict[str, Any]) -> list[Token]:
    md = _parser()
    state = _State(text, md, env, [])
    md.inline.tokenize(state)
    for rule in md.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens


def words(state: StateInline, silent: bool) -> bool:
    """Skip to the next markup."""
    markup = MARKUP.search(state.src, state.pos, state.posMax)
    start, state.pos = state.pos, markup.start() if markup else state.posMax
    return state.pos > start


def delimiter(state: StateInline, silent: bool) -> bool:
    """A run of `*` or `_`, or `==` or `~~`, for markdown-it to pair up."""
    run = _RUN.match(state.src, state.pos, state.posMax)
    if run is None or silent:
        return False
    mark = run[0]
    can_open, can_close, _ = state.scanDelims(state.pos, mark[0] != "_")
    if mark == "**":  # Obsidian forgives `**a space **` before the closing stars.
        can_open = can_close = True
    elif mark == "==":
        before, after = (
            state.src[run.start() - 1 : run.start()],
            state.src[run.end() : run.end() + 1],
        )
        can_open, can_close = after.strip() not in ("", "=", ">"), before.strip() not in ("", "=")
    width, length = (2, 0) if mark[0] in "=~" else (1, len(mark))
    state.push("text", "", 0)  # Neighbouring tokens would be taken for one run.
    for start in range(run.start(), run.end(), width):
        token = state.push("text", "", 0)
        token.content, token.map = mark[:width], [start, start + width]
        index = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord(mark[0]), length, index, -1, can_open, can_close))
    state.pos = run.end()
    return True


def escape(state: StateInline, silent: bool) -> bool:
    """A backslash cannot escape an atom."""
    following = state.src[state.pos + 1 : state.pos + 2]
    return following > FILL and _located(stock.escape)(state, silent)


def image(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.tokens)
    if not state.src.startswith("![", start):
        return False
    state.pos += 1
    if not link(state, silent):
        state.pos = start
        return False
    if not silent:
        state.tokens[count].type, state.tokens[count].map = "image_open", [start, start + 2]
        state.tokens[-1].type = "image_close"
    return True


def link(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.tokens)
    if not state.env["has_links"] or not _located(stock.link)(state, silent):
        return False
    if not silent:
        state.tokens[count].map = [start, start + 1]
    return True


def inline_footnote(state: StateInline, silent: bool) -> bool:
    start, limit = state.pos, state.posMax
    aside = None if silent else _ASIDE.match(state.src, start, limit)
    if aside is None:
        return False
    end = aside.end() - 1
    state.push("aside_open", "", 1).map = [start, start + 2]
    state.pos, state.posMax = start + 2, end
    state.md.inline.tokenize(state)
    state.push("aside_close", "", -1).map = [end, end + 1]
    state.pos, state.posMax = end + 1, limit
    return True


def _located(rule: Rule) -> Rule:
    """One of markdown-it's rules, noting where its last token ends."""

    def located(state: StateInline, silent: bool) -> bool:
        if not rule(state, silent):
            return False
        if not silent and (place := state.tokens[-1].map):
            place[1] = state.pos
        return True

    return located


def _by_pattern(name: str) -> Rule:
    pattern = re.compile(_PATTERNS[name])
    curly = name.startswith("curly")

    def rule(state: StateInline, silent: bool) -> bool:
        match = pattern.match(state.src, state.pos, state.posMax)
        if match is None or (curly and not state.env["curly_blanks"]):
            return False
        if not silent:
            token = state.push(name, "", 0)
            token.content, token.map = match[0], list(match.span())
        state.pos = match.end()
        return True

    return rule


def _pair_doubles(state: StateInline) -> None:
    nested = [meta["delimiters"] for meta in state.tokens_meta if meta]
    for delimiters in (state.delimiters, *nested):
        for opener in delimiters:
            if opener.end >= 0 and (name := _PAIRED.get(opener.marker)):
                state.tokens[opener.token].type = f"{name}_open"
                state.tokens[delimiters[opener.end].token].type = f"{name}_close"


class _AnyAddress(MarkdownIt):
    """A refused link would stay as text, with its path. Only web addresses ever become links."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


@cache
def _parser() -> MarkdownIt:
    md = _AnyAddress("zero", {"maxNesting": _DEEPEST_BRACKETS})
    rules = {
        "words": words,
        "delimiter": delimiter,
        "escape": escape,
        **{name: _by_pattern(name) for name in _PATTERNS},
        "link": link,
        "image": image,
        "inline_footnote": inline_footnote,
        "entity": _located(stock.entity),
    }
    md.inline.ruler, md.inline.ruler2 = Ruler(), Ruler()
    for name, rule in rules.items():
        md.inline.ruler.push(name, rule)
    md.inline.ruler2.push("balance_pairs", stock.link_pairs)
    md.inline.ruler2.push("emphasis", stock.emphasis.postProcess)
    md.inline.ruler2.push("doubles", _pair_doubles)
    return md

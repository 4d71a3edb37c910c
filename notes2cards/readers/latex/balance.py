"""The fourth pass: every opener gets its closer, so that a typo costs no more than its card.

A statement with a typo stays in the tree, where the checker reads it and `cards` skips it.
"""

import re
from collections import Counter, defaultdict
from functools import cached_property

from notes2cards.model.errors import MAX_NESTING
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Text
from notes2cards.model.source import Span
from notes2cards.model.typos import Typo
from notes2cards.readers.flow import ParagraphBreak, is_empty
from notes2cards.readers.latex.context import Context
from notes2cards.readers.latex.environments import environment_meaning
from notes2cards.readers.latex.tokens import Token
from notes2cards.tex.imbalance import describe_unclosed, describe_unopened

_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")
_HEADINGS = frozenset({"chapter", "section", "subsection", "subsubsection"})
MAX_TOP_LEVEL_REPORT_COUNT = 50
"""Of the groups and lists that are still open at the end of the text."""


def balance(tokens: list[Token], tex: MappedText, context: Context) -> list[Token]:
    balancer = _Balancer(tokens, tex, context)
    for token in tokens:
        balancer.take(token)
    balancer.finish()
    return [token for token in balancer.output if token.kind != "gone"]


def _is_statement(token: Token) -> bool:
    return token.meaning is not None and token.meaning.role == "statement"


def _format_token(token: Token) -> str:
    return rf"\{token.kind}{{{token.name}}}" if token.name else token.kind


class _Balancer:
    def __init__(self, tokens: list[Token], tex: MappedText, context: Context) -> None:
        self.tokens = tokens
        self.tex = tex
        self.context = context
        self.output: list[Token] = []
        self.open: list[Token] = []
        self.open_names: Counter[str] = Counter()
        self.statements: list[Token] = []
        self.last_statement: Token | None = None
        self.pairs: list[tuple[Token, Token]] = []
        self.recovery_indices: dict[int, int] = {}
        """By `id` of an opener, the index in `output` at which it ends if it has no closer."""
        self.inserted: defaultdict[int, list[Token]] = defaultdict(list)
        """Closers to insert before each index in `output`."""
        self.title_brackets: set[int] = set()
        self.paragraph_index = 0
        self.flawed: set[tuple[int, int]] = set()
        """The statement and the paragraph of each malformed formula or open group."""

    def take(self, token: Token) -> None:
        kind = token.kind
        if kind == "run":
            if (self.open or self.flawed) and ParagraphBreak in map(type, token.nodes):
                self.paragraph_index += 1
                self._drop_brackets()
        elif kind == "command":
            if token.name in _HEADINGS:
                self._mark_recovery_point()
                self.last_statement = None
        elif kind in ("{", "begin") or (kind == "[" and self._may_be_optional()):
            self._open(token)
        elif kind == "]" and self.open and self.open[-1].kind == "[":
            self.pairs.append((self.open.pop(), token))
        elif kind in ("[", "]"):
            self._make_text(token)
        elif kind == "}":
            self._close_brace(token)
        elif kind == "end":
            self._close_environment(token)
        elif kind == "flaw":
            self._report_flaw(token)
        self.output.append(token)

    def finish(self) -> None:
        unclosed = self.open.copy()
        while self.open:
            opener = self._pop()
            if opener.kind == "[" or _is_statement(opener):
                self._close_early(opener, len(self.tex.text))
            else:
                if len(self.open) < MAX_TOP_LEVEL_REPORT_COUNT:
                    self._report_unclosed(opener, loses_cards=True)
                opener.kind = "gone"
        if self.inserted:
            self.output = [
                token
                for index in range(len(self.output) + 1)
                for token in (*self.inserted.get(index, ()), *self.output[index : index + 1])
            ]
        self._limit_depth(unclosed)

    def _may_be_optional(self) -> bool:
        if self.open and self.open[-1].kind == "[":
            return True
        previous = self.output[-2:]
        if previous and previous[-1].kind == "run" and is_empty(previous[-1].nodes):
            previous.pop()
        return bool(previous) and previous[-1].kind != "run"

    def _open(self, token: Token) -> None:
        if token.kind == "begin":
            self.open_names[token.name] += 1
            if _is_statement(token):
                self._drop_brackets()
                self._mark_recovery_point()
                self.statements.append(token)
                self.last_statement = token
        elif token.kind == "[" and self.statements and self.output[-1] is self.statements[-1]:
            self.title_brackets.add(id(token))
        self.open.append(token)

    def _mark_recovery_point(self) -> None:
        if self.open:
            self.recovery_indices.setdefault(id(self.open[-1]), len(self.output))

    def _pop(self) -> Token:
        token = self.open.pop()
        if token.kind == "begin":
            self.open_names[token.name] -= 1
            if _is_statement(token):
                self.statements.pop()
        return token

    def _make_text(self, token: Token) -> None:
        if id(token) in self.title_brackets:
            self._report(describe_unclosed("this ["), token)
        token.nodes = [Text(self.tex.span(token.start, token.end), token.kind)]
        token.kind = "run"

    def _drop_brackets(self) -> None:
        while self.open and self.open[-1].kind == "[":
            self._make_text(self.open.pop())

    def _close_brace(self, token: Token) -> None:
        self._drop_brackets()
        if self.open and self.open[-1].kind == "{":
            self.pairs.append((self.open.pop(), token))
            return
        if scope := self._find_truncated_statement(token):
            span = self.tex.span(token.start, token.end)
            self.context.diagnostics.append(
                Typo("unbalanced", describe_unopened("}"), span, True, scope)
            )
        else:
            # Between two arguments, it keeps a macro from making its statement.
            loses_cards = self.tex.text.startswith("{", token.end)
            self._report_unless_flawed(describe_unopened("}"), token, loses_cards=loses_cards)
        token.kind = "gone"

    def _find_truncated_statement(self, brace: Token) -> Span | None:
        r"""In `\lemma{Title}{a } b}` the statement ends early, and the last `}` ends a line."""
        opener, self.last_statement = self.last_statement, None
        if opener is None or self.statements or not _LINE_END.match(self.tex.text, brace.end):
            return None
        # A character from a macro's body maps to the whole use of that macro.
        span = self.tex.span(opener.start, opener.start + 1)
        return span if span.end > span.start + 1 else None

    def _close_environment(self, token: Token) -> None:
        self._drop_brackets()
        if not self.open_names[token.name]:
            self._handle_stray_end(token)
            return
        while self.open[-1].kind != "begin" or self.open[-1].name != token.name:
            self._close_early(self._pop(), token.start)
        self.pairs.append((self._pop(), token))

    @cached_property
    def _surplus(self) -> Counter[str]:
        """By environment name, the number of its openers less that of its closers."""
        surplus: Counter[str] = Counter()
        for token in self.tokens:
            surplus[token.name] += (token.kind == "begin") - (token.kind == "end")
        return surplus

    def _handle_stray_end(self, token: Token) -> None:
        innermost, closer = self.open[-1] if self.open else None, _format_token(token)
        if innermost and innermost.kind == "begin" and self._surplus[innermost.name] > 0:
            self._report(f"{_format_token(innermost)} is ended by {closer}", innermost)
            token.name = innermost.name
            self.pairs.append((self._pop(), token))
            return
        meaning = environment_meaning(self.context, token.name)
        if meaning.role == "statement" and not self._repeats_closer(token):
            # An empty statement stands for the one that lost its `\begin`.
            self._report(describe_unopened(closer), token, loses_cards=True)
            opener = Token("begin", token.start, token.start, token.name, meaning)
            self.output.append(opener)
            self.pairs.append((opener, token))
        else:
            self._report_unless_flawed(describe_unopened(closer), token)
            token.kind = "gone"

    def _repeats_closer(self, token: Token) -> bool:
        previous = self.pairs[-1][1] if self.pairs else None
        if previous is None or previous.name != token.name:
            return False
        return not self.tex.text[previous.end : token.start].strip()

    def _close_early(self, opener: Token, offset: int) -> None:
        """End `opener` before the first statement or heading directly in it, else at `offset`."""
        if opener.kind == "[":
            self._make_text(opener)
            return
        self._report_unclosed(opener, loses_cards=_is_statement(opener))
        index = self.recovery_indices.get(id(opener), len(self.output))
        offset = self.output[index].start if index < len(self.output) else offset
        # The span must not reach into the line of the next statement.
        offset = opener.end + len(self.tex.text[opener.end : offset].rstrip())
        closer = Token("}" if opener.kind == "{" else "end", offset, offset, opener.name)
        self.inserted[index].append(closer)
        self.pairs.append((opener, closer))

    def _get_location(self) -> tuple[int, int]:
        return id(self.statements[-1]) if self.statements else 0, self.paragraph_index

    def _report_flaw(self, token: Token) -> None:
        self._report_unless_flawed(token.name, token)
        self.flawed.add(self._get_location())
        token.kind = "gone"

    def _report_unclosed(self, token: Token, *, loses_cards: bool = False) -> None:
        message = describe_unclosed(_format_token(token))
        if token.kind == "{":
            self._report_unless_flawed(message, token, loses_cards=loses_cards)
            if self.statements:
                self.flawed.add(self._get_location())
        else:
            self._report(message, token, loses_cards=loses_cards)

    def _report_unless_flawed(
        self, message: str, token: Token, *, loses_cards: bool = False
    ) -> None:
        """Further errors in the paragraph of a typo are mostly its effects."""
        if self._get_location() not in self.flawed:
            self._report(message, token, loses_cards=loses_cards)

    def _report(self, message: str, token: Token, *, loses_cards: bool = False) -> None:
        span = self.tex.span(token.start, token.end)
        self.context.report_typo(message, span, loses_cards=loses_cards)

    def _limit_depth(self, unclosed: list[Token]) -> None:
        closers = {id(opener): closer for opener, closer in self.pairs}
        open_closers: list[Token] = []
        too_deep = None
        for token in self.output:
            if closer := closers.get(id(token)):
                if len(open_closers) < MAX_NESTING:
                    open_closers.append(closer)
                else:
                    too_deep = too_deep or token
                    token.kind = closer.kind = "gone"
            elif open_closers and token is open_closers[-1]:
                open_closers.pop()
        if too_deep or len(unclosed) > MAX_NESTING:
            token = too_deep or unclosed[MAX_NESTING]
            message = f"groups and environments nest deeper than the limit of {MAX_NESTING}"
            span = self.tex.span(token.start, token.end)
            self.context.report("too-deep", message, span, loses_cards=True)

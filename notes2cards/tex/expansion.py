"""Expanding macros while keeping the map back to the source."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from notes2cards.model.errors import MAX_MACRO_DEPTH, MAX_MACRO_GROWTH, MAX_NESTING
from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Span
from notes2cards.tex.comments import ends_in_command
from notes2cards.tex.conditionals import CONTROLS, LOOKING_AHEAD
from notes2cards.tex.definitions import DEFINERS
from notes2cards.tex.internals import degraded, legible
from notes2cards.tex.macros import PARAMETER, Call, Macro, MacroTable
from notes2cards.tex.scan import Argument
from notes2cards.tex.scopes import Scopes

USE = re.compile(r"\\((?:begin|end)\s*\{[^{}\\]*\}|[A-Za-z@]+|.)", re.DOTALL)
"""A command, or one end of an environment."""

# An expansion in one of these places must be braced, since TeX takes the macro as the argument.
_WANTS_ARGUMENT = re.compile(
    r"(?:(?<!\\)[_^]|\\(?:(?:wide)?(?:hat|tilde|check)|bar|vec|d?dot|breve|sqrt|bm|boldsymbol|pmod"
    r"|(?:over|under)(?:line|brace|rightarrow)|math(?:bb|bf|cal|frak|it|ring|rm|scr|sf)"
    r"|(?:[cdt]?frac|[dt]?binom|overset|underset|stackrel)(?![A-Za-z])\s*+"
    r"(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\[A-Za-z]++|[^\s{}\\])?))\s*\Z"
)
_TAKES_TWO = re.compile(r"\\(?:[cdt]?frac|[dt]?binom|overset|underset|stackrel)")
_ONE_TOKEN = re.compile(r"\s*+(?:\\[A-Za-z@]+|\\?.)?\s*+\Z|\\(?:begin|end)\b|\{[^{}]*+\}\Z", re.S)
_AHEAD = 5_000
_STEP_COST = 20
_ALLOWANCE_PER_USE = 2_000
"""One note may spend `MAX_MACRO_GROWTH` once; after that each use has only this much."""


class _Origin(NamedTuple):
    """A use that stands in the source, with the amount of output and the frames before it."""

    name: str
    span: Span
    output: int
    frames: int


class _Frame:
    """Text that is still to be read: the source, or the body of a macro `depth` uses down."""

    __slots__ = ("depth", "done", "origin", "position", "scopes", "tex")

    def __init__(self, tex: MappedText, depth: int, origin: _Origin | None) -> None:
        self.tex = tex
        self.depth = depth
        self.origin = origin
        self.done = self.position = 0
        self.scopes: Scopes | None = None


def expand(
    tex: MappedText,
    table: MacroTable,
    diagnostics: list[Diagnostic],
    find: Callable[[str], Macro | None] | None = None,
) -> MappedText:
    """Expand the macros in comment-free TeX, and learn the definitions that it holds.

    `find` gives the macro of a name, where that is not just the table's.
    """
    return _Expansion(table, diagnostics, find or table.get).run(tex)


class _Expansion:
    def __init__(
        self, table: MacroTable, diagnostics: list[Diagnostic], find: Callable[[str], Macro | None]
    ) -> None:
        self.table = table
        self.diagnostics = diagnostics
        self.find = find
        self.output: list[MappedText] = []
        self.frames: list[_Frame] = []
        self.misfits: defaultdict[str, int] = defaultdict(int)
        self.plain: set[str] = set()
        """Names that were no macro when last met."""
        self.furthest = -1

    def run(self, tex: MappedText) -> MappedText:
        self.frames = [_Frame(tex, 0, None)]
        while self.frames:
            self._advance(self.frames[-1])
        return MappedText.join(self.output or [tex.slice(0, 0)])

    def _advance(self, frame: _Frame) -> None:
        """Read on to the next macro of a frame, or to its end."""
        own = self.table.own
        for use in USE.finditer(frame.tex.text, frame.position):
            name = use[1]
            if frame.scopes:
                frame.scopes.leave(use.start())
            if name in self.plain and name not in own:
                continue
            macro = self._macro(name, frame)
            if macro is None and ("@" in name or " " in name):
                name = name.replace(" ", "") if " " in name else name.partition("@")[0]
                macro = self._macro(name, frame)
            if macro is not None and self.misfits[name] <= MAX_NESTING:
                frame.position = use.end() if "{" in name else use.start() + 1 + len(name)
                self._use(name, macro, frame, use.start())
                return
            if macro is None and name == use[1]:
                self.plain.add(name)
        self._emit(frame.tex.slice(frame.done) if frame.done else frame.tex)
        self.frames.pop()
        if frame.scopes:
            frame.scopes.leave(len(frame.tex.text))

    def _macro(self, name: str, frame: _Frame) -> Macro | None:
        if macro := self.find(name):
            return degraded(name, macro, self.table)
        if name in DEFINERS:
            frame.scopes = frame.scopes or Scopes(self.table)
            return partial(frame.scopes.learn, name)
        return partial(CONTROLS[name], self.table) if name in CONTROLS else None

    def _use(self, name: str, macro: Macro, frame: _Frame, start: int) -> None:
        self._emit(frame.tex.slice(frame.done, start))
        frame.done = start
        source, call = self._call(name, macro, frame)
        if call is None:
            self.misfits[name] += 1
            return
        span = frame.tex.span(start, call.end if source is frame else frame.position)
        if source is not frame:
            span = span.through(source.tex.span(source.position, call.end))
            del self.frames[self.frames.index(source) + 1 :]
        source.done = source.position = call.end
        origin = frame.origin
        if origin is None or span.start > self.furthest:
            origin = _Origin(name, span, len(self.output), len(self.frames))
            self.furthest = span.start
            self.table.allowance = min(MAX_MACRO_GROWTH, self.table.allowance + _ALLOWANCE_PER_USE)
        self.table.allowance -= _STEP_COST + len(call.body)
        body = self._substituted(call, source.tex, span)
        if frame.depth >= MAX_MACRO_DEPTH:
            self._give_up(origin, f"{MAX_MACRO_DEPTH} macros inside one another")
        elif self.table.allowance < 0:
            self._give_up(origin, f"{MAX_MACRO_GROWTH:,} characters")
        elif body and call.final:
            self._emit(body)
        elif body:
            self.frames.append(_Frame(self._as_argument(body, span), frame.depth + 1, origin))

    def _call(self, name: str, macro: Macro, frame: _Frame) -> tuple[_Frame, Call | None]:
        """A macro at the end of a body takes its arguments from the text after that body."""
        source = frame if frame.depth == 0 else self._unspent(len(self.frames))
        if source.depth == 0:
            return source, macro(source.tex.text, source.position)
        call = None if name in LOOKING_AHEAD else macro(source.tex.text, source.position)
        return source, call or self._call_across(macro, source)

    def _unspent(self, count: int) -> _Frame:
        """The innermost of the first `count` frames that has text left."""
        for frame in reversed(self.frames[1:count]):
            if frame.tex.text[frame.position : frame.position + 80].strip():
                return frame
        return self.frames[0]

    def _call_across(self, macro: Macro, inner: _Frame) -> Call | None:
        """Arguments that begin in a body and end after it."""
        outer = self._unspent(self.frames.index(inner))
        joined = MappedText.join(
            [inner.tex, outer.tex.slice(outer.position, outer.position + _AHEAD)]
        )
        call = macro(joined.text, inner.position)
        if call is not None:
            taken = max(0, call.end - len(inner.tex.text))
            inner.tex = joined.slice(0, len(inner.tex.text) + taken)
            outer.done = outer.position = outer.position + taken
        return call

    def _substituted(self, call: Call, source: MappedText, span: Span) -> MappedText | None:
        parts: list[MappedText] = []
        seen = set()
        for piece in _pieces(call.body):
            value = piece if isinstance(piece, str) else _nth(call, piece)
            if isinstance(value, str):
                part = MappedText.standing_for(value, span)
            else:
                part = source.slice(value.start, value.end)
                self.table.allowance -= len(part.text) * (piece in seen)
                seen.add(piece)
            if self.table.allowance < 0:
                return None
            _append(parts, part)
        return MappedText.join(parts) if parts else None

    def _as_argument(self, body: MappedText, span: Span) -> MappedText:
        if _ONE_TOKEN.match(body.text) or not self._wants_argument():
            return body
        left, right = (MappedText.standing_for(brace, span) for brace in "{}")
        return MappedText.join([left, body, right])

    def _wants_argument(self) -> bool:
        tail = "".join([part.text[-160:] for part in self.output[-4:]])[-160:]
        # Only the first of two arguments can put the command further back than its own name.
        start = 0 if _TAKES_TWO.search(tail) else max(0, len(tail.rstrip()) - 16)
        return _WANTS_ARGUMENT.search(tail, start) is not None

    def _emit(self, part: MappedText) -> None:
        _append(self.output, part)

    def _give_up(self, origin: _Origin, limit: str) -> None:
        name, span = origin.name, origin.span
        del self.output[origin.output :], self.frames[origin.frames :]
        self._emit(MappedText.standing_for(legible(name), span))
        self.misfits[name] += 1
        self.table.allowance = max(0, self.table.allowance)
        if name not in self.table.reported:
            self.table.reported.add(name)
            message = f"\\{name} expands past the limit of {limit}. Does it refer to itself?"
            self.diagnostics.append(Diagnostic("macro-limit", message, span))


def _nth(call: Call, index: int) -> Argument | str:
    return call.arguments[index] if index < len(call.arguments) else ""


def _append(parts: list[MappedText], part: MappedText) -> None:
    if not part.text:
        return
    if parts and part.text[0].isalpha() and ends_in_command(parts[-1].text):
        parts.append(MappedText.standing_for(" ", part.span(0, 0)))
    parts.append(part)


@lru_cache(maxsize=4096)
def _pieces(body: str) -> tuple[str | int, ...]:
    """A body as its own text and the indices of its arguments."""
    pieces: list[str | int] = []
    done = 0
    for use in PARAMETER.finditer(body):
        if use[1]:
            pieces += [body[done : use.start()], "#" if use[1] == "#" else int(use[1]) - 1]
            done = use.end()
    return tuple(piece for piece in (*pieces, body[done:]) if piece != "")

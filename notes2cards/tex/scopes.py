"""A definition holds to the end of its group or environment."""

import re
from typing import NamedTuple

from notes2cards.tex.commands import is_known
from notes2cards.tex.definitions import DEFINERS, name_defined_at
from notes2cards.tex.macros import Call, Macro, MacroTable

_GROUPING = re.compile(r"\\(?:(begin|bgroup|begingroup)\b(?!\{doc)|(end|egroup|endgroup)\b|.)|[{}]")
_SPELLED = re.compile(r"\\csname\s*([A-Za-z@]+)\s*\\endcsname")
_LONGEST_SCOPE = 10_000
_MOST_SCOPES = 1_000
"""Each costs a search ahead. Any further redefinition holds to the end of the note."""


class Scope(NamedTuple):
    """What a name means again from `end` on."""

    end: int
    name: str
    macro: Macro | None
    written: tuple[int, str] | None


class Scopes:
    """Learns the definitions of one text, and keeps those that are still to be undone."""

    def __init__(self, table: MacroTable) -> None:
        self.table = table
        self.open: list[Scope] = []
        self._depth = _Depth()
        self._counted = 0

    def learn(self, definer: str, text: str, position: int) -> Call | None:
        """A new name is simply kept, since it can hide nothing."""
        table, name = self.table, name_defined_at(text, position)
        earlier = table.own.get(name), table.written.get(name)
        hides = table.get(name) is not None or is_known(name)
        end = DEFINERS[definer](table, text, position)
        if end is None:
            return None
        table.definitions += 1
        if name in table.own:
            written = _SPELLED.sub(r"\\\1", f"\\{definer}{text[position:end]}", count=1)
            table.written[name] = table.definitions, written
        is_global = (
            definer in ("gdef", "xdef") or r"\global" in text[max(0, position - 16) : position]
        )
        if hides and not is_global and (scope_end := self._end_of_scope(text, end)) is not None:
            self.open.append(Scope(scope_end, name, *earlier))
        return Call("", (), end)

    def leave(self, position: int) -> None:
        """Undo the definitions whose scope has ended by `position`."""
        while self.open and self.open[-1].end <= position:
            _, name, macro, written = self.open.pop()
            self.table.own.pop(name, None)
            self.table.written.pop(name, None)
            if macro:
                self.table.own[name] = macro
            if written:
                self.table.written[name] = written

    def _end_of_scope(self, text: str, position: int) -> int | None:
        while (stray := self._depth.follow(text, self._counted, position)) is not None:
            self._depth, self._counted = _Depth(), stray.end()
        self._counted = position
        if self._depth.is_outermost() or self.table.redefinitions >= _MOST_SCOPES:
            return None
        self.table.redefinitions += 1
        closer = _Depth().follow(text, position, position + _LONGEST_SCOPE)
        return closer and closer.start()


class _Depth:
    def __init__(self) -> None:
        self.braces = self.environments = 0

    def is_outermost(self) -> bool:
        return self.braces == self.environments == 0

    def follow(self, text: str, start: int, end: int) -> re.Match[str] | None:
        """Count on, up to the first mark that closes more than was opened."""
        for mark in _GROUPING.finditer(text, start, end):
            if mark[0] in "{}":
                self.braces += 1 if mark[0] == "{" else -1
            elif self.braces == 0:  # The body of a definition need not balance its environments.
                self.environments += bool(mark[1]) - bool(mark[2])
            if self.braces < 0 or self.environments < 0:
                return mark
        return None

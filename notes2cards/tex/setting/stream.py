"""Tokens, and taking arguments from them."""

import re
from collections.abc import Sequence

from notes2cards.model.errors import MAX_NESTING

Tokens = list[str]
BEGIN, END, ROW_END = "\\begin{", "\\end{", "\\\\"

_TOKEN = re.compile(
    r"""\\(?:begin|end)\{[^{}\\]*\}
    | \\verb\*?([^\sA-Za-z]).{0,200}?\1
    | \\\\\*?(?:\[\ ?-?(?:[\d.]+\ ?(?:[a-z]{2}|\\[a-z]+)|\\(?:jot|baselineskip))\ ?\])?
    | \\[A-Za-z]+ | \\. | [^\\]""",
    re.VERBOSE,
)
_SPACED_ENVIRONMENT = re.compile(r"(\\begin|\\end) \{")
_LONGEST_OPTION = 400
DEEPEST = MAX_NESTING + 10
"""Leaves room for the groups that stand-ins add."""


class TooDeepError(Exception):
    """A formula is nested past `MAX_NESTING`."""


def tokenise(tex: str) -> Tokens:
    tex = _SPACED_ENVIRONMENT.sub(r"\1{", " ".join(f"{tex}.".split())[:-1])
    return [match[0] for match in _TOKEN.finditer(tex)]


def join(parts: Sequence[str]) -> str:
    """Concatenate TeX, keeping a command apart from a letter that follows it."""
    joined, last = [], ""
    for part in filter(None, parts):
        if part[0].isalpha() and last[-1:].isalpha() and "\\" in last:
            joined.append(" ")
        joined.append(last := part)
    return "".join(joined)


def is_blank(tokens: Tokens) -> bool:
    return all(token == " " for token in tokens)


def balance_braces(tokens: Tokens, problems: list[str]) -> Tokens:
    kept, depth = [], 0
    for token in tokens:
        depth += (token == "{") - (token == "}")
        if depth > MAX_NESTING:
            raise TooDeepError
        if depth < 0:
            problems.append("a } that closes nothing")
            depth = 0
        else:
            kept.append(token)
    if depth:
        problems.append("a { that is never closed")
    return kept + ["}"] * depth


class Depth:
    r"""Follows groups, environments and, with `fences`, `\left … \right`, however ill matched."""

    def __init__(self, fences: bool = True) -> None:
        self._fences = fences
        self.open: list[str] = []

    def is_outside(self, token: str) -> bool:
        """Take in the next token, and say whether it neither is nor stands in any of those."""
        if token == "{" or token.startswith(BEGIN) or (self._fences and token == r"\left"):
            self.open.append(token[: len(BEGIN)])
            if len(self.open) > DEEPEST:
                raise TooDeepError
        elif not self.open:
            return True
        elif token == "}":
            self._close("{", past=(r"\left", BEGIN))
        elif token.startswith(END):
            self._close(BEGIN, past=(r"\left",))
        elif token == r"\right":
            self._close(r"\left", past=())
        return False

    def _close(self, opener: str, past: tuple[str, ...]) -> None:
        while self.open and self.open[-1] in past:
            self.open.pop()
        if self.open[-1:] == [opener]:
            self.open.pop()


class Stream:
    """Tokens with balanced braces, read from left to right. The end reads as `""`."""

    def __init__(self, tokens: Tokens) -> None:
        self._rest = tokens[::-1]

    def next(self) -> str:
        return self._rest.pop() if self._rest else ""

    def push(self, tokens: Tokens) -> None:
        self._rest += filter(None, reversed(tokens))

    def peek(self) -> str:
        """The next token that is no space."""
        return next((token for token in reversed(self._rest) if token != " "), "")

    def next_solid(self) -> str:
        while (token := self.next()) == " ":
            pass
        return token

    def take(self, token: str) -> bool:
        return self.peek() == token and bool(self.next_solid())

    def rest(self) -> Tokens:
        rest, self._rest = self._rest[::-1], []
        return rest

    def rest_of_group(self) -> Tokens:
        body, depth = [], 1
        while token := self.next():
            depth += (token == "{") - (token == "}")
            if depth == 0:
                break
            body.append(token)
        return body

    def argument(self) -> Tokens:
        if self.peek() in ("", "}"):
            return []
        token = self.next_solid()
        return self.rest_of_group() if token == "{" else [token]

    def optional(self) -> Tokens | None:
        if self.peek() != "[":
            return None
        depth = 0
        for count, token in enumerate(reversed(self._rest[-_LONGEST_OPTION:]), start=1):
            depth += (token == "{") - (token == "}")
            if depth < 0:
                break
            if token == "]" and depth == 0:
                taken = [self.next() for _ in range(count)]
                return taken[taken.index("[") + 1 : -1]
        return None

    def until(self, closer: str, opener: str | None = None) -> tuple[Tokens, bool]:
        """The tokens before the matching `closer`, and whether there was one."""
        body: Tokens = []
        braces = depth = 0
        while token := self.next():
            braces += (token == "{") - (token == "}")
            if braces == 0 and token == closer:
                if depth == 0:
                    return body, True
                depth -= 1
            depth += braces == 0 and token == opener
            body.append(token)
        return body, False

    def until_outside_fences(self, wanted: str) -> tuple[Tokens, bool]:
        r"""Like `until`, but passing over environments and `\left … \right` too."""
        body: Tokens = []
        depth = Depth()
        while token := self.next():
            if depth.is_outside(token) and token == wanted:
                return body, True
            body.append(token)
        return body, False

    def matching(self, pattern: re.Pattern[str]) -> str:
        """Take what `pattern` matches at the start, looking a few tokens ahead."""
        match = pattern.match("".join(reversed(self._rest[-40:])))
        taken = ""
        while match and len(taken) < match.end():
            taken += self.next()
        return taken

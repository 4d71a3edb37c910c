"""Where a formula ends or, if it is malformed, where its typo is."""

import re
from collections.abc import Callable
from typing import NamedTuple

from notes2cards.readers.stray_dollars import find_stray_dollar
from notes2cards.tex.imbalance import Imbalance, describe_unclosed, find_imbalance

MAX_FAILURE_COUNT = 30
"""Each costs a search to the end of the text. After that, only short formulas are found."""
_SHORT_FORMULA_LENGTH = 3_000
_MAX_PARAGRAPH_LENGTH = 10_000

_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_DISPLAY = re.compile(r"(?:equation|displaymath|(?:fl)?align|alignat|gather|multline|eqnarray)\*?")
_TEXT_COMMAND = r"\\(?:item|(?:sub)*section|chapter)(?![A-Za-z])"
_TOKEN = re.compile(
    rf"\\(begin|end)\s*\{{([^{{}}]*)\}}|({_TEXT_COMMAND})|\\.|[{{}}]|\$\$?|\n[ \t]*\n", re.DOTALL
)
_NEEDS_SCAN = re.compile(r"\\(?:begin|end|item|\$|[\[(]|\\[\])]|(?:sub)*section)|\n[ \t]*\n|\\\Z")


class Bounds(NamedTuple):
    """The content ends at `content_end` and the closing delimiter at `end`."""

    content_end: int
    end: int


class Malformed(NamedTuple):
    """A formula with the `typo`. Reading resumes at the offset `end`."""

    typo: Imbalance
    end: int


class FormulaScanner:
    """`is_text_environment` tells which environments cannot stand directly in a formula."""

    def __init__(self, text: str, is_text_environment: Callable[[str], bool]) -> None:
        self.text = text
        self.is_text_environment = is_text_environment
        self.failure_count = 0
        self.stray_dollars: dict[int, Imbalance] = {}
        """By offset. The formulas between one and the failure that revealed it were mispaired."""

    def scan_formula(self, opener: str, start: int, inside: int) -> Bounds | Malformed:
        """Scan the formula whose `opener` lies between the offsets `start` and `inside`."""
        if known := self.stray_dollars.get(start):
            return Malformed(known, known.end)
        closer = _CLOSERS.get(opener) or opener.replace("begin", "end", 1)
        is_limited = self.failure_count >= MAX_FAILURE_COUNT
        limit = inside + _SHORT_FORMULA_LENGTH if is_limited else len(self.text)
        if bounds := self._find_closer(opener, closer, inside, limit):
            return bounds
        self.failure_count += 1
        unclosed = Malformed(Imbalance(start, inside, describe_unclosed(opener)), inside)
        if is_limited:
            return unclosed
        if closer[0] == "$" and (stray := find_stray_dollar(self.text, *self._find_run(start))):
            message = f"this {self.text[slice(*stray)]} has no partner"
            self.stray_dollars[stray[0]] = Imbalance(*stray, message)
            return Malformed(self.stray_dollars[stray[0]], inside)
        return self._locate_inner_typo(opener, closer, inside) or unclosed

    def _find_closer(self, opener: str, closer: str, inside: int, limit: int) -> Bounds | None:
        end = self.text.find(closer, inside, limit)
        if end < 0 and not closer.startswith(r"\end"):
            return None
        if end >= 0:
            body = self.text[inside:end]
            if body.count("{") == body.count("}") and not _NEEDS_SCAN.search(body):
                return Bounds(end, end + len(closer))
        return self._find_outermost_closer(opener, closer, inside, limit)

    def _find_outermost_closer(
        self, opener: str, closer: str, inside: int, limit: int
    ) -> Bounds | None:
        r"""An inline closer counts only outside braces, as `\text{$x$}` shows."""
        depth = 0
        environments: list[str] = []
        for token in _TOKEN.finditer(self.text, inside, limit):
            is_outermost = not environments and (depth == 0 or closer not in ("$", r"\)"))
            if is_outermost and (bounds := _match_closer(token, closer)):
                return bounds if depth == 0 else None
            is_barrier = depth == 0 and not environments and self._is_barrier(token, opener)
            if is_barrier and not self._wraps_display(token, closer, inside):
                break
            depth += (token[0] == "{") - (token[0] == "}")
            if token[1] == "begin":
                environments.append(token[2])
            elif depth < 0 or (token[1] and (not environments or environments.pop() != token[2])):
                break
        return None

    def _wraps_display(self, token: re.Match[str], closer: str, inside: int) -> bool:
        """Return whether the formula is only the display environment that `token` begins."""
        if not (token[1] and _DISPLAY.fullmatch(token[2])):
            return False
        ahead = self.text[inside : inside + _MAX_PARAGRAPH_LENGTH]
        rest = ahead.partition(rf"\end{{{token[2]}}}")[2]
        is_first = not self.text[inside : token.start()].strip()
        return is_first and rest.lstrip(" \t\n.,").startswith(closer)

    def _is_barrier(self, token: re.Match[str], opener: str) -> bool:
        """Return whether `token` shows that the formula of `opener` should have ended already."""
        if token[1]:
            is_display = opener in ("$", r"\(") and _DISPLAY.fullmatch(token[2]) is not None
            return is_display or self.is_text_environment(token[2])
        if token[0][0] == "\n":
            return opener[0] == "$"
        return bool(token[3]) or token[0] == r"\[" or token[0] == opener == r"\("

    def _locate_inner_typo(self, opener: str, closer: str, inside: int) -> Malformed | None:
        """Find the closer regardless of nesting, and then the imbalance before it."""
        for token in _TOKEN.finditer(self.text, inside, inside + _MAX_PARAGRAPH_LENGTH):
            if bounds := _match_closer(token, closer):
                typo = find_imbalance(self.text[inside : bounds.content_end])
                return typo and Malformed(
                    Imbalance(inside + typo.start, inside + typo.end, typo.message), bounds.end
                )
            if token[0] == opener or self._is_barrier(token, opener):
                break
        return None

    def _find_run(self, offset: int) -> tuple[int, int]:
        """Return the range around `offset` within which dollar signs must pair."""
        start = max(0, offset - _MAX_PARAGRAPH_LENGTH)
        end = min(len(self.text), offset + _MAX_PARAGRAPH_LENGTH)
        for token in _TOKEN.finditer(self.text, start, end):
            if token[0] == r"\]" or self._is_barrier(token, "$"):
                if token.start() > offset:
                    return start, token.start()
                start = token.end()
        return start, end


def _match_closer(token: re.Match[str], closer: str) -> Bounds | None:
    if token[1]:
        return Bounds(*token.span()) if rf"\{token[1]}{{{token[2]}}}" == closer else None
    is_closer = token[0] == closer or (token[0], closer) == ("$$", "$")
    return Bounds(token.start(), token.start() + len(closer)) if is_closer else None

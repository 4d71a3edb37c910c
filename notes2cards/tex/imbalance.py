"""Locating an unmatched brace, environment or `\\left` in comment-free TeX."""

import re
from typing import NamedTuple

_BRACE_OR_ENVIRONMENT = re.compile(
    r"\\(?:(begin|end)(?![A-Za-z])\s*(?:\{([^{}]*)\})?|verb\*?([^A-Za-z{]).*?\3|.)|[{}]", re.DOTALL
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_FENCE = re.compile(r"\\(?:(left|right)(?![A-Za-z])|.)", re.DOTALL)


class Imbalance(NamedTuple):
    """The offsets of the unmatched token, and the message for it."""

    start: int
    end: int
    message: str


def describe_unclosed(opener: str) -> str:
    return f"{'this {' if opener == '{' else opener} is never closed"


def describe_unopened(closer: str) -> str:
    if closer.startswith(r"\end{"):
        return rf"{closer} has no \begin"
    return f"this {closer} closes nothing"


def find_imbalance(tex: str) -> Imbalance | None:
    """Return the first unmatched brace, `\\begin` or `\\end` of the formula `tex`."""
    return _scan_tokens(tex, _BRACE_OR_ENVIRONMENT) if "{" in tex or "}" in tex else None


def find_unmatched_brace(tex: str) -> Imbalance | None:
    return _scan_tokens(tex, _BRACE)


def _scan_tokens(tex: str, pattern: re.Pattern[str]) -> Imbalance | None:
    braces: list[re.Match[str]] = []
    environments: list[tuple[re.Match[str], int]] = []
    left_open: re.Match[str] | None = None
    for token in pattern.finditer(tex):
        if token[0] == "{":
            braces.append(token)
        elif token[0] == "}":
            if not braces:
                return _report_closer(token)
            braces.pop()
        elif token.lastindex is None:
            continue
        elif token[1] and token[2] is None:
            return Imbalance(*token.span(), rf"this \{token[1]} needs a name in one pair of braces")
        elif token[1] == "begin":
            environments.append((token, len(braces)))
        elif token[1]:
            if all(opener[2] != token[2] for opener, _ in reversed(environments)):
                return _report_closer(token)
            opener, brace_depth = environments.pop()
            if opener[2] != token[2]:
                return _report_opener(opener)
            if left_open is None and len(braces) > brace_depth:
                left_open = braces[brace_depth]
    if braces:
        return _report_opener(left_open or braces[0])
    return _report_opener(environments[0][0]) if environments else None


def find_unmatched_fence(tex: str) -> tuple[int, int] | None:
    """Return the offsets of a `\\left` or `\\right` that has no partner."""
    openers = []
    for token in _FENCE.finditer(tex):
        if token[1] == "left":
            openers.append(token.span())
        elif token[1]:
            if not openers:
                return token.span()
            openers.pop()
    return openers[-1] if openers else None


def _report_opener(token: re.Match[str]) -> Imbalance:
    return Imbalance(*token.span(), describe_unclosed(token[0]))


def _report_closer(token: re.Match[str]) -> Imbalance:
    return Imbalance(*token.span(), describe_unopened(token[0]))

"""Locating the `$` or `$$` that has no partner.

Pairing from the left always leaves the last dollar sign over, with text and mathematics swapped
from the typo onwards. The stray one is that whose removal gives the most plausible formulas.
"""

import re
from itertools import pairwise

TEXT_GROUP = r"\\(?:text[a-z]*|[mhf]box|tag\*?)\s*\{(?:[^{}\\]|\\.|\{[^{}]*+\})*+\}"
MAX_DOLLAR_RUN_COUNT = 120
"""The search is quadratic in the number of runs, so a longer paragraph is not searched."""

_DOLLAR_RUN = re.compile(rf"({TEXT_GROUP})|\\.|(\$+)", re.DOTALL)
_NOT_PROSE = re.compile(
    rf"{TEXT_GROUP}|\\(?:begin|end|math[a-z]+|operatorname)\{{[^{{}}]*\}}|\\\w+"
)
_WORD = re.compile(r"[^\W\d_]{3,}|\b(?:if|is|of|in|be|to|or|so|as|on|by|we|et|si)\b")
_MATH_SIGN = re.compile(r"\\[A-Za-z]+|[_^=+<]")
_EDGE = re.compile(r"\A[\s.,;:)]|[\s(]\Z")
_MIXED_DISCOUNT = 0.9
_TEXT, _INLINE, _DISPLAY = range(3)


def find_stray_dollar(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Return the offsets of the unpaired delimiter in `text[start:end]`, or None if all pair."""
    runs = [match.span() for match in _DOLLAR_RUN.finditer(text, start, end) if match[2]]
    if len(runs) > MAX_DOLLAR_RUN_COUNT:
        return None
    edges = [(start, start), *runs, (end, end)]
    costs = [_score_segment(text[left[1] : right[0]]) for left, right in pairwise(edges)]
    lengths = [run_end - run_start for run_start, run_end in runs]
    if _list_modes(lengths) is not None:
        return None
    candidates = []
    for index, length in enumerate(lengths):
        for width in (1, 2)[:length]:
            modes = _list_modes([*lengths[:index], length - width, *lengths[index + 1 :]])
            if modes is None:
                continue
            chosen = [segment[mode] for segment, mode in zip(costs, modes, strict=True)]
            # A segment beside the stray holds the formula that lost its other delimiter.
            mixed = max(chosen[index : index + 2]) if length == width else 0
            offset = runs[index][0] + min(modes[index], length - width)
            candidates.append((sum(chosen) - _MIXED_DISCOUNT * mixed, offset, offset + width))
    return min(candidates)[1:] if candidates else None


def _score_segment(segment: str) -> tuple[float, float, float]:
    """Return how implausible `segment` is as text, as inline maths and as display maths."""
    word_count = len(_WORD.findall(_NOT_PROSE.sub(" ", segment)))
    is_symbol = 0 < len(segment) < 3 and segment.isalnum()
    as_text = len(_MATH_SIGN.findall(segment)) + is_symbol
    as_inline = word_count + len(_EDGE.findall(segment)) + segment.count("\n") / 2
    return as_text, as_inline, word_count + (not segment.strip())


def _list_modes(run_lengths: list[int]) -> list[int] | None:
    """Return the mode of each segment as TeX would pair the runs, or None if it fails."""
    modes = [_TEXT]
    for length in run_lengths:
        # A mode's value is also the width of its delimiter. A run of length 0 has been removed.
        mode = length - modes[-1] if length or modes[-1] == _INLINE else modes[-1]
        if not _TEXT <= mode <= _DISPLAY:
            return None
        modes.append(mode)
    return modes if modes[-1] == _TEXT else None

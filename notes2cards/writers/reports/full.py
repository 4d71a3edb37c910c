"""Each finding as a compiler would put it: the source, the span underlined, and what to do."""

import unicodedata
from collections.abc import Iterator

from click import style

from notes2cards.model.report import Excerpt, Notice, Report
from notes2cards.writers.reports.terminal import COLOURS, claim_line, harmless, heading, place

_WIDTH = 100
_LEAD = 30
"""Characters kept before the span, where a long line is cut."""
_MOST_LINES = 6


def render(report: Report) -> str:
    claims = "".join(claim_line(claim) + "\n" for claim in report.claims)
    return claims + "\n" * bool(claims) + "".join(block(f) + "\n\n" for f in report.findings)


def block(notice: Notice) -> str:
    excerpts = (notice.excerpt, *notice.related)
    margin = " " * len(str(max(excerpt.location.end_line for excerpt in excerpts)))
    lines = [f"{heading(notice)}: {style(harmless(notice.message), bold=True)}"]
    lines.append(f"{margin}{_frame('-->')} {place(notice.excerpt.location)}")
    for excerpt in excerpts:
        if excerpt.location.path != notice.excerpt.location.path:
            lines.append(f"{margin}{_frame(':::')} {place(excerpt.location)}")
        lines.append(f"{margin} {_frame('|')}")
        mark = ("^", COLOURS[notice.severity]) if excerpt is notice.excerpt else ("-", "blue")
        lines += _source(excerpt, margin, *mark)
    if notice.suggestion:
        lines.append(
            f"{margin} {_frame('=')} {style('help', bold=True)}: {harmless(notice.suggestion)}"
        )
    return "\n".join(lines)


def _source(excerpt: Excerpt, margin: str, mark: str, colour: str) -> Iterator[str]:
    where = excerpt.location
    for number, line in enumerate(excerpt.lines, where.line):
        if where.line + _MOST_LINES - 1 <= number < where.end_line:
            if number == where.end_line - 1:
                yield _frame("…")
            continue
        start = where.column - 1 if number == where.line else _indent(line)
        end = where.end_column - 1 if number == where.end_line else len(line.rstrip())
        before, inside, after = map(harmless, _window(line, start, end))
        label = harmless(excerpt.label) if number == where.end_line else ""
        marks = style(f"{mark * max(1, _width(inside))} {label}".rstrip(), fg=colour, bold=True)
        yield f"{_frame(f'{number:>{len(margin)}} |')} {before}{inside}{after}".rstrip()
        if inside or label or where.line == where.end_line:
            yield f"{margin} {_frame('|')} {' ' * _width(before)}{marks}"


def _indent(line: str) -> int:
    return len(line) - len(harmless(line).lstrip("> "))


def _window(line: str, start: int, end: int) -> tuple[str, str, str]:
    """A line in three parts, cut to a width that keeps the underline below its text."""
    before, inside, after = line[:start], line[start:end], line[max(start, end) :]
    if len(line) <= _WIDTH:
        return before, inside, after
    if len(before) > _LEAD:
        before = "…" + before[-_LEAD:]
    room = _WIDTH - len(before)
    if len(inside) > room:
        inside = inside[: room // 2] + "…" + inside[-(room // 2 - 1) :]
    room -= len(inside)
    return before, inside, after if len(after) <= room else after[:room] + "…"


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def _frame(text: str) -> str:
    return style(text, fg="blue", bold=True)

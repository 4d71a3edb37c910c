"""Words and colours for a terminal. Colour is always added here, and stripped where unwanted."""

import re
from collections.abc import Sequence
from itertools import groupby

from click import style

from notes2cards.model.report import ClaimNotice, Notice, Report
from notes2cards.model.source import Location
from notes2cards.model.tree import shorten

COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_VERDICT_COLOURS = {"verified": "green", "refuted": "red", "unchecked": "yellow"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXAMPLES_PER_CODE = 3
_LONGEST_CLAIM = 100


def harmless(text: str) -> str:
    """The same number of characters, none of which can steer the terminal or start a line."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def place(location: Location) -> str:
    return harmless(f"{location.path}:{location.line}:{location.column}")


def heading(notice: Notice) -> str:
    return style(f"{notice.severity}[{notice.rule}]", fg=COLOURS[notice.severity], bold=True)


def one_line(notice: Notice) -> str:
    return f"{place(notice.excerpt.location)}: {heading(notice)}: {harmless(notice.message)}"


def grouped(notices: Sequence[Notice], *, everything: bool) -> list[str]:
    """A few lines for each kind of notice, the commonest messages first."""
    if everything:
        return [one_line(notice) for notice in notices]
    lines = []
    for code, of_code in groupby(sorted(notices, key=lambda n: n.rule), lambda n: n.rule):
        by_message: dict[str, list[Notice]] = {}
        for notice in of_code:
            by_message.setdefault(notice.message, []).append(notice)
        groups = sorted(by_message.values(), key=len, reverse=True)
        for first, *rest in groups[:_EXAMPLES_PER_CODE]:
            more = f" (and in {counted(len(rest), 'more place')})" if rest else ""
            lines.append(one_line(first) + style(more, dim=True))
        if hidden := sum(map(len, groups[_EXAMPLES_PER_CODE:])):
            lines.append(style(f"  … and {hidden:,} more [{code}]; --verbose lists all", dim=True))
    return lines


def claim_line(claim: ClaimNotice) -> str:
    verdict = style(claim.verdict, fg=_VERDICT_COLOURS[claim.verdict])
    text = harmless(shorten(claim.text, _LONGEST_CLAIM))
    reason = style(f" ({harmless(claim.reason)})", dim=True) if claim.reason else ""
    return f"{place(claim.location)}: {verdict}: {text}{reason}"


def findings_count(report: Report) -> str:
    errors = sum(finding.severity == "error" for finding in report.findings)
    counts = ((errors, "error"), (len(report.findings) - errors, "warning"))
    return " and ".join(counted(*count) for count in counts if count[0]) or "no slip"

"""The report for scripts."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from notes2cards.model.report import Notice, Report


def render(report: Report) -> str:
    document = {
        "findings": [_finding(notice) for notice in report.findings],
        "claims": asdict(report.tally),
        "diagnostics": diagnostics(report),
        "baselined": report.baselined,
    }
    if report.claims:
        document["verdicts"] = [
            {**asdict(c.location), "text": c.text, "verdict": c.verdict, "reason": c.reason}
            for c in report.claims
        ]
    return as_json(document)


def as_json(document: object) -> str:
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"


def diagnostics(report: Report) -> list[dict[str, Any]]:
    return [
        {"code": notice.rule, **asdict(notice.excerpt.location), "message": notice.message}
        for notice in report.diagnostics
    ]


def _finding(notice: Notice) -> dict[str, Any]:
    edit = notice.edit
    return {
        "rule": notice.rule,
        "severity": notice.severity,
        **asdict(notice.excerpt.location),
        "message": notice.message,
        "suggestion": notice.suggestion,
        "fix": edit and {**asdict(edit.location), "old": edit.old, "new": edit.new},
        "related": [{**asdict(other.location), "message": other.label} for other in notice.related],
        "cards": notice.cards,
    }

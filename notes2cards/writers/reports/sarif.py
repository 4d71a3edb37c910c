"""SARIF 2.1.0, for code scanning."""

from pathlib import Path
from textwrap import shorten
from typing import Any
from urllib.parse import quote

from notes2cards.check.rules import RULES, Rule
from notes2cards.model.report import Notice, Report
from notes2cards.model.source import Location
from notes2cards.version import __version__
from notes2cards.writers.reports.json import as_json

_MAX_DESCRIPTION_LENGTH = 1000
"""GitHub code scanning limits `fullDescription.text` to 1,024 characters."""


def render(report: Report) -> str:
    rules = [_describe_rule(rule) for rule in RULES.values()]
    run = {
        "tool": {"driver": {"name": "notes2cards", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": not report.read_failures,
                "toolExecutionNotifications": [_placed(notice) for notice in report.diagnostics],
            }
        ],
        "results": [_result(notice) for notice in report.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return as_json({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _describe_rule(rule: Rule) -> dict[str, Any]:
    first_paragraph = rule.explanation.strip().partition("\n\n")[0]
    return {
        "id": rule.name,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(shorten(first_paragraph, _MAX_DESCRIPTION_LENGTH)),
        "help": _message(rule.explanation),
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(notice: Notice) -> dict[str, Any]:
    result = {"ruleId": notice.rule, **_placed(notice)}
    result["relatedLocations"] = [
        {"id": number, **_location(other.location), "message": _message(other.label)}
        for number, other in enumerate(notice.related)
    ]
    if edit := notice.edit:
        swap = {"deletedRegion": _region(edit.location), "insertedContent": {"text": edit.new}}
        change = {"artifactLocation": _artifact(edit.location), "replacements": [swap]}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _placed(notice: Notice) -> dict[str, Any]:
    return {
        "level": notice.severity,
        "message": _message(f"{notice.message}\n{notice.suggestion}".strip()),
        "locations": [_location(notice.excerpt.location)],
    }


def _message(text: str) -> dict[str, str]:
    # `{0}` is a placeholder (section 3.11.5), and `[text](target)` is a link (3.11.6).
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _location(location: Location) -> dict[str, Any]:
    return {
        "physicalLocation": {"artifactLocation": _artifact(location), "region": _region(location)}
    }


def _artifact(location: Location) -> dict[str, str]:
    file = Path(location.path)
    return {"uri": file.as_uri() if file.is_absolute() else quote(location.path)}


def _region(location: Location) -> dict[str, int]:
    return {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }

"""Workflow commands, which GitHub shows beside the lines of a pull request."""

from notes2cards.model.report import Notice, Report

_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    return "".join(map(_annotation, report.findings))


def _annotation(notice: Notice) -> str:
    where = notice.excerpt.location
    properties: dict[str, object] = {"file": where.path, "line": where.line}
    properties["endLine"] = where.end_line
    # GitHub drops an annotation that has columns and spans lines.
    if where.line == where.end_line:
        properties |= {"col": where.column, "endColumn": where.end_column}
    properties["title"] = f"notes2cards ({notice.rule})"
    listed = ",".join(
        f"{k}={str(value).translate(_IN_PROPERTIES)}" for k, value in properties.items()
    )
    message = f"{notice.message}\n{notice.suggestion}".strip().translate(_IN_MESSAGES)
    return f"::{notice.severity} {listed}::{message}\n"

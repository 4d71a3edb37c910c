"""A line for each finding, in the form that editors can jump to."""

from notes2cards.model.report import Report
from notes2cards.writers.reports.terminal import claim_line, one_line


def render(report: Report) -> str:
    lines = [*map(claim_line, report.claims), *map(one_line, report.findings)]
    return "".join(line + "\n" for line in lines)

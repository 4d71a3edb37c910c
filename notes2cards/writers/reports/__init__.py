"""A `Report` as text. Each module has `render(report) -> str`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from notes2cards.model.report import Report

FORMATS = ("full", "concise", "json", "github", "sarif")


def render_report(report: "Report", form: str) -> str:
    text: str = import_module(f"{__name__}.{form}").render(report)
    return text

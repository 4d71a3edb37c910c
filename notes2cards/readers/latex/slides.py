"""Beamer: a frame's title is a heading, and everything that a slide reveals is shown."""

import re

from notes2cards.model.nodes import Heading
from notes2cards.readers.flow import Flow, inlines
from notes2cards.readers.latex.context import Context, Use, apart, content, meanings, nothing

_LEVEL = 5
NO_SLIDE = re.compile(r"<(?:(?:beamer|presentation|all):)?0(?: ?\| ?(?:[a-z]+:)?0)*>")
"""An overlay specification that selects no slide."""
REVEALING_COMMANDS = ("only", "uncover", "visible")


def _title(context: Context, use: Use) -> Flow:
    title = inlines(use.arguments[0])
    return [Heading(use.span, title, _LEVEL)] if title else []


def _frame(context: Context, use: Use) -> Flow:
    return [*_title(context, use), *apart(context, use)]


COMMANDS = {
    **meanings("frametitle", _title, "o", "{"),
    **meanings("framesubtitle invisible", nothing, "o m"),
    **meanings("frame", apart, "o", "{"),
    **meanings(" ".join(REVEALING_COMMANDS), content, parsed="{"),
    **meanings("alt", lambda context, use: use.arguments[0] or [], parsed="{{"),
}
ENVIRONMENTS = {
    **meanings("frame", _frame, "o o", "?!"),
    **meanings("columns overprint", apart, "o"),
    **meanings("onlyenv uncoverenv visibleenv", content),
    **meanings("invisibleenv", nothing),
}

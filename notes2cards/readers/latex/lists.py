"""Lists, with the markers that their options ask for."""

import re
from functools import partial

from notes2cards.model.nodes import Item, ItemList, Nodes, Text
from notes2cards.readers.flow import Flow, ItemStart, Note, blocks, inlines, notes, split_at
from notes2cards.readers.latex.context import Context, Use, meanings
from notes2cards.readers.latex.options import key_values
from notes2cards.readers.latex.symbols import letters_of

_COUNTER = re.compile(r"\\(arabic|alph|Alph|roman|Roman)\s*(?:\*|\{[^{}]*\})")
_SHORT_COUNTER = re.compile(r"\\[A-Za-z]+|\{[^{}]{2,}\}|([1aAiI])")
_SHORT_STYLES = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}
_NUMERALS = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LAYOUT_KEYS = re.compile(r"=|^(?:nosep|noitemsep|resume\*?|wide|nolistsep|<.*>)?$")
LABEL_MACROS = ("labelenumi", "labelenumii", "labelenumiii", "labelenumiv")


def _counter(style: str, number: int) -> str:
    text = str(number)
    if style.lower() == "alph" and 0 < number <= 26:
        text = chr(ord("a") + number - 1)
    elif style.lower() == "roman" and 0 < number < 400:
        text = ""
        for letters, value in _NUMERALS.items():
            text += letters * (number // value)
            number %= value
    return text.upper() if style[0].isupper() else text


def template_in(options: str) -> str:
    r"""A label such as `(\roman*)`, from enumitem's options or enumerate's."""
    keys = key_values(options)
    if "label" in keys:
        return keys["label"] if _COUNTER.search(keys["label"]) else ""
    short = next((key for key, value in keys.items() if not value), "")
    if not _LAYOUT_KEYS.search(short):
        for mark in _SHORT_COUNTER.finditer(short):
            if mark[1]:
                return rf"{short[: mark.start()]}\{_SHORT_STYLES[mark[1]]}*{short[mark.end() :]}"
    return ""


def usual_template(context: Context, depth: int) -> str:
    depth = min(depth, 3)
    declared = getattr(context.setting.macros.own.get(LABEL_MACROS[depth]), "body", "")
    if _COUNTER.search(declared):
        return declared
    return ("", r"(\alph*)", r"\roman*.", r"\Alph*.")[depth]


def marker_of(template: str, number: int) -> str:
    return letters_of(_filled(template, number).replace("$", ""))


def _filled(template: str, number: int) -> str:
    return _COUNTER.sub(lambda counter: f"{{{_counter(counter[1], number)}}}", template)


def _next_number(flow: Flow, otherwise: int) -> int:
    for change in notes(flow, "counter"):
        otherwise = int(change.text) + 1
    return otherwise


def _set_counter(context: Context, use: Use) -> Flow:
    counts_items = use.raw[0].startswith("enum") and re.fullmatch(r"-?[0-9]{1,6}", use.raw[1])
    return [Note(use.span, "counter", use.raw[1])] if counts_items else []


def _list(numbered: bool, context: Context, use: Use) -> Flow:
    (_, before), *parts = split_at(use.body, lambda node: isinstance(node, ItemStart))
    options = use.raw[0] if use.raw else ""
    depth = context.within.count("enumerate")
    template = (template_in(options) or usual_template(context, depth)) if numbered else ""
    start = key_values(options).get("start", "1")
    first = int(start) if start.isdecimal() and len(start) < 7 else 1
    if "resume" in options:
        first = context.next_item
    number = first = _next_number(before, first)
    items: list[Item] = []
    for mark, flow in parts:
        assert isinstance(mark, ItemStart)
        marker: Nodes = mark.marker or ()
        if mark.marker is None:
            if "$" in template:
                marker = inlines(context.aside(_filled(template, number), mark.span))
            elif template or (numbered and number != first + len(items)):
                marker = (Text(mark.span, marker_of(template or r"\arabic*.", number)),)
            number += 1
        number = _next_number(flow, number)
        children = blocks(flow)
        span = mark.span.through(children[-1].span) if children else mark.span
        items.append(Item(span, children, marker))
    if numbered and not depth:
        context.next_item = number
    listed = [ItemList(use.span, tuple(items), first if numbered else None)] if items else []
    return [*blocks(before), *listed]


COMMANDS = meanings("setcounter", _set_counter, "m m")
ENVIRONMENTS = {
    **meanings(
        "enumerate enumerate* compactenum inparaenum asparaenum questions parts subparts choices",
        partial(_list, True),
        "O{}",
        role="enumerate",
    ),
    **meanings("tasks", partial(_list, True), "O{} d()", role="enumerate"),
    **meanings(
        "itemize itemize* compactitem inparaitem description description* compactdesc trivlist",
        partial(_list, False),
        "O{}",
    ),
    **meanings("list", partial(_list, False), "O{} m m"),
}

r"""`\input` and its relatives in running text."""

import re

from notes2cards.model.errors import MAX_INCLUDE_DEPTH
from notes2cards.model.mapped import MappedText
from notes2cards.model.nodes import Embed, Image
from notes2cards.model.source import Source
from notes2cards.readers.flow import Flow, blocks
from notes2cards.readers.latex.context import Context, Meaning, Use
from notes2cards.readers.latex.cycles import reaches_file
from notes2cards.readers.latex.documents import included_file, outline_of, text_of

_MOST_NESTED_INPUTS = 100
"""In one statement. Files that each include the next twice would otherwise cost 2^16 readings."""


def input_target(context: Context, use: re.Match[str]) -> str | None:
    return included_file(context.resolver, use, *context.folders)


def _input(context: Context, use: Use) -> Flow:
    """An included file is a note of its own, and is shown only where a statement includes it."""
    path, name = use.raw
    if not path:
        if use.name != "InputIfFileExists" and not re.search(r"[\\#]", name):
            context.report("missing-file", f"{name} is not a file of this project", use.span)
        return []
    if path.endswith(".pdf_tex"):
        return [Image(use.span, name, context.resolver.find(path.removesuffix("_tex")))]
    if context.in_card:
        return _embedded(context, use, path)
    if context.resolver.fact(reaches_file, path, context.path, *context.folders):
        message = f"{path} includes itself: this \\{use.name} is part of a cycle"
        context.report("include-limit", message, use.span)
    return []


def _embedded(context: Context, use: Use, path: str) -> Flow:
    inputs = context.inputs
    if not inputs.open:
        inputs.count, inputs.cut_short, inputs.typo = 0, False, None
    inputs.count += 1
    too_many = len(inputs.open) >= MAX_INCLUDE_DEPTH or inputs.count > _MOST_NESTED_INPUTS
    if path == context.path or path in inputs.open or too_many:
        inputs.cut_short = True
        flow = []
    else:
        source = Source(path, text_of(context.resolver, path))
        inputs.open.append(path)
        flow = context.read(context, MappedText.of(source, outline_of(source.text).body or 0))
        inputs.open.pop()
    if inputs.cut_short:
        message = f"{path} includes itself, or passes the limit of {MAX_INCLUDE_DEPTH} files deep"
        context.report("include-limit", message, use.span)
    if inputs.typo and not inputs.open:
        context.report_typo(f"in {inputs.typo.span.path}, {inputs.typo.message}", use.span)
    return [Embed(use.span, blocks(flow))] if flow else []


INPUT = Meaning(_input)

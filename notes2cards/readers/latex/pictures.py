"""Pictures."""

import posixpath
import re

from notes2cards.model.nodes import Image
from notes2cards.readers.flow import Flow
from notes2cards.readers.latex.context import Context, Use, meanings
from notes2cards.readers.latex.options import key_values
from notes2cards.readers.namesakes import list_paths_ending

_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".pdf", ".gif", ".webp", ".eps")
_WIDTH = re.compile(r"([\d.]*)\s*(?:\\(?:text|line|column)width|(cm|mm|in|pt|em))")
_PIXELS = {"cm": 37.8, "mm": 3.78, "in": 96, "pt": 1.33, "em": 16}


def _find(context: Context, name: str) -> str | None:
    """Where TeX would look, and failing that the only file of this name in the project."""
    names = [name] if name.lower().endswith(_SUFFIXES) else [name + end for end in _SUFFIXES]
    resolver = context.resolver
    for folder in context.folders:
        for below in ("", *context.setting.picture_folders):
            for each in names:
                if found := resolver.find(posixpath.join(folder, below, each)):
                    return found
    for each in names:
        fitting = list_paths_ending(
            resolver, re.sub(r"^(?:\.\.?/)+|^(?:/|~|[A-Za-z]:).*/", "", each)
        )
        if len(fitting) == 1:
            return fitting[0]
    return None


def _width(option: str) -> str | None:
    width = _WIDTH.fullmatch(option)
    if width is None or not re.fullmatch(r"\d{0,4}\.?\d{0,9}", width[1]) or width[1] == ".":
        return None
    factor = float(width[1] or 1)
    return f"{factor * _PIXELS[width[2]]:.0f}px" if width[2] else f"{min(factor, 1):.0%}"


def _picture(context: Context, use: Use) -> Flow:
    name = re.sub(r'[{}"]|\\(?=_)|\\string', "", " ".join(use.raw[-1].split()))
    options = key_values(use.raw[1])
    path = _find(context, name)
    if path is None and context.in_card:
        context.report("missing-image", f"the picture {name} was not found", use.span)
    page = options.get("page", "")
    number = int(page) if re.fullmatch(r"[1-9][0-9]{0,5}", page) else 1
    width = _width(options.get("width", ""))
    return [Image(use.span, name, path, options.get("alt", ""), width, page=number)]


COMMANDS = meanings("includegraphics includesvg", _picture, "s O{} o m")

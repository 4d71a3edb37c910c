"""LaTeX notes in a short notation that tests can compare."""

import re

from notes2cards.model import nodes as ir
from notes2cards.model.mapped import MappedText
from notes2cards.model.source import Source
from notes2cards.model.tree import walk
from notes2cards.tex.definitions import define_from
from notes2cards.tex.formula import read_formula
from notes2cards.tex.macros import MacroTable
from tests.support.notes import read_text


def sketch(nodes):
    """Inlines run together; blocks are parted by ` | `; any other node reads `name<inside>`."""
    joint = (
        " | " if any(isinstance(node, ir.Paragraph | ir.Item | ir.Row) for node in nodes) else ""
    )
    return re.sub(r"[ \n]+", " ", joint.join(map(_sketch, nodes)))


def _sketch(node):
    match node:
        case ir.Text():
            return node.text
        case ir.Math():
            return f"$${node.tex.text}$$" if node.display else f"${node.tex.text}$"
        case ir.Paragraph():
            return sketch(node.children)
        case ir.Styled():
            return f"{node.style}<{sketch(node.children)}>"
        case ir.Statement():
            title = f"({sketch(node.title)})" if node.title else ""
            return f"{node.kind}{title}<{sketch(node.children)}>"
        case ir.Flashcard():
            answer = f" => {sketch(node.answer)}" if node.answer else ""
            return f"card<{sketch(node.children)}{answer}>"
        case ir.Item():
            return f"{sketch(node.marker) or '-'} {sketch(node.children)}"
        case ir.Row():
            return " & ".join(sketch(cell.children) for cell in node.children)
        case ir.Parent():
            return f"{type(node).__name__.lower()}<{sketch(node.children)}>"
    inside = getattr(node, "text", None) or getattr(node, "path", None) or ""
    return f"{type(node).__name__.lower()}<{inside}>"


def sketched(text, **options):
    return sketch(read_text(text, **options).children)


def nodes_of(document, kind):
    return [node for node in walk(document.children) if isinstance(node, kind)]


def document(preamble, body, kind="article"):
    return (
        f"\\documentclass{{{kind}}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def troubles(text, **options):
    """The code and the line of each diagnostic."""
    source = Source("", text)
    diagnostics = read_text(text, **options).diagnostics
    return [(found.code, source.locate(found.span).line) for found in diagnostics]


def formula(text, definitions=""):
    """The `Math` of a formula, and the diagnostics."""
    table, diagnostics = MacroTable(), []
    define_from(definitions, table)
    source = Source("note", text)
    span = source.span(0, len(text))
    return read_formula(MappedText.of(source), span, table, diagnostics, display=False), diagnostics

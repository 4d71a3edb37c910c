"""A tree on one line, so that a test can state all of it."""

from notes2cards.model import nodes as n
from tests.support.notes import read_text


def read_markdown(text, others=None, name="note.md", **options):
    return read_text(text, name, others, **options)


def outline_of(text, others=None, **options):
    return outline(read_markdown(text, others, **options).children)


def outline(nodes):
    """Blocks are parted by ¶, and a line end is ⏎."""
    joiner = "" if any(isinstance(node, n.Text | n.Math | n.Styled) for node in nodes) else " ¶ "
    return joiner.join(map(_one, nodes))


def _one(node):
    inside = outline(node.children) if isinstance(node, n.Parent) else ""
    match node:
        case n.Text():
            return node.text
        case n.Math():
            dollars = "$$" if node.display else "$"
            return f"⟨{dollars}{' '.join(node.tex.text.split())}⟩"
        case n.LineBreak():
            return "⏎"
        case n.Paragraph():
            return "".join(map(_one, node.children))
        case n.Statement() | n.Flashcard():
            return _box(node, inside)
        case n.Styled():
            return f"{node.style}({inside})"
        case n.Blank():
            return f"blank{node.number or ''}({inside}{node.hint and '|' + node.hint})"
        case n.Link():
            return f"link({inside}{f'→{node.url}' if node.url else ''})"
        case n.Image():
            return f"image({node.path}{f' {node.width}' if node.width else ''})"
        case n.Code() | n.CodeBlock():
            return f"code({node.text})"
    return f"{type(node).__name__.lower()}({inside})"


def _box(node, inside):
    is_card = isinstance(node, n.Flashcard)
    kind = "card" if is_card else node.kind
    title = f"[{outline(node.title)}]" if node.title else ""
    label = f"^{node.label}" if node.label else ""
    arrow = " ⇔ " if is_card and node.reversible else " ⇒ "
    answer = arrow + outline(node.answer) if is_card and node.answer else ""
    return f"{kind}{title}{label}({inside}{answer})"

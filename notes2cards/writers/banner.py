"""The banner of a flagged card."""

from notes2cards.model.findings import Finding
from notes2cards.tex.mathjax import Piece, for_mathjax
from notes2cards.writers.escaping import prose
from notes2cards.writers.html import render_piece

_TITLES = {"error": "This card may be wrong", "warning": "This card may have a typo"}
_SOURCE_RULES = frozenset({"mistyped-tex"})
"""Their messages are about the TeX source, whose braces and backslashes typesetting would hide."""


def render_banner(flags: tuple[Finding, ...]) -> str:
    if not flags:
        return ""
    severity = "error" if any(flag.severity == "error" for flag in flags) else "warning"
    paragraphs = "".join(dict.fromkeys(map(_render_flag, flags)))
    return f'<div class="{severity}"><strong>{_TITLES[severity]}</strong>{paragraphs}</div>'


def _render_flag(flag: Finding) -> str:
    message, suggestion = (
        _render_sentence(text, is_source=flag.rule in _SOURCE_RULES)
        for text in (flag.message, flag.suggestion)
    )
    return f"<p>{message}</p>" + (suggestion and f'<p class="suggestion">{suggestion}</p>')


def _render_sentence(text: str, *, is_source: bool) -> str:
    parts = (text[:1].upper() + text[1:]).split("`")
    return "".join(
        _render_tex(part, is_source=is_source) if index % 2 else prose(part)
        for index, part in enumerate(parts)
    )


def _render_tex(tex: str, *, is_source: bool) -> str:
    """Malformed `tex` stays source, since `for_mathjax` would repair what the message quotes."""
    pieces, problems = for_mathjax(tex, display=False)
    if is_source or problems or not any(piece.text.strip() for piece in pieces):
        return render_piece(Piece("source", tex))
    return "".join(map(render_piece, pieces))

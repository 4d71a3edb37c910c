"""Restrict the findings of a shared page to what its cards show.

A source line is kept only within a flagged card. There it is cut at any comment, and at any word
that the rendered card lacks, which covers markup that hides text without knowing that markup.
"""

import re
from collections.abc import Sequence
from html import unescape

from msgspec.structs import replace

from notes2cards.model.entry import Entry, Export
from notes2cards.model.report import Excerpt, Notice
from notes2cards.model.source import Location
from notes2cards.tex.commands import is_known
from notes2cards.writers.page.contents import marked_lines

_ELLIPSIS = "…"
_TOKEN = re.compile(
    r"\\[\\%$]"
    r"|(?P<block><!--|-->|<%|\\(?:if(?!f\b)[a-zA-Z@]*|else|fi)\b|\\(?:begin|end)\s*\{comment\}"
    r"|\\(?:todo|comment|marginpar)\b|</?[a-zA-Z]+(?:\s+[a-z-]+(?:=[^<>]*)?)?>)"
    r"|(?P<comment>%+)"
    r"|\\(?:begin|end)\s*\{[a-zA-Z*]+\}|\[![\w-]+\]"
    r"|\\(?P<command>[a-zA-Z@]+)(?P<argument>\*?\s*[{\[])?"
    r"|(?P<word>[^\W\d_]+|\d+)"
)
_WORD = re.compile(r"\\[a-zA-Z]+|([^\W\d_]+|\d+)")
_HTML_TAG = re.compile(r"<[^>]*>")
_TRANSPARENT_COMMANDS = frozenset({"cloze", "emph", "item"})


def select_shareable_findings(export: Export) -> list[Notice]:
    """Return the findings that flag an exported card, with paths relative to the project root."""
    flagged_entries = {entry.id: entry for entry in export.entries if entry.flagged}
    findings = []
    for notice in export.findings:
        entries = [flagged_entries[id_] for id_ in notice.cards if id_ in flagged_entries]
        if not entries:
            continue
        primary = _restrict_excerpt(notice.excerpt, entries, export.prefixes)
        related = [_restrict_excerpt(other, entries, export.prefixes) for other in notice.related]
        findings.append(
            replace(
                notice,
                excerpt=primary or Excerpt(entries[0].location, ()),
                related=tuple(filter(None, related)),
                cards=tuple(entry.id for entry in entries),
            )
        )
    return findings


def _restrict_excerpt(
    excerpt: Excerpt, entries: Sequence[Entry], prefixes: Sequence[str]
) -> Excerpt | None:
    """Return the part of `excerpt` that one of `entries` shows, if any."""
    for entry in entries:
        card = entry.location
        if excerpt.location.path not in [prefix + card.path for prefix in prefixes]:
            continue
        location = replace(excerpt.location, path=card.path)
        card_text = _extract_card_text(entry)
        if (card.line, card.column) <= _get_start(location) < (card.end_line, card.end_column):
            bounds = card
        elif _is_span_shown(excerpt, card_text):  # A proof lies outside its card's location.
            bounds = location
        else:
            continue
        visible_words = set(_WORD.findall(f"{card_text} {entry.label or ''}"))
        return _censor_excerpt(replace(excerpt, location=location), bounds, visible_words)
    return None


def _get_start(location: Location) -> tuple[int, int]:
    return location.line, location.column


def _extract_card_text(entry: Entry) -> str:
    return unescape(_HTML_TAG.sub(" ", entry.fields.front + entry.fields.back))


def _is_span_shown(excerpt: Excerpt, card_text: str) -> bool:
    span_text = "".join(inside for _, inside, _ in marked_lines(excerpt))
    return "".join(span_text.split()) in "".join(card_text.split())


def _censor_excerpt(excerpt: Excerpt, bounds: Location, visible_words: set[str]) -> Excerpt:
    """Replace with an ellipsis whatever is outside `bounds` or may be hidden on the card."""
    location = excerpt.location
    lines: list[str] = []
    column, end_column = location.column, location.end_column
    for number, (before, inside, after) in enumerate(marked_lines(excerpt), location.line):
        if number == bounds.end_line:
            inside, after = _clip_end(inside, after, bounds.end_column - 1 - len(before))
        if number == bounds.line and before[: bounds.column - 1].strip("> \t"):
            before = _ELLIPSIS + before[bounds.column - 1 :]
        if _find_hidden_token(before, visible_words, is_in_span=False):
            before = _ELLIPSIS
        hidden = _find_hidden_token(inside, visible_words, is_in_span=True)
        if hidden:
            inside, after = inside[: hidden.start()], _ELLIPSIS
        elif later := _find_hidden_token(after, visible_words, is_in_span=False):
            after = after[: later.start()] + _ELLIPSIS
        column = column if lines else len(before) + 1
        end_column = len(before + inside) + 1
        lines.append(before + inside + after)
        if number == bounds.end_line or (hidden and _may_hide_next_lines(hidden, location.path)):
            break
    end_line = location.line + max(0, len(lines) - 1)
    location = replace(location, column=column, end_line=end_line, end_column=end_column)
    return Excerpt(location, tuple(lines), excerpt.label)


def _clip_end(inside: str, after: str, length: int) -> tuple[str, str]:
    """Keep the first `length` characters of `inside + after`."""
    text = inside + after
    kept = text[:length]
    return kept[: len(inside)], kept[len(inside) :] + _ELLIPSIS * bool(text[length:].strip())


def _find_hidden_token(
    text: str, visible_words: set[str], *, is_in_span: bool
) -> re.Match[str] | None:
    """The checker parsed the span's commands. Any other author's macro may hide its argument."""
    for token in _TOKEN.finditer(text):
        name = token["command"]
        if token["block"] or token["comment"]:
            return token
        if token["word"] and token["word"] not in visible_words:
            return token
        if token["argument"] and not (
            is_in_span or name in _TRANSPARENT_COMMANDS or is_known(name)
        ):
            return token
    return None


def _may_hide_next_lines(token: re.Match[str], path: str) -> bool:
    """A TeX comment ends with its line. In Markdown a later `%%` or `<!--` may open a block."""
    if not token["comment"]:
        return True
    return not path.lower().endswith(".tex") and any(
        later["block"] or "%%" in later[0] for later in _TOKEN.finditer(token.string, token.start())
    )

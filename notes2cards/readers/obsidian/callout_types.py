"""What the type of a callout, and its title, say that it is."""

import re
from collections.abc import Mapping
from functools import cache

from notes2cards.model.kind_names import correct_spelling, fold, kind_named, kind_of_word
from notes2cards.model.kinds import CARD_KINDS, FLASHCARD

_CARDS = frozenset(
    {
        "card", "cards", "flashcard", "flashcards", "question", "faq", "anki", "qa", "q", "quiz",
        "cloze", "carte", "karte", "karteikarte", "frage", "domanda", "pregunta", "pergunta",
        "vraag", "pytanie", "вопрос",
    }
)  # fmt: skip
_OWN_NAMES = frozenset(
    {"law", "rule", "note", "nota", "fact", "fait", "satz", "loi", "ley", "lei", "lema", "veta"}
)
"""Whole words, though as short as the abbreviations that are shown spelled out."""
# "Definition", "Theorem 2", "Lemma (Zorn)" and "Definition of a group", but not "Rule of thumb".
_LEADING = re.compile(r"[*_]*([^\W\d_]+)[*_]*(?:\s*(?:$|[\d(:.–—-])|(\s))")
_NAMED = re.compile(
    r"(?:The )?(?:(?!(?i:the|an?|of|on|to|for|about|using|why|how) )\S+ ){1,4}"
    r"((?i:theorem|lemma))[*_]*\s*$"
)
_UNMISTAKABLE = frozenset({"definition", "theorem", "lemma", "corollary", "proposition", "proof"})
_ADVICE = frozenset({"tip", "hint", "warning", "caution", "danger", "error", "bug", "todo"})
_COLOURS = frozenset({"question", "example"})
"""Obsidian's own types, which people also pick for their colour alone."""


def classify(type_name: str, title: str, kinds: Mapping[str, str]) -> tuple[str, str]:
    """The kind of a callout, and the name under which it is shown."""
    word = type_name.lower()
    if own := kinds.get(word):
        return own, type_name.capitalize()
    by_type = _by_type(type_name)
    if title and (by_type[0] == "remark" or (word in _COLOURS and "?" not in title)):
        strict = word in _ADVICE or word in _COLOURS
        return kind_in_title(title, strict=strict) or by_type
    return by_type


def is_card_type(type_name: str, kinds: Mapping[str, str]) -> bool:
    return classify(type_name, "", kinds)[0] in CARD_KINDS


def kind_in_title(title: str, *, strict: bool) -> tuple[str, str] | None:
    """Without a plugin, people write `[!note] Theorem 2` or, less surely, "Zorn's lemma"."""
    if leading := _LEADING.match(title):
        kind = kind_of_word(leading[1])
        is_plural = leading[1].endswith("s") and kind_of_word(leading[1][:-1])
        if kind and not is_plural and (not leading[2] or (kind in _UNMISTAKABLE and not strict)):
            return _by_type(leading[1])
    named = None if strict else _NAMED.match(title)
    return _by_type(named[1]) if named else None


@cache
def _by_type(type_name: str) -> tuple[str, str]:
    word = fold(type_name)
    if word in _CARDS:
        return FLASHCARD, ""
    kind = kind_named(type_name)
    # Obsidian shows `[!defintion]` as a plain box, so the typo goes unnoticed.
    if kind is None and (meant := correct_spelling(word, _UNMISTAKABLE)):
        return meant, meant.capitalize()
    if kind and len(word) <= 4 and word not in _OWN_NAMES:
        return kind, kind.capitalize()
    return kind or "remark", " ".join(re.findall(r"[^\W\d_]+", type_name)).capitalize() or "Note"

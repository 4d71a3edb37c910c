"""The kind that a name in a LaTeX document suggests, such as "Satz", `nthm` or `defbox`."""

import re
from functools import lru_cache

from notes2cards.model.kind_names import kind_named, kind_of_word

_AFFIXED = re.compile(r"(?:n(?!ot)|my|fc|named|boxed|inner|custom)?(.{3,}?)(?:box|star|env|nn)?\*?")
_QUESTION = re.compile(r"(?i)(?:question|frage|domanda|pregunta)\*?")


@lru_cache(maxsize=1024)
def kind_called(name: str) -> str | None:
    if _QUESTION.fullmatch(name):
        return "exercise"  # In Obsidian this word marks a flashcard, so it is no shared name.
    bare = _AFFIXED.fullmatch(name.lower())
    return kind_named(name) or (kind_of_word(bare[1]) if bare else None)

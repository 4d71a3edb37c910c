"""The YAML or JSON at the top of a note."""

import re
from functools import lru_cache
from textwrap import dedent
from typing import Any

from msgspec import Struct

_BLOCK = re.compile(r"---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_NOT_YAML = re.compile(r"\s*+(?:>|[^#:\n]++\n)")
"""Then the first line of the note is a divider."""
_FLOW_MAPPING = re.compile(r"""\s*\{\s*(?:["'}]|[\w-]+\s*:(?!:))""")
_KEY = (
    r"tags?|(?:cards-|anki[- _]?|target[- _])?deck|(?:file|anki|cards)[- _]tags|notes2cards"
    r"|lang(?:uage)?|(?:flash)?cards|anki|cloze|excalidraw-plugin"
)
_ENTRY = re.compile(
    rf"""^["']?({_KEY})["']?[ \t]*:(.*(?:\n[ \t-].*)*)""", re.MULTILINE | re.IGNORECASE
)
_FLOW_TOKEN = re.compile(
    rf"""(?<=[{{,\s])["']?({_KEY})["']?\s*:\s*(\[[^\[\]]*\]|"(?:[^"\\]|\\.)*"|[^,{{}}\n]*)"""
    r"""|"(?:[^"\\\n]|\\.)*"|[{}]""",
    re.IGNORECASE,
)
_NO = ("false", "no", "off", "skip", "ignore")
_YES = ("true", "yes", "on")
_LONGEST_ENTRY = 5000


class FrontMatter(Struct, frozen=True):
    end: int = 0
    deck: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    language: str | None = None
    opted_out: bool = False
    is_drawing: bool = False
    highlights: bool = False
    """Whether every highlight is a blank."""
    plugin_cards: bool = False
    """Whether a key of a card plugin says that `question::answer` is a card here."""
    heading_owns_section: bool = False
    is_export: bool = False


def read_front_matter(text: str) -> FrontMatter:
    """Only our own keys are parsed, each alone, so that a slip in another costs nothing."""
    block = _BLOCK.match(text)
    written = _split_entries(block[1]) if block else None
    if block is None or written is None:
        return FrontMatter()
    entries = {key.lower(): _values(value) for key, value in written}

    def values(*endings: str) -> list[str]:
        return [value for key in entries if key.endswith(endings) for value in entries[key]]

    ours = [value.lower() for value in values("notes2cards")]
    switches = [value.lower() for value in values("cards", "anki")]
    language = "".join(values("lang", "language")[:1]).lower()
    return FrontMatter(
        end=block.end(),
        deck=deck_named("".join(values("deck")[:1])),
        tags=tuple(tag for value in values("tag", "tags") for tag in tags_in(value)),
        language=language[:2] if re.fullmatch(r"[a-z]{2}(?:[-_]\w+)?", language) else None,
        opted_out=any(value in _NO for value in switches),
        is_drawing="excalidraw-plugin" in entries,
        highlights="highlights" in ours or any(value.lower() in _YES for value in values("cloze")),
        plugin_cards=any(key == "cards-deck" or key.startswith("target") for key in entries),
        heading_owns_section="flashcards" in entries,
        is_export="export" in ours,
    )


def _split_entries(block: str) -> list[tuple[str, str]] | None:
    """Return our top-level keys with the text of their values, or None if `block` is prose."""
    if not _FLOW_MAPPING.match(block):
        return None if _NOT_YAML.match(block) else _ENTRY.findall(dedent(block))
    entries, depth = [], 0
    for token in _FLOW_TOKEN.finditer(block):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[1] and depth == 1:
            entries.append((token[1], " " + token[2]))
    return entries


def deck_named(name: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in name.split("::"))))


def tags_in(text: str) -> tuple[str, ...]:
    """Anki nests tags with `::` where Obsidian does with `/`."""
    return tuple(tag.replace("/", "::") for tag in re.findall(r"[^\s,#]+", text))


@lru_cache(maxsize=1024)
def _values(written: str) -> list[str]:
    """Notes share their tags, and YAML is slow."""
    import yaml

    try:
        # People write `- #tag`, which YAML would take for a comment.
        entry = "key:" + re.sub(r"(?<=[\s\[,])#(?=\w)", "", written[:_LONGEST_ENTRY])
        value: Any = yaml.load(entry.expandtabs(2), yaml.BaseLoader)["key"]
    except (yaml.YAMLError, RecursionError, KeyError):
        value = written.partition("\n")[0].strip()
    return [each for each in (value if isinstance(value, list) else [value]) if type(each) is str]

"""What a vault's settings say. This runs on every build, so its imports are light."""

import posixpath
import re
from typing import Any

import msgspec

from notes2cards.model.errors import UserError
from notes2cards.model.nodes import Style
from notes2cards.model.resolver import Resolver

_MARKS = ("app.json", "appearance.json", "core-plugins.json", "workspace.json")
_TEMPLATE_SETTINGS = (
    ("templates.json", "folder"),
    ("daily-notes.json", "template"),
    ("plugins/templater-obsidian/data.json", "templates_folder"),
    ("plugins/quickadd/data.json", "templateFolderPath"),
)
_TEMPLATE_FOLDER = re.compile(r"(?:^|/)[\W\d_]*(?:z+[\W_])?(?:templates?|vorlagen)/", re.IGNORECASE)


class Vault(msgspec.Struct, frozen=True):
    """`root` is a project path; the other paths are relative to it."""

    root: str = ""
    templates: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    strict_line_breaks: bool = False
    preamble: str = ""
    card_tags: tuple[str, ...] = ("flashcards",)
    separators: tuple[str, ...] = ("::", ":::", "?", "??")
    """Spaced Repetition's: on one line, reversed, on a line of its own, reversed."""
    end_marker: str = ""
    blank_styles: tuple[Style, ...] = ("highlight",)
    all_for_repetition: bool = False
    """Whether the plugin takes its decks from folders, and so needs no tag."""
    note_starts: tuple[str, ...] = ("START", "ANKI")
    """Obsidian_to_Anki's keywords."""
    note_ends: tuple[str, ...] = ("END",)

    def excludes(self, path: str) -> bool:
        """Whether a file is a template, a drawing or one of Obsidian's "excluded files"."""
        if self.is_ignored(path):
            return True
        path = path[len(self.root) :].lstrip("/")
        if path.lower().endswith(".excalidraw.md"):
            return True
        if any(path.startswith(f"{name}/") or path == f"{name}.md" for name in self.templates):
            return True
        return not self.templates and _TEMPLATE_FOLDER.search(path) is not None

    def is_ignored(self, path: str) -> bool:
        """Return whether `path` is one of Obsidian's "excluded files"."""
        path = path[len(self.root) :].lstrip("/")
        return any(_filter_matches(pattern, path) for pattern in self.ignored)


def vault_of(path: str, resolver: Resolver) -> Vault:
    return resolver.fact(vault_around, posixpath.dirname(path))


def vault_around(resolver: Resolver, folder: str) -> Vault:
    """The nearest folder with Obsidian's settings is the vault; failing that, the project is."""
    if folder and not any(resolver.find(f"{folder}/.obsidian/{name}") for name in _MARKS):
        return resolver.fact(vault_around, posixpath.dirname(folder.rstrip("/")))

    def settings(name: str) -> dict[str, Any]:
        return _settings(resolver, posixpath.join(folder, ".obsidian", name))

    app, usual = settings("app.json"), Vault()
    repetition = _table(settings("plugins/obsidian-spaced-repetition/data.json").get("settings"))
    to_anki = _table(settings("plugins/obsidian-to-anki-plugin/data.json").get("settings"))
    keywords = _table(to_anki.get("Syntax"))
    templates = [_text(settings(name).get(key)) for name, key in _TEMPLATE_SETTINGS]
    separators = [
        _text(repetition.get(f"{lines}{way}CardSeparator"))
        for lines in ("singleLine", "multiline")
        for way in ("", "Reversed")
    ]
    return Vault(
        root=folder,
        templates=tuple(filter(None, (name.strip("/").removesuffix(".md") for name in templates))),
        ignored=_texts(app.get("userIgnoreFilters")),
        strict_line_breaks=app.get("strictLineBreaks") is True,
        preamble=_text(settings("plugins/obsidian-latex/data.json").get("preamblePath")),
        card_tags=tuple(tag.lstrip("#").lower() for tag in _texts(repetition.get("flashcardTags")))
        or usual.card_tags,
        separators=tuple(a or b for a, b in zip(separators, usual.separators, strict=True)),
        end_marker=_text(repetition.get("multilineCardEndMarker")),
        blank_styles=_blank_styles(repetition),
        all_for_repetition=repetition.get("convertFoldersToDecks") is True,
        note_starts=usual.note_starts + _texts([_text(keywords.get("Begin Note")).strip("% ")]),
        note_ends=usual.note_ends + _texts([_text(keywords.get("End Note")).strip("% ")]),
    )


def _blank_styles(repetition: dict[str, Any]) -> tuple[Style, ...]:
    """Newer versions of the plugin list patterns, and older ones have a switch for each."""
    patterns = " ".join(_texts(repetition.get("clozePatterns")))
    highlights = "==" in patterns if patterns else repetition.get("convertHighlightsToClozes", True)
    bold = "**" in patterns if patterns else repetition.get("convertBoldTextToClozes")
    wanted: dict[Style, object] = {"highlight": highlights, "strong": bold}
    return tuple(style for style in wanted if wanted[style])


def _filter_matches(pattern: str, path: str) -> bool:
    """A filter is the start of a path, or a regular expression between slashes."""
    if len(pattern) > 2 and pattern[0] == pattern[-1] == "/":
        try:
            return re.search(pattern[1:-1], path, re.IGNORECASE) is not None
        except re.error:
            return False
    return path.lower().startswith(pattern.lower())


def _settings(resolver: Resolver, path: str) -> dict[str, Any]:
    """Like Obsidian, take a damaged file for an empty one."""
    try:
        source = resolver.read(path)
        return _table(msgspec.json.decode(source.text)) if source else {}
    except (UserError, msgspec.DecodeError, RecursionError):
        return {}


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _texts(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_text, value))) if isinstance(value, list) else ()

"""Wikilinks, Markdown links and pictures, and how Obsidian finds the file that one names."""

import posixpath
import re
from typing import TYPE_CHECKING
from urllib.parse import unquote

from notes2cards.model.nodes import Image, Link, Node, Nodes, Text
from notes2cards.model.resolver import Resolver
from notes2cards.model.source import Span
from notes2cards.readers.namesakes import find_nearest_path
from notes2cards.readers.obsidian.vault import Vault

if TYPE_CHECKING:
    from notes2cards.readers.obsidian.passage import Passage

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".avif", ".tif", ".tiff")
_DRAWINGS = (".excalidraw", ".excalidraw.md")
_ATTACHMENTS = (".pdf", ".mp3", ".mp4", ".m4a", ".wav", ".ogg", ".webm", ".mov", ".canvas", ".base")
_SIZE = re.compile(r"(\d{1,5})(%?)(?:x\d+)?")
_WEB = re.compile(r"(?:https?|mailto):", re.IGNORECASE)
_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PLACEMENTS = frozenset({"center", "centre", "left", "right", "invert", "inline"})


class Transclusion(Link, frozen=True):
    """`![[note#part]]`, until the whole note is read and `embeds` replaces it."""

    target: str = ""


def wikilink(passage: "Passage", start: int, end: int) -> Node:
    raw, span = passage.raw(start, end), passage.span(start, end)
    embedded = raw[0] == "!"
    target, _, alias = raw[2 + embedded : -2].partition("|")
    target = target.removesuffix("\\").strip()
    name = target.partition("#")[0].strip()
    if embedded and name.lower().endswith(_PICTURES + _DRAWINGS):
        options = passage.inner(end - 2 - len(alias), end - 2).get_visible_text(0, len(alias))
        return _local_picture(passage, span, name, options)
    if alias.strip() and not (embedded and _SIZE.fullmatch(alias)):
        alias_start = end - 2 - len(alias)
        if any(mark in alias for mark in ("$", "*", "%%", "<")):
            children = passage.inner(alias_start, end - 2).inlines(0, len(alias))
        else:
            children = (Text(passage.span(alias_start, end - 2), alias),)
    else:
        shown = _shown(target)
        exact = shown == raw[2:-2]
        children = (Text(passage.span(start + 2, end - 2) if exact else span, shown),)
    if embedded and not name.lower().endswith(_ATTACHMENTS):
        passage.note.has_embeds = True
        return Transclusion(span, children, target=target)
    return Link(span, children)


def markdown_link(span: Span, children: Nodes, url: str) -> Link:
    return Link(span, children, url if _WEB.match(url) else None)


def markdown_image(passage: "Passage", span: Span, label: str, url: str) -> Node:
    target = unquote(url)
    name = target.partition("#")[0].lower()
    if name.endswith(".md") and not name.endswith(_DRAWINGS) and not _REMOTE.match(url):
        passage.note.has_embeds = True
        return Transclusion(span, (Text(span, label or _shown(target)),), target=target)
    return picture(passage, span, url, label)


def picture(passage: "Passage", span: Span, url: str, options: str) -> Image:
    """A picture named by a URL. A remote one is never fetched."""
    if url[:5].lower() == "data:":
        return Image(span, "pasted picture", None, *_picture_options(options), data=url)
    if _REMOTE.match(url):
        message = "this picture is not a file of the vault, and nothing is downloaded"
        passage.note.report("remote-image", message, span)
        name = url if _WEB.match(url) else unquote(url)
        return Image(span, name, None, *_picture_options(options))
    return _local_picture(passage, span, unquote(url.partition("#")[0]), options)


def find_file(name: str, origin: str, vault: Vault, resolver: Resolver) -> str | None:
    """Beside the note, else from the top of the vault, else the nearest file of that name."""
    folder = posixpath.dirname(origin)
    name = name.replace("\\", "/")
    for base in (vault.root,) if name.startswith("/") else (folder, vault.root):
        if found := resolver.find(posixpath.join(base, name.lstrip("/"))):
            return found
    if nearest := find_nearest_path(resolver, name.lstrip("./"), folder):
        return nearest
    # Of several files in other folders than the one named, any would be a guess.
    namesakes = resolver.named(posixpath.basename(name))
    return namesakes[0] if len(namesakes) == 1 else None


def _local_picture(passage: "Passage", span: Span, name: str, options: str) -> Image:
    note = passage.note
    names = [name]
    if name.lower().endswith(_DRAWINGS):  # Excalidraw can keep a picture beside each drawing.
        stem = name.removesuffix(".md")
        names = [f"{stem}{variant}" for variant in (".svg", ".png", ".light.svg", ".light.png")]
    found = (find_file(each, passage.path, note.vault, note.resolver) for each in names)
    path = next(filter(None, found), None)
    if path is None:
        note.report("missing-image", f"the picture {name} was not found", span)
    return Image(span, name, path, *_picture_options(options))


def _picture_options(options: str) -> tuple[str, str | None]:
    """The description and the width in `A plot|center|400`."""
    alt, width = "", None
    for option in options.replace("\\|", "|").split("|"):
        if size := _SIZE.fullmatch(option.strip()):
            width = size[1] + (size[2] or "px")
        elif option.strip().lower() not in _PLACEMENTS:
            alt = alt or option.strip()
    return alt, width


def _shown(target: str) -> str:
    """A link with no alias shows the note's name and the heading, but no folder or block id."""
    name, *parts = target.split("#")
    name = posixpath.basename(name).removesuffix(".md")
    headings = [part for part in parts if not part.startswith(("^", "page="))]
    return " > ".join(filter(None, [name, *headings])) or target.lstrip("#^") or " "

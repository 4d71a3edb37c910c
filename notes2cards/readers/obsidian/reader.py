"""One Obsidian note to a `Document`."""

from notes2cards.model.document import Document
from notes2cards.model.kinds import CARD_KINDS
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source
from notes2cards.model.typos import finalise_diagnostics
from notes2cards.readers.obsidian.embeds import with_embeds
from notes2cards.readers.obsidian.front_matter import read_front_matter
from notes2cards.readers.obsidian.parsing import Parsed
from notes2cards.readers.obsidian.plugins.obsidian_to_anki import file_settings
from notes2cards.readers.obsidian.plugins.spaced_repetition import deck_of_tag
from notes2cards.readers.obsidian.vault import vault_of
from notes2cards.readers.run_in import with_run_in_statements


def read(source: Source, resolver: Resolver, options: ReadOptions) -> Document:
    front_matter = read_front_matter(source.text)
    vault = vault_of(source.path, resolver)
    excluded = vault.excludes(source.path) and not front_matter.is_export
    if excluded or front_matter.opted_out or front_matter.is_drawing:
        return Document(source.path)
    parsed = Parsed(source, front_matter, resolver, options)
    note = parsed.note
    children = with_embeds(parsed) if note.has_embeds else parsed.children
    if not note.is_export:
        children = with_run_in_statements(children, kinds=CARD_KINDS)
    deck, tags = ((), ()) if note.is_export else file_settings(source.text)
    tags += tuple(tag for tag in front_matter.tags if deck_of_tag(tag, vault.card_tags) is None)
    return Document(
        source.path,
        children,
        finalise_diagnostics(note.diagnostics, children),
        deck=front_matter.deck or deck,
        tags=tuple(dict.fromkeys(tags)),
        language=front_matter.language,
    )

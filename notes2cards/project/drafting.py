"""From cards as trees to the flat records that the cache holds."""

from collections.abc import Iterable
from importlib import import_module
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from notes2cards.cards.failures import describe_exception
from notes2cards.cards.fingerprint import fingerprints
from notes2cards.model.card import Card, Skipped
from notes2cards.model.document import Document
from notes2cards.model.entry import Fields, MediaFile
from notes2cards.model.errors import UserError
from notes2cards.model.findings import Diagnostic
from notes2cards.model.tree import plain_text, shorten
from notes2cards.project.note import Draft, Needs, Note
from notes2cards.project.placement import Tagger, deck_name
from notes2cards.project.project import Project

_LONGEST_GIST = 70


class _Rendered(NamedTuple):
    fields: Fields = Fields()
    media: tuple[MediaFile, ...] = ()
    body: str = ""
    revision: str = ""


def draft(
    project: Project,
    document: Document,
    note: Note,
    cards: list[Card],
    needs: Needs,
    media_folder: Path,
) -> Note:
    """The note with its cards added."""
    rendered: Iterable[_Rendered | Skipped] = repeat(_Rendered())
    diagnostics: list[Diagnostic] = []
    if needs.fields and cards:
        rendered, diagnostics = _render(project, cards, needs.body, media_folder)
    source, tagger = project.source(note.path), Tagger(document)
    numbers = {finding: number for number, finding in enumerate(note.findings)}
    default_deck, drafts, skipped = deck_name(document.deck), [], list(note.skipped)
    for card, fingerprint, result in zip(
        cards, fingerprints(cards, tagger.section), rendered, strict=False
    ):
        if isinstance(result, Skipped):
            skipped.append(result)
            diagnostics += [result.error] if result.error else []
            continue
        tags, title = tagger.tags(card), plain_text(card.title)
        drafts.append(
            Draft(
                kind=card.kind,
                label=card.label,
                title=title,
                location=source.locate(card.span),
                derived=card.derived,
                flagged=bool(card.flags),
                flags=tuple(numbers[flag] for flag in card.flags if flag in numbers),
                deck=deck_name(card.deck) if card.deck else default_deck,
                tags=tags,
                fingerprint=fingerprint,
                exported_id=card.id,
                content=result.revision,
                fields=result.fields,
                media=result.media,
                body=result.body,
                gist=shorten(title or plain_text(card.prompt[:1]), _LONGEST_GIST),
            )
        )
    everything = tuple(dict.fromkeys([*note.diagnostics, *diagnostics]))
    skipped.sort(key=lambda item: item.span)
    return replace(note, drafts=tuple(drafts), skipped=tuple(skipped), diagnostics=everything)


def _render(
    project: Project, cards: list[Card], writer: str, media_folder: Path
) -> tuple[list[_Rendered | Skipped], list[Diagnostic]]:
    from notes2cards.media.store import MediaStore
    from notes2cards.project.revision import RevisionHasher
    from notes2cards.writers.fields import render_fields

    store = MediaStore(project.resolver, media_folder)
    store.prepare(tuple(n for c in cards for n in c.title + c.prompt + c.answer + c.proof))
    render_body = import_module(writer).render_body if writer else lambda card, store: ""
    hasher, rendered = RevisionHasher(project, store), list[_Rendered | Skipped]()
    for card in cards:
        try:
            fields, media = render_fields(card, store)
            revision = hasher.compute_revision(card, fields)
            rendered.append(_Rendered(fields, media, render_body(card, store), revision))
        except (OSError, UserError, RecursionError):
            raise
        except Exception as error:
            rendered.append(describe_exception(card.kind, card.span, error))
    return rendered, store.diagnostics

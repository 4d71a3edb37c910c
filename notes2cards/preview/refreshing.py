"""Bringing the page up to date after a save."""

from msgspec.structs import replace

from notes2cards.preview.runs import Run, run
from notes2cards.preview.server import Server
from notes2cards.project.batch import Progress
from notes2cards.project.project import Request

_READING_SECONDS = 0.5
_CHECKING_SECONDS = 0.15
_READING = Run(b'{"reading":true}', "reading", {})


def refresh(server: Server, request: Request, progress: Progress | None, *, check: bool) -> Run:
    """Checking a long note takes several times as long as reading it, so its cards go ahead.

    That takes two runs, which only the cache makes cheap.
    """
    previous = server.run or _READING
    check_later = check and request.cache
    with server.if_slow(_READING_SECONDS, replace(_READING, media=previous.media)):
        latest = run(request, previous, progress, check=check and not check_later)
    if check_later and latest.deck:
        # With `export-flagged = false`, the unchecked run has cards that the deck lacks.
        if all(part.project.settings.export_flagged for part in latest.deck.parts):
            provisional = latest.provisional()
        else:
            provisional = replace(_READING, media=previous.media)
        previous = replace(previous, media={**previous.media, **latest.media})
        with server.if_slow(_CHECKING_SECONDS, provisional):
            latest = run(request, previous, progress, check=True)
    server.publish(latest)
    return latest

"""One pass over the notes, turned into what the server hands out."""

from collections import Counter
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct, field

from notes2cards.model.errors import UserError
from notes2cards.model.report import Notice
from notes2cards.preview.problems import ProblemState, find_problems
from notes2cards.project.assembly import Deck, assemble
from notes2cards.project.batch import Progress
from notes2cards.project.directives import OPTED_OUT
from notes2cards.project.note import Needs
from notes2cards.project.project import Request
from notes2cards.writers.page.contents import as_notice, contents, serialize_notice


class Run(Struct, frozen=True):
    """A finished run has a `deck` or a `failure`. `media` holds the pictures by URL."""

    json: bytes
    version: str
    media: Mapping[str, bytes]
    deck: Deck | None = None
    failure: str = ""
    problem_state: ProblemState = field(default_factory=ProblemState)

    def provisional(self) -> "Run":
        """The same cards, with word that the checker's findings are still to come."""
        return Run(b'{"unchecked":%b}' % self.json, f"unchecked-{self.version}", self.media)


def run(request: Request, previous: Run, progress: Progress | None, *, check: bool) -> Run:
    """After a failure the page keeps its cards, so the pictures of `previous` are kept too."""
    try:
        with assemble(request, Needs(check=check, fields=True), progress=progress) as deck:
            return _succeeded(deck, previous)
    except UserError as error:
        failure = str(error)
    except OSError as error:
        failure = f"{error.filename or 'cannot go on'}: {error.strerror or error}"
    json = msgspec.json.encode({"failure": failure.encode(errors="replace").decode()})
    return Run(json, _version(json), previous.media, None, failure, previous.problem_state)


def _succeeded(deck: Deck, previous: Run) -> Run:
    known = previous.media
    files = {media.name: media.file for entry in deck.entries for media in entry.media}
    urls = {name: f"/media/{quote(name)}" for name in files}
    # A picture is named by its content, so one that was read before is still right.
    media = {url: known.get(url) or Path(files[name]).read_bytes() for name, url in urls.items()}
    report, name = deck.report, deck.parts[0].project.top_deck
    skipped = _skipped_with_source(deck)
    shown = contents(
        name,
        deck.entries,
        urls,
        report.findings,
        skipped,
        report.diagnostics,
        deck.shown_paths,
    )
    notices = [*report.diagnostics, *(item for item in skipped if item.message != OPTED_OUT)]
    settings = [part.project.settings for part in deck.parts]
    card_counts = Counter(deck.shown_paths.values())
    state = find_problems(previous.problem_state, settings, card_counts, notices)
    problems = list(map(serialize_notice, state.problems))
    json = msgspec.json.encode({"contents": shown, "problems": problems})
    return Run(json, _version(json), media, deck, problem_state=state)


def _skipped_with_source(deck: Deck) -> list[Notice]:
    notes = {p.project.shown(path): (p.project, path) for p in deck.parts for path in p.scope.notes}
    notices = []
    for item in deck.skipped:
        where, lines = item.location, []
        if where.path in notes:
            project, path = notes[where.path]
            lines = project.source(path).lines[where.line - 1 : where.end_line]
        notices.append(as_notice(item, lines))
    return notices


def _version(json: bytes) -> str:
    return blake2b(json, digest_size=12).hexdigest()

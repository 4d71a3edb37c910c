"""Writing a deck to a file."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from notes2cards.model.errors import UserError
from notes2cards.project.assembly import Deck, assemble
from notes2cards.project.atomic import replacing
from notes2cards.project.batch import Progress
from notes2cards.project.note import Needs
from notes2cards.project.overwriting import choose_default_output, require_overwritable
from notes2cards.project.project import Request
from notes2cards.project.saving import require_current, save_ledgers
from notes2cards.project.stamping import StampPolicy
from notes2cards.temporary import remove_stale_paths

WRITERS = {
    ".apkg": "notes2cards.writers.anki",
    ".md": "notes2cards.writers.markdown",
    ".html": "notes2cards.writers.page",
    ".json": "notes2cards.writers.json",
}


class Built(Struct):
    """`file` is None where there was no card to write."""

    deck: Deck
    file: Path | None
    new_ledgers: list[str] = []


def build(
    request: Request,
    output: Path | None = None,
    *,
    check: bool = True,
    locked: bool = False,
    resend: bool = False,
    progress: Progress | None = None,
) -> Built:
    suffix = output.suffix.lower() if output else ".apkg"
    if suffix not in WRITERS:
        raise UserError(f"cannot write {output}: the name must end in {', '.join(WRITERS)}")
    writer = import_module(WRITERS[suffix])
    if output:
        require_overwritable(output, WRITERS[suffix], request)
    body = WRITERS[suffix] if hasattr(writer, "render_body") else ""
    needs = Needs(check=check, fields=True, body=body)
    policy = StampPolicy(locked=locked, resend=resend, writes_package=suffix == ".apkg")
    with assemble(request, needs, to_save=True, policy=policy, progress=progress) as deck:
        _remove_stale_temporaries(deck)
        if locked:
            require_current(deck)
        if not (deck.entries or deck.changes.removed):
            return Built(deck, None)
        target = output or choose_default_output(deck)
        if not output:
            require_overwritable(target, WRITERS[suffix], request)
        try:
            with replacing(target) as file:
                writer.write(deck.export(target.absolute()), file)
                file.flush()
                # No deck may exist whose ids the ledger lacks.
                return Built(deck, target, save_ledgers(deck))
        except OSError as error:
            raise UserError(f"cannot write {target}: {error.strerror or error}") from None


def _remove_stale_temporaries(deck: Deck) -> None:
    """Remove what killed runs left beside the notes and in the system's temporary directory."""
    from tempfile import gettempdir

    for part in deck.parts:
        for directory in part.project.files.tree.staging_parents:
            remove_stale_paths(directory)
    with suppress(OSError):
        remove_stale_paths(Path(gettempdir()))

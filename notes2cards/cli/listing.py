"""`notes2cards list`."""

from collections.abc import Iterator
from itertools import groupby

import click

from notes2cards.cli import options
from notes2cards.cli.output import progress_bar, say, show_diagnostics
from notes2cards.cli.summary import anki_search
from notes2cards.project.assembly import Deck, assemble
from notes2cards.project.completeness import require_no_internal_error
from notes2cards.project.listing import listing
from notes2cards.project.note import Needs
from notes2cards.project.project import Request
from notes2cards.writers.reports.json import as_json
from notes2cards.writers.reports.terminal import counted, harmless


@click.command("list", short_help="List the cards, or what gave none and why.")
@options.takes_request
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="json holds both the cards and what was skipped.",
)
@click.option("--skipped", is_flag=True, help="List the statements that gave no card.")
@click.option("--removed", is_flag=True, help="Print the Anki search for all removed cards.")
@options.no_check
@options.verbose
def command(
    request: Request, form: str, skipped: bool, removed: bool, no_check: bool, verbose: bool
) -> None:
    """List the cards that `build` would make of each PATH (a file or folder, `.` by default).

    Nothing is written into the notes' folder.
    """
    with (
        progress_bar() as progress,
        assemble(request, Needs(check=not no_check), progress=progress) as deck,
    ):
        if form == "json":
            say(as_json(listing(deck)), end="")
        else:
            lines = _removed(deck) if removed else _skipped(deck) if skipped else _cards(deck)
            say("".join(line + "\n" for line in lines), end="")
            show_diagnostics(deck.report, everything=verbose)
            card_count = counted(len(deck.entries), "card")
            say(f"{card_count}, {len(deck.skipped):,} skipped.", aside=True)
    require_no_internal_error(deck.report)


def _cards(deck: Deck) -> Iterator[str]:
    for name, entries in groupby(sorted(deck.entries, key=lambda e: e.deck), lambda e: e.deck):
        yield click.style(harmless(name), bold=True)
        for entry in entries:
            line = f"  {deck.place(entry)}: {entry.kind}: {entry.gist}"
            flag = click.style(" [flagged]", fg="red") if entry.flagged else ""
            yield harmless(line).rstrip() + flag


def _skipped(deck: Deck) -> Iterator[str]:
    for item in deck.skipped:
        yield harmless(f"{item.location.path}:{item.location.line}: {item.kind}: {item.reason}")


def _removed(deck: Deck) -> Iterator[str]:
    if ids := deck.removed_ids():
        yield anki_search(ids)

"""`notes2cards preview`."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from notes2cards.cli import options
from notes2cards.cli.output import progress_bar, say
from notes2cards.project.project import Request
from notes2cards.project.root import group_by_root
from notes2cards.writers.reports.terminal import counted, harmless

if TYPE_CHECKING:
    from notes2cards.preview.runs import Run


@click.command("preview", short_help="Show the cards in a browser, and follow every save.")
@options.takes_request
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Serve on this port; 0 is any free one.  [default: 8642 if it is free]",
)
@click.option("--no-open", is_flag=True, help="Only print the address; open no browser.")
@options.no_check
def command(request: Request, port: int | None, no_open: bool, no_check: bool) -> None:
    """Show the cards of the notes at each PATH (a file or folder, `.` by default) in a browser.

    They look as they will in Anki, with each finding beside its card, and the page refreshes when
    you save. Click a card to flip it, or press ? for the keys. Only this computer can reach the
    page, it needs no internet, and nothing is written into the notes' folder. Ctrl-C stops it.

    For a page to pass on, use `notes2cards build -o cards.html`.
    """
    import webbrowser
    from threading import Thread

    from notes2cards.preview.refreshing import refresh
    from notes2cards.preview.server import serving
    from notes2cards.preview.watching import saves

    roots = list(group_by_root(request.paths))
    with suppress(KeyboardInterrupt), serving(port) as server:
        say(f"Preview at {click.style(server.address, bold=True)} (Ctrl-C stops it)")
        if not no_open:
            # Some browsers are waited for until they close.
            Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        for _ in saves(request, roots):
            earlier = server.run
            with progress_bar() as progress:
                latest = refresh(server, request, progress, check=not no_check)
            if not earlier or earlier.version != latest.version:
                clock = click.style(time.strftime("%H:%M:%S"), dim=True)
                say(f"{clock} {_outcome(latest)}", aside=True)


def _outcome(run: "Run") -> str:
    if run.deck is None:
        return click.style(harmless(run.failure), fg="red")
    flagged = sum(entry.flagged for entry in run.deck.entries)
    cards = counted(len(run.deck.entries), "card")
    return f"{cards}: {flagged:,} flagged, {len(run.deck.skipped):,} skipped"

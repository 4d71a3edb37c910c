"""`notes2cards build`."""

from pathlib import Path

import click

from notes2cards.cli import options
from notes2cards.cli.output import progress_bar, say, show_diagnostics
from notes2cards.cli.summary import build_summary
from notes2cards.project.building import build
from notes2cards.project.completeness import require_no_internal_error
from notes2cards.project.project import Request
from notes2cards.writers.reports.terminal import grouped


@click.command("build", short_help="Write the cards as an Anki deck, or in another format.")
@options.takes_request
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="A file ending in .apkg, .md, .html or .json.  [default: PROJECT.apkg]",
)
@options.no_check
@click.option("--locked", is_flag=True, help="Fail if the ledger is out of date, as in CI.")
@click.option(
    "--resend", is_flag=True, help="Renew the timestamps of the corrections that may be pending."
)
@options.verbose
def command(
    request: Request, output: Path | None, no_check: bool, locked: bool, resend: bool, verbose: bool
) -> None:
    """Write the cards of the notes at each PATH (a file or folder, `.` by default).

    Import the deck in Anki with File > Import. Build and import again whenever the notes change:
    cards are updated and keep their reviews, by way of the ledger notes2cards.lock. A card whose
    mathematics is wrong is exported with a warning on its back.
    """
    with progress_bar() as progress:
        built = build(
            request, output, check=not no_check, locked=locked, resend=resend, progress=progress
        )
    show_diagnostics(built.deck.report, everything=verbose)
    for line in grouped(built.deck.report.findings, everything=verbose):
        say(line, aside=True)
    say("\n".join(build_summary(built)))
    require_no_internal_error(built.deck.report)

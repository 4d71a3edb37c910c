"""`notes2cards sync`."""

import os
from collections.abc import Iterator

import click

from notes2cards.cli import options
from notes2cards.cli.output import on_terminal, progress_bar, say, show_diagnostics
from notes2cards.cli.summary import about_hidden, about_ledgers, anki_search, overview
from notes2cards.model.entry import Entry
from notes2cards.project.assembly import Deck, assemble
from notes2cards.project.completeness import require_no_internal_error
from notes2cards.project.note import Needs
from notes2cards.project.project import Request
from notes2cards.project.saving import save_ledgers
from notes2cards.project.stamping import StampPolicy
from notes2cards.sync.apply import apply_plan
from notes2cards.sync.client import Client
from notes2cards.sync.plan import REMOVED_TAG, Plan, make_plan
from notes2cards.writers.reports.terminal import counted, harmless

_ASK_ABOVE = 20
_DIRECT_IMPORT_NOTICE = (
    "AnkiConnect's import may have switched on three options under File > Import: merging note "
    "types, learning progress and deck presets. Check them before you import someone else's deck."
)


@click.command("sync", short_help="Bring a running Anki in step with the notes.")
@options.takes_request
@click.option("--dry-run", is_flag=True, help="Show the plan, and change nothing.")
@click.option(
    "--yes",
    is_flag=True,
    help=f"Suspend more than {_ASK_ABOVE} cards without asking. Implies --no-dialog.",
)
@click.option("--no-dialog", is_flag=True, help="Add new cards without Anki's import dialog.")
@options.no_check
@options.verbose
def command(
    request: Request, dry_run: bool, yes: bool, no_dialog: bool, no_check: bool, verbose: bool
) -> None:
    """Add, update and move the cards of each PATH (`.` by default) in a running Anki.

    Anki needs the add-on AnkiConnect (2055492159). Your reviews and your own tags are kept, and a
    card that you refiled stays where it is. Removed cards are suspended and tagged; nothing is
    deleted. Importing a built deck and syncing can be mixed freely.
    """
    needs, policy = Needs(check=not no_check, fields=True), StampPolicy(can_reposition=True)
    uses_dialog = on_terminal() and not (yes or no_dialog)
    with (
        progress_bar() as bar,
        assemble(request, needs, to_save=True, policy=policy, progress=bar) as deck,
    ):
        settings = deck.parts[0].project.settings.sync
        client = Client(settings.address, os.environ.get("NOTES2CARDS_API_KEY") or settings.api_key)
        plan = make_plan(deck, client)
        ledgers = [] if dry_run else save_ledgers(deck)
        show_diagnostics(deck.report, everything=verbose)
        say("\n".join([*overview(deck), *about_hidden(deck.changes), *about_ledgers(ledgers)]))
        if dry_run or verbose:
            say("".join(harmless(line) + "\n" for line in _steps(plan, deck)), end="")
        for entry in plan.detached:
            location = harmless(deck.place(entry))
            say(f"Skipped {location}: its note in Anki now has another note type or key.")
        if dry_run:
            say(f"Dry run, nothing was changed. It would leave {_counts(plan)}.")
        else:
            if len(plan.suspend) > _ASK_ABOVE and not yes and not _may_suspend(plan):
                say("They stay as they are; `notes2cards sync --yes` suspends them.")
                plan.suspend = []
            apply_plan(plan, deck, client, _announce_dialog if uses_dialog else None)
            say(f"{click.style('Synced:', fg='green', bold=True)} {_counts(plan)}.")
            if plan.suspend:
                say(f"The search tag:{REMOVED_TAG} finds the removed cards.")
            if plan.add and not uses_dialog:
                say(_DIRECT_IMPORT_NOTICE)
    require_no_internal_error(deck.report)


def _announce_dialog() -> None:
    say("Click Import in Anki to add the new cards, or press Ctrl-C to stop.", aside=True)


def _may_suspend(plan: Plan) -> bool:
    say("This search finds the cards that are no longer in the notes:")
    say("  " + anki_search([note.key for note, _ in plan.suspend]))
    try:
        return click.confirm(f"Suspend {counted(len(plan.suspend), 'card')}?", err=True)
    except click.Abort as abort:
        if not isinstance(abort.__context__, EOFError):
            raise
        say("", aside=True)
        return False


def _counts(plan: Plan) -> str:
    counts = {
        "added": len(plan.add),
        "updated": len(plan.update),
        "moved": len(plan.move),
        "repositioned": len(plan.reposition),
        "unsuspended": len(plan.restore),
        "suspended": len(plan.suspend),
    }
    done = [f"{count:,} {what}" for what, count in counts.items() if count]
    return ", ".join([*done, f"{plan.unchanged:,} unchanged"])


def _steps(plan: Plan, deck: Deck) -> Iterator[str]:
    def name(entry: Entry) -> str:
        return f"{deck.place(entry)} {entry.gist}"

    entries = {entry.id: entry for entry in deck.entries}
    yield from (f"  add        {name(entry)}" for entry in plan.add)
    yield from (f"  update     {name(update.entry)}" for update in plan.update)
    yield from (f"  move       {name(entry)}, to {entry.deck}" for _, entry in plan.move)
    yield from (f"  reposition {name(item.entry)}" for item in plan.reposition)
    yield from (f"  unsuspend  {name(entries[note.key])}" for note in plan.restore)
    yield from (f"  suspend    Key:{note.key}, once in {was.path}" for note, was in plan.suspend)

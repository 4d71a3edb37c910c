"""What `build` says when it is done."""

from collections.abc import Iterator, Sequence

from click import style

from notes2cards.model.tree import shorten
from notes2cards.project.assembly import Deck
from notes2cards.project.building import Built
from notes2cards.project.stamping import Changes
from notes2cards.writers.reports.terminal import counted, findings_count, harmless

_LONGEST_LIST = 200
_MAX_LISTED_CARD_COUNT = 5
_NEXT_STEPS = {
    ".apkg": "Import it in Anki with File > Import.",
    ".md": "Open it in Obsidian.",
    ".html": "Open it in a browser.",
    ".json": "",
}


def build_summary(built: Built) -> Iterator[str]:
    deck = built.deck
    yield from overview(deck)
    yield from _advice(deck.changes)
    if built.file and built.file.suffix.lower() == ".apkg":
        yield from _describe_corrections(deck)
    yield from about_hidden(deck.changes)
    yield from about_ledgers(built.new_ledgers)
    if built.file is None:
        yield style("No cards, so no deck was written.", bold=True) + (
            " Cards come from flashcard and theorem environments in .tex files, and from callouts"
            " in .md files."
        )
    else:
        wrote = style(f"Wrote {harmless(str(built.file))}.", fg="green", bold=True)
        yield f"{wrote} {_NEXT_STEPS[built.file.suffix.lower()]}".rstrip()


def overview(deck: Deck) -> Iterator[str]:
    for part in deck.parts:
        yield f"Project root: {harmless(str(part.project.root))}"
    flagged = sum(entry.flagged for entry in deck.entries)
    skipped = len(deck.skipped)
    yield (
        f"{style(counted(len(deck.entries), 'card'), bold=True)} from "
        f"{counted(deck.report.files, 'note')}: {flagged:,} flagged, {skipped:,} skipped"
        + (" (`notes2cards list --skipped` says why)." if skipped else ".")
    )
    if deck.report.findings:
        yield f"Found {findings_count(deck.report)}; `notes2cards check` shows the details."
    if deck.left_out:
        yield f"Left out {counted(deck.left_out, 'flagged card')}, as `export-flagged` is off."
    if deck.has_derived_decks:
        yield (
            'Cards made from statements are in the subdeck "From notes"; `derived = false` in '
            "notes2cards.toml turns them off."
        )


def anki_search(ids: Sequence[str]) -> str:
    # Anki refuses a long chain of ORs, but not a long regular expression.
    return f'"Key:re:^({"|".join(ids)})$"'


def _advice(changes: Changes) -> Iterator[str]:
    kinds = ("new", "changed", "moved", "restored", "removed")
    counts = [f"{len(ids):,} {kind}" for kind in kinds if (ids := getattr(changes, kind))]
    if counts:
        yield f"Since the last build: {', '.join(counts)}."
    if changes.removed:
        yield "An import cannot delete. This search in Anki's browser finds the removed cards:"
        yield "  " + anki_search(changes.removed)
    if changes.restored:
        yield "An import lifts no suspension. These cards are back in the notes:"
        yield "  " + anki_search(changes.restored)
    if changes.refiled:
        yield "An import cannot change a card's deck; `notes2cards sync` can. These have a new one:"
        yield "  " + anki_search(changes.refiled)


def _describe_corrections(deck: Deck) -> Iterator[str]:
    if not deck.shown_paths.keys().isdisjoint(deck.changes.corrected):
        yield "Import before you edit or tag a changed card in Anki, or the import skips it."
    pending_ids = set(deck.changes.pending)
    if not (pending := [entry for entry in deck.entries if entry.id in pending_ids]):
        return
    yield (
        f"{counted(len(pending), 'earlier correction')} may be pending, as an import skips a card "
        "that was edited or tagged in Anki after its correction was built:"
    )
    for entry in pending[:_MAX_LISTED_CARD_COUNT]:
        yield harmless(f"  {deck.place(entry)} {entry.gist}")
    if len(pending) > _MAX_LISTED_CARD_COUNT:
        yield f"  and {len(pending) - _MAX_LISTED_CARD_COUNT:,} more"
    yield "  " + anki_search([entry.id for entry in pending])
    yield (
        "If one is outdated in Anki, run `notes2cards sync`, which keeps your tags, or "
        "`notes2cards build --resend` and import, which replaces the tags of these cards."
    )


def about_ledgers(created: Sequence[str]) -> Iterator[str]:
    for ledger in created:
        yield f"Created {harmless(ledger)}. Commit it: it lets edited cards keep their reviews."


def about_hidden(changes: Changes) -> Iterator[str]:
    if changes.hidden:
        files = shorten(", ".join(changes.hidden_in), _LONGEST_LIST)
        yield (
            f"{counted(len(changes.hidden), 'earlier card')} not found, but not counted as "
            f"removed either. Look for a typo in the markup of {harmless(files)}:"
        )
        yield "  " + anki_search(changes.hidden)

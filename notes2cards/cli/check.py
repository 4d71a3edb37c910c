"""`notes2cards check`."""

from functools import partial

import click

from notes2cards.cli import options
from notes2cards.cli.hook import HookCommand, format_silencing_hint
from notes2cards.cli.output import on_terminal, progress_bar, say, show_diagnostics
from notes2cards.model.report import Report
from notes2cards.project.baseline import BASELINE_FILE
from notes2cards.project.checking import check
from notes2cards.project.completeness import require_all_read
from notes2cards.project.project import Request
from notes2cards.writers.reports import FORMATS, render_report
from notes2cards.writers.reports.terminal import counted, findings_count


@click.command(
    "check", cls=HookCommand, short_help="Re-derive the mathematics, and report the slips."
)
@options.takes_request
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    default="full",
    show_default=True,
    help="concise suits editors; github and sarif suit CI.",
)
@click.option("--strict", is_flag=True, help="Exit 1 for a warning too.")
@click.option("--fix", is_flag=True, help="Show each suggested edit, and ask whether to make it.")
@click.option(
    "--write-baseline",
    is_flag=True,
    help=f"Record the present findings in {BASELINE_FILE}, so that only new ones are reported.",
)
@click.option(
    "--hook",
    is_flag=True,
    help="Say nothing but findings, and pass over hidden and exported files among the PATHs.",
)
@click.option(
    "-v", "--verbose", is_flag=True, help="Show each claim with its verdict, and every diagnostic."
)
def command(
    request: Request,
    form: str,
    strict: bool,
    fix: bool,
    write_baseline: bool,
    hook: bool,
    verbose: bool,
) -> None:
    """Check the mathematics of the notes at each PATH (a file or folder, `.` by default).

    An error is a claim that computation refutes, and gives exit status 1. A warning is a likely
    typo, in notation or in a value. What is not understood is left unchecked, so silence is no
    proof. `notes2cards explain RULE` describes a rule and how to silence it.
    """
    run = partial(check, request, claims=verbose, card_ids=form == "json", as_hook=hook)
    with progress_bar() as progress:
        report = run(write_baseline=write_baseline, progress=progress)
    if fix and on_terminal():
        from notes2cards.cli.fix import offer_fixes

        if offer_fixes(request, report):
            report = run()
    elif fix:
        say("--fix asks before each edit, so without a terminal it changes nothing.", aside=True)
    say(render_report(report, form), end="")
    if hook:
        report.diagnostics = report.read_failures
    if form not in ("json", "sarif"):
        show_diagnostics(report, everything=verbose)
        if report.findings or not hook:
            say(_summary(report, offer_fix=not fix), aside=True)
    blocking = [finding for finding in report.findings if strict or finding.severity == "error"]
    if hook and blocking:
        say(format_silencing_hint(blocking), aside=True)
    require_all_read(report)
    if blocking:
        raise click.exceptions.Exit(1)


def _summary(report: Report, *, offer_fix: bool) -> str:
    tally = report.tally
    text = (
        f"Found {findings_count(report)} in {counted(report.files, 'note')}. Claims: "
        f"{tally.verified:,} verified, {tally.refuted:,} refuted, {tally.unchecked:,} unchecked."
    )
    if report.baselined:
        text += f"\nNot shown: {counted(report.baselined, 'finding')} recorded in {BASELINE_FILE}."
    if offer_fix and (edits := sum(finding.edit is not None for finding in report.findings)):
        text += f"\n`notes2cards check --fix` offers {counted(edits, 'edit')}."
    return text

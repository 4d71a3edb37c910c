"""Results go to standard output, and all else to standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from notes2cards.model.report import Report
from notes2cards.writers.reports.terminal import grouped

_QUIET_SECONDS = 0.5


def say(text: str, *, aside: bool = False, end: str = "\n") -> None:
    """Colour is kept on a terminal alone, and not with NO_COLOR."""
    click.echo(text + end, nl=False, err=aside, color=False if os.environ.get("NO_COLOR") else None)


def show_diagnostics(report: Report, *, everything: bool) -> None:
    if report.diagnostics:
        say("\n".join(grouped(report.diagnostics, everything=everything)), aside=True)


def on_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A bar that appears on a terminal once a run has proved long."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    started, bar = time.monotonic(), None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and done < total and time.monotonic() - started > _QUIET_SECONDS:
            fresh = click.progressbar(length=total, label="Reading", show_pos=True, file=sys.stderr)
            bar = stack.enter_context(fresh)
        if bar is not None:
            bar.update(done - bar.pos)
        if done == total:
            stack.close()
            bar = None

    with ExitStack() as stack:
        yield advance

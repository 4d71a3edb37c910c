"""The command line. A command imports what does its work only when it runs."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from notes2cards.cli.termination import unwind_on_termination
from notes2cards.model.errors import UserError
from notes2cards.version import __version__

_COMMANDS = {
    "build": "build",
    "check": "check",
    "list": "listing",
    "preview": "preview",
    "sync": "sync",
    "explain": "explain",
    "init": "init",
    "sty": "sty",
}
"""The module of each command."""


class _Failure(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{_COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except UserError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename or 'cannot go on'}: {error.strerror or error}"
        except MemoryError:
            message = "out of memory"
        except (KeyboardInterrupt, click.Abort):
            message = "interrupted"
        from notes2cards.writers.reports.terminal import harmless

        raise _Failure("\n".join(map(harmless, message.split("\n"))))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="notes2cards")
def cli() -> None:
    """Turn LaTeX and Obsidian mathematics notes into Anki decks, and flag the wrong cards.

    Start with `notes2cards build` in the folder of your notes. They are never changed.

    \b
    Exit status: 0 fine; 1 `check` found an error; 2 the run failed or was incomplete.
    Completion:  eval "$(_NOTES2CARDS_COMPLETE=bash_source notes2cards)"
                 (or zsh_source, fish_source)
    """


def main() -> None:
    # The trees that we build hold no cycles, so frequent collection only costs time.
    gc.set_threshold(200_000, 20, 20)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Else Python searches all objects for cycles, several times over, on its way out.
    atexit.register(gc.freeze)
    with unwind_on_termination():
        cli(prog_name="notes2cards")

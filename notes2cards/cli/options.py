"""The arguments and options that the commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

_Command = Callable[..., None]

verbose = click.option("-v", "--verbose", is_flag=True, help="List every diagnostic.")
no_check = click.option("--no-check", is_flag=True, help="Skip the checker; flag no card.")


def takes_request(function: _Command) -> _Command:
    """Adds PATH and the shared options, and hands them to the command as one `Request`."""

    @click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
    @click.option(
        "--preamble",
        "preambles",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Also take macros and theorem names from this file. May be repeated.",
    )
    @click.option("--deck", metavar="NAME", help="The top deck.  [default: the project's name]")
    @click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
    @wraps(function)
    def command(
        paths: tuple[Path, ...],
        preambles: tuple[Path, ...],
        deck: str | None,
        no_cache: bool,
        **options: Any,
    ) -> None:
        from notes2cards.project.project import Request

        function(Request(paths or (Path(),), preambles, deck or "", not no_cache), **options)

    return command

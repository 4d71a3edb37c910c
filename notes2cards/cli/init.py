"""`notes2cards init`."""

from importlib.resources import files
from pathlib import Path

import click

from notes2cards.cli.output import say
from notes2cards.project.atomic import replacing
from notes2cards.project.root import find_root
from notes2cards.project.settings import SETTINGS_FILE

_HOOK = r"""
To check your notes at each commit, put this in .pre-commit-config.yaml at the top of the
repository, and run `pip install pre-commit && pre-commit install`:

repos:
  - repo: local
    hooks:
      - id: notes2cards-check
        name: notes2cards check
        entry: notes2cards check --hook
        language: system
        files: (?i)\.(tex|md)$
        require_serial: true
        verbose: true

The hook needs notes2cards on the PATH whenever you commit; `pipx install` puts it there for good.
If the notes already have findings, `notes2cards check --write-baseline` records them, and the hook
then blocks only new ones."""


@click.command("init", short_help="Write a commented settings file, and show how to add the hook.")
@click.argument(
    "folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
def command(folder: Path) -> None:
    """Write a commented notes2cards.toml at the root of the project that holds FOLDER.

    No settings file is required, and this one changes nothing until you edit it. One that exists is
    left as it is.
    """
    target = find_root(folder.resolve()) / SETTINGS_FILE
    if target.exists():
        say(f"{target} exists, and was left as it is.")
    else:
        with replacing(target) as file:
            file.write(files("notes2cards.cli").joinpath("settings.toml").read_bytes())
        say(f"Wrote {target}.")
    say(_HOOK)

"""`notes2cards sty`."""

from importlib.resources import files
from pathlib import Path

import click

from notes2cards.cli.output import say
from notes2cards.model.errors import UserError
from notes2cards.project.atomic import replacing

_NAME = "notes2cards.sty"


@click.command("sty", short_help=f"Write {_NAME}, so that flashcards compile in LaTeX.")
@click.argument(
    "folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
def command(folder: Path) -> None:
    r"""Write notes2cards.sty into FOLDER (`.` by default), beside your main document.

    With \usepackage{notes2cards}, a document that uses flashcard, hiddenflashcard and \cloze
    compiles. Building a deck does not need it.
    """
    target, package = folder / _NAME, files("notes2cards").joinpath(_NAME).read_bytes()
    if target.exists() and target.read_bytes() != package:
        raise UserError(f"{target} exists and differs from ours. Delete it to get ours")
    with replacing(target) as file:
        file.write(package)
    say(rf"Wrote {target}. Add \usepackage{{notes2cards}} to your preamble.")

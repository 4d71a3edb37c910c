"""What `check --hook` needs as a pre-commit hook: file names as arguments, and a silencing hint."""

import os
from collections.abc import Sequence

import click

from notes2cards.model.report import Notice


class HookCommand(click.Command):
    """With `--hook`, an argument that names an existing note is a path, even if it starts with `-`.

    pre-commit appends the file names to the user's `args:` without a separator. A `--` in the
    hook's entry would turn those `args:` into paths.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--hook" in args:
            args = [f"./{arg}" if _is_option_like_path(arg) else arg for arg in args]
        return super().parse_args(ctx, args)


def format_silencing_hint(findings: Sequence[Notice]) -> str:
    """Return one line with the comment that silences the first of `findings` in each format."""
    comments: dict[str, str] = {}
    for finding in findings:
        directive = f"notes2cards: ignore[{finding.rule}]"
        if finding.excerpt.location.path.lower().endswith(".tex"):
            comments.setdefault("LaTeX", f"% {directive}")
        else:
            comments.setdefault("Markdown", f"%% {directive} %%")
    choices = " or ".join(f"`{comment}` in {name}" for name, comment in comments.items())
    return f"To silence a finding, end its line with {choices}."


def _is_option_like_path(argument: str) -> bool:
    # The suffix test keeps `--strict` an option in a directory that has a file of that name.
    is_note = argument.lower().endswith((".md", ".tex"))
    return argument.startswith("-") and is_note and os.path.lexists(argument)

"""`check --fix`: each edit is shown, and made only if the user agrees."""

from collections import defaultdict

import click

from notes2cards.cli.output import say
from notes2cards.model.errors import UserError
from notes2cards.model.report import Edit, Notice, Report
from notes2cards.project.fixing import apply_edits, overlap
from notes2cards.project.project import Request
from notes2cards.writers.reports.full import block
from notes2cards.writers.reports.terminal import counted, harmless, place

_AROUND = 50


def offer_fixes(request: Request, report: Report) -> bool:
    """Whether a note was changed. Nothing is written until the last question is answered."""
    agreed: dict[str, list[Edit]] = defaultdict(list)
    for notice in report.findings:
        edit = notice.edit
        if edit is None or any(
            overlap(edit, other) for other in agreed.get(edit.location.path, ())
        ):
            continue
        say(f"{block(notice)}\n\n{_diff(notice, edit)}")
        answer = _ask()
        if answer == "q":
            break
        if answer == "y":
            agreed[edit.location.path].append(edit)
    failures = []
    for path, edits in agreed.items():
        try:
            apply_edits(request, path, edits)
            say(f"Made {counted(len(edits), 'edit')} in {harmless(path)}.\n")
        except UserError as error:
            failures.append(str(error))
    if failures:
        raise UserError("\n".join(failures))
    return bool(agreed)


def _ask() -> str:
    say("Make this edit? [y]es, [N]o, [q]uit ", end="")
    key = click.getchar().lower()[:1]
    answer = key if key in ("y", "q") else "n"
    say(answer + "\n")
    return answer


def _diff(notice: Notice, edit: Edit) -> str:
    where, before, after = edit.location, "", ""
    for excerpt in (notice.excerpt, *notice.related):
        lines = dict(enumerate(excerpt.lines, excerpt.location.line))
        if excerpt.location.path == where.path and {where.line, where.end_line} <= lines.keys():
            before = lines[where.line][: where.column - 1][-_AROUND:]
            after = lines[where.end_line][where.end_column - 1 :][:_AROUND]
    rows = [click.style(f"@@ {place(where)} @@", fg="cyan")]
    for sign, text, colour in (("-", edit.old, "red"), ("+", edit.new, "green")):
        changed = (before + text + after).split("\n")
        rows += [click.style(sign + harmless(line), fg=colour) for line in changed]
    return "\n".join(rows)

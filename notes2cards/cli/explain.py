"""`notes2cards explain`."""

import click

from notes2cards.check.rules import RULES
from notes2cards.cli.output import say
from notes2cards.project.settings import SETTINGS_FILE, require_known

_SILENCING = """\
To silence it in one place, end the line with a comment, or put one on the line before:

    % notes2cards: ignore[{rule}]        in LaTeX, or inside a formula
    %% notes2cards: ignore[{rule}] %%    in Obsidian

To turn it off everywhere, write in {settings}:

    ignore-rules = ["{rule}"]"""


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in RULES if name.startswith(typed)]


@click.command("explain", short_help="Describe a rule of the checker.")
@click.argument("name", metavar="[RULE]", required=False, shell_complete=_complete)
def command(name: str | None) -> None:
    """Say what RULE finds, with an example and how to silence it. Without RULE, list the rules."""
    if name is None:
        width = max(map(len, RULES))
        for rule in RULES.values():
            say(f"{rule.name:{width}}  {rule.severity:7}  {rule.summary}")
        return
    require_known("rule", [name], RULES)
    rule = RULES[name]
    say(f"{click.style(rule.name, bold=True)} ({rule.severity}): {rule.summary}\n")
    say(rule.explanation.strip() + "\n")
    say(_SILENCING.format(rule=rule.name, settings=SETTINGS_FILE))

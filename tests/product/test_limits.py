"""Notes past our limits, built by the real program under a cap on memory and processor time."""

import json
import resource
import subprocess

import pytest

from tests.support.commands import PROGRAM
from tests.support.history import theorem
from tests.support.notes import write_files

MANY = 50_000
DOUBLING = "".join(f"\\def\\m{'i' * n}{{\\m{'i' * (n + 1)}\\m{'i' * (n + 1)}}}" for n in range(40))


def latex(body, before=""):
    return f"{before}\n\\begin{{theorem}}[Name]\n{body}\n\\end{{theorem}}\n"


REFUSED = {
    "self.tex": latex("We have $\\again$ and \\again.", "\\newcommand{\\again}{x\\again}"),
    "doubling.tex": latex("We have $\\m$ and \\m.", DOUBLING),
    "braces.tex": latex("{" * MANY),
    "closed.tex": latex("{" * MANY + "x" + "}" * MANY),
    "lists.tex": latex("\\begin{itemize}\\item " * 5000 + "\\end{itemize}" * 5000),
    "self.md": "$\\newcommand{\\again}{x\\again}$\n\n" + theorem("Name", "We have $\\again$."),
    "quotes.md": ">" * MANY + " [!theorem] Name\n",
    "lists.md": theorem("Name", "- " * MANY + "x"),
    "cycle.md": theorem("Name", "It is ![[cycle]]"),
}
SURVIVED = {
    "one.tex": "\\input{two}\n" + latex("\\input{one}"),
    "two.tex": "\\documentclass{article}\\input{two}\\begin{document}\\input{one}\\end{document}",
    "tower.tex": latex("$9^{9^{9^9}} = 3$, $(10^{10})! = 2$, $\\binom{10^{12}}{10^{11}} = 1$"),
    "digits.tex": latex(
        f"${'9' * MANY} \\times {'9' * MANY} = 1$, $10^{{-10^{{9}}}} = 1e999999999$"
    ),
    "sums.tex": latex("$\\sum_{i=1}^{10^{12}} \\sum_{j=1}^{10^{12}} \\sin(ij) = 1$"),
    "chain.tex": latex("$" + "1 + " * MANY + "1 = 2$"),
    "links.tex": latex("$" + "x = " * 5000 + "x$"),
    "fraction.tex": latex("$" + "\\frac{1}{" * 5000 + "2" + "}" * 5000 + " = 2$"),
    "unclosed.tex": "\\begin{theorem}\n" * 5000,
    "dollars.tex": latex("$ \\[ \\( " * 5001),
    "brackets.md": theorem("Name", "[" * MANY + "![[" * MANY),
    "stars.md": theorem("Name", "*a **b ==c " * 10_000),
    "braces.md": theorem("Name", "$" + "{" * MANY + "$ and $" + "(" * MANY + "1 = 2$"),
    "tags.md": theorem("Name", "<b>" * MANY + "<!--" * MANY),
    "matter.md": "---\na: &a [x, x]\n"
    + "".join(
        f"{b}: &{b} [*{a}, *{a}, *{a}]\n"
        for a, b in zip("abcdefghijklmnopqrs", "bcdefghijklmnopqrst", strict=True)
    )
    + "tags: *t\n---\n"
    + theorem("Rolle"),
    **{f"fan{n}.md": theorem("Name", f"![[fan{n + 1}]] " * 8) for n in range(9)},
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    root = tmp_path_factory.mktemp("limits")
    write_files(root, {f"refused/{name}": text for name, text in REFUSED.items()})
    write_files(root, {**SURVIVED, "sound.md": theorem("Rolle")})
    for command in (["build"], ["list", "--format", "json"]):
        done = subprocess.run([*PROGRAM, *command], cwd=root, capture_output=True, preexec_fn=cap)
        assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", REFUSED)
def test_the_message_names_the_file_and_the_limit(outcome, name):
    messages = [d["message"] for d in outcome["diagnostics"] if d["path"] == f"refused/{name}"]
    assert any("limit" in message or "itself" in message for message in messages), messages


def test_the_other_notes_still_give_their_cards(outcome):
    assert {"sound.md", "tower.tex", "sums.tex"} <= {card["path"] for card in outcome["cards"]}
    assert not {"internal-error", "checker-fault"} & {d["code"] for d in outcome["diagnostics"]}

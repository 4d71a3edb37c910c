"""Deleting or doubling any one delimiter of a note affects no card but its own."""

import random
import re

import pytest

from notes2cards.cards.make import make_cards
from notes2cards.model.kinds import CARD_KINDS
from notes2cards.model.resolver import ReadOptions
from notes2cards.model.source import Source
from notes2cards.model.tree import plain_text
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note

MUTANT_COUNT = 150
DELIMITER = re.compile(r"\\(?:begin|end)\{[\w*]+\}|\\left|\\right|\\[\[\]]|```|%%|-->|\$\$|[${}]")
LATEX = r"""
\begin{definition}[Sign]
For $x \ne 0$ the \emph{sign} is
\[ s(x) = \begin{cases} 1 & \text{if $x > 0$} \\ -1 & \text{else} \end{cases} \]
\end{definition}
Between the two, $s(x)^{2} = 1$ and $$|x| = x s(x).$$
\begin{flashcard}[square]
The square of $a + b$ is \cloze{$a^{2} + 2ab + b^{2}$}.
\end{flashcard}
\begin{theorem}[Geometric series]
\begin{enumerate}
\item If $|q| < 1$, then
\begin{align*}
\sum_{n} q^{n} &= \left( \frac{1}{1 - q} \right)
\end{align*}
\end{enumerate}
\end{theorem}
\begin{definition}[Step]
A step is \[ h(x) = \begin{cases} 1 & x > 0 \end{cases} \] for real $x$.
\end{definition}
"""
MARKDOWN = r"""
```dataview
list
```
> [!definition] Sign
> For $x \ne 0$ the sign is %% check this %%
> $$s(x) = \begin{cases} 1 & x > 0 \end{cases}$$

Between the two, $s(x)^{2} = 1$ and $$|x| = x s(x).$$

**Lemma (Squares).** The square of $a + b$ is $$a^{2} + 2ab + b^{2}.$$

> [!theorem] Geometric series
> If $|q| < 1$ <!-- or complex --> then $\sum_{n} q^{n} = \left( \frac{1}{1 - q} \right)$.

```python
print(1)
```

> [!card] What is $e^{0}$?
> It is $1$. %% too easy %% <!-- drop it -->
"""


def read_cards(source, resolver):
    """Return the text of each card by its lines, the skipped lines, and the reported lines."""

    def get_lines(span):
        location = source.locate(span)
        return range(location.line, location.end_line + 1)

    document = read_note(source, resolver, ReadOptions())
    cards, skipped = make_cards(document, course="", kinds=CARD_KINDS, findings=())
    return (
        {get_lines(c.span): plain_text(c.title + c.prompt + c.answer) for c in cards},
        {line for item in skipped for line in get_lines(item.span)},
        {get_lines(diagnostic.span)[0] for diagnostic in document.diagnostics},
    )


@pytest.mark.parametrize(
    ("name", "text"), [("a.tex", LATEX), ("a.md", MARKDOWN)], ids=["tex", "md"]
)
def test_mutation_affects_only_its_own_card(tmp_path, name, text):
    resolver = ProjectResolver(Files(tmp_path))
    expected, skipped_lines, reported_lines = read_cards(Source(name, text), resolver)
    assert (len(expected), skipped_lines, reported_lines) == (4, set(), set())
    mutations = [(match, count) for match in DELIMITER.finditer(text) for count in (0, 2)]
    for match, count in random.Random(1).sample(mutations, min(MUTANT_COUNT, len(mutations))):
        mutant = text[: match.start()] + match[0] * count + text[match.end() :]
        typo_line = text.count("\n", 0, match.start()) + 1
        cards, skipped_lines, reported_lines = read_cards(Source(name, mutant), resolver)
        for lines, card in expected.items():
            if typo_line not in lines:
                assert cards.get(lines) == card, mutant
            elif lines not in cards:
                assert skipped_lines.intersection(lines), mutant
                assert reported_lines, mutant
                assert reported_lines <= set(lines), mutant

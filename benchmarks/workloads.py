"""The same seeded question-and-answer cards, four formulas to a card, in each tool's own syntax."""

import random
import re
from string import Template

CARDS_PER_FILE = 100
_SHAPES = [
    (
        r"What is the derivative of \(f($x) = $a $x^{$b}\) at \($x = 1\)?",
        r"By the power rule \(f'($x) = $ab $x^{$less}\), so \(f'(1) = $ab\).",
    ),
    (
        r"Let \($X \sim \mathrm{Bin}($a, p)\). What is \(\mathbb{E}[$X]\)?",
        r"It is \($a p\), because \($X\) is a sum of indicators.",
    ),
    (
        r"When is a subgroup \(H_{$a} \le G\) of index \($b\) normal?",
        r"Exactly when \(g H_{$a} g^{-1} \subseteq H_{$a}\) for each \(g \in G\).",
    ),
    (
        r"Expand \(($x + $a)($x + $b)\) as a polynomial in \($x\).",
        r"It is \($x^2 + $sum $x + $ab\), as \($a \cdot $b = $ab\).",
    ),
    (
        r"Does \(\sum_{n \ge 1} \frac{$a}{n^{$b}}\) converge in \(\mathbb{R}\)?",
        r"Yes: compare it with \(\int_1^\infty $x^{-$b} \, d$x\), where \($b > 1\).",
    ),
]
_FORMULA = re.compile(r"\\\((.*?)\\\)")


def cards(count):
    generator = random.Random(count)
    for _ in range(count):
        a, b, letter = (
            generator.randint(2, 999),
            generator.randint(3, 99),
            generator.choice("stxyz"),
        )
        values = {"a": a, "b": b, "ab": a * b, "sum": a + b, "less": b - 1, "x": letter}
        shape = generator.choice(_SHAPES)
        yield [Template(side).substitute(values, X=letter.upper()) for side in shape]


def _dollars(text):
    return _FORMULA.sub(r"$\1$", text)


def _callout(number, question, answer):
    return _dollars(f"> [!question] {question}\n> {answer}\n\n")


def _flashcard(number, question, answer):
    return _dollars(
        f"\\begin{{flashcard}}\n{question}\n\\cloze{{{answer}}}\n\\end{{flashcard}}\n\n"
    )


def _ankdown(number, question, answer):
    return f"{question}\n\n%\n\n{answer}\n\n---\n"


def _ankcompiler(number, question, answer):
    return _dollars(f"---\n\n{question} ::: {answer}\n\n---\n[^uid]: c{number:09}\n")


_SYNTAXES = {
    "callouts": (".md", "", _callout),
    "latex": (".tex", "", _flashcard),
    "ankdown": (".md", "", _ankdown),
    "ankcompiler": (".md", "---\ndeck: Cards\n---\n", _ankcompiler),
}


def write_notes(folder, syntax, count, per_file=CARDS_PER_FILE):
    suffix, head, write_card = _SYNTAXES[syntax]
    texts = [write_card(number, *card) for number, card in enumerate(cards(count))]
    folder.mkdir(parents=True)
    names = [f"part{start // per_file}" for start in range(0, count, per_file)]
    for at, name in enumerate(names):
        (folder / (name + suffix)).write_text(head + "".join(texts[at * per_file :][:per_file]))
    if suffix == ".tex":
        (folder / "main.tex").write_text(
            "\\documentclass{article}\n\\usepackage{amsmath,amssymb}\n"
            "\\newenvironment{flashcard}{}{}\n\\newcommand{\\cloze}[1]{#1}\n\\begin{document}\n"
            + "".join(f"\\input{{{name}}}\n" for name in names)
            + "\\end{document}\n"
        )
    return folder

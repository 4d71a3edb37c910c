"""Whether every word and number of a LaTeX statement reaches the tree that cards are made from.

python benchmarks/latex_coverage.py PROJECT... [--show]

The source of each statement is stripped of markup by the patterns below, which owe nothing to the
reader, and what is left is looked for in the statement's nodes.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from notes2cards.model import nodes as ir
from notes2cards.model.kind_names import fold
from notes2cards.model.resolver import ReadOptions
from notes2cards.model.tree import walk
from notes2cards.project.files import Files
from notes2cards.project.resolver import ProjectResolver
from notes2cards.readers.formats import read_note

GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
OPTION = r"\[[^\]]*\]"
NOT_PRINTED = re.compile(
    rf"(?<!\\)%.*|\\begin\{{tabular\}}{GROUP}|\\begin\{{enumerate\}}{OPTION}|\\\\{OPTION}"
    rf"|\\(?:setcounter|setlength|multicolumn|multirow)\*?{GROUP}{GROUP}"
    rf"|\\(?:includegraphics|rotatebox){OPTION}"
    r"|\\(?:begin|end|label|index|[cC]?ref|eqref|nameref|color|textcolor|[hv]space\*?|todo|tags"
    rf"|cline|cmidrule|phantom){GROUP}"
)
ACCENT = re.compile(r"\\(?:[\"'`^~]|[vHc](?=\{))(?:\{(\w)\}|(\w))")


def words_in(source):
    printed = ACCENT.sub(r"\1\2", NOT_PRINTED.sub(" ", source))
    return Counter(re.findall(r"[^\W\d_]{2,}|\d+", fold(re.sub(r"\\[A-Za-z]+", " ", printed))))


def text_of(statement):
    parts = []
    for node in walk((statement,)):
        parts.append(node.tex.text if isinstance(node, ir.Math) else getattr(node, "text", ""))
        parts += [getattr(node, field, None) or "" for field in ("code", "url", "label", "name")]
    return fold("".join(parts))


def outermost(nodes):
    for node in nodes:
        if isinstance(node, ir.Statement | ir.Flashcard):
            yield node
        else:
            yield from outermost(getattr(node, "children", ()))


def measure(root, show):
    resolver, tally = ProjectResolver(Files(root)), Counter()
    for source in map(resolver.read, resolver.with_suffix(".tex")):
        for node in outermost(read_note(source, resolver, ReadOptions()).children):
            words, text = words_in(source.text[node.span.start : node.span.end]), text_of(node)
            missing = words - Counter({word: text.count(word) for word in words})
            tally.update(statements=1, words=words.total(), missing=missing.total())
            if missing and show:
                print(f"{source.path}:{source.locate(node.span).line}:", *missing)
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="list what is missing")
    arguments = parser.parse_args()
    for project in arguments.projects:
        print(project.name, dict(measure(project, arguments.show)))

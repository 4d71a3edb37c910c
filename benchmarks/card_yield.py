"""How many of a project's statements become cards, and a random draw of their fronts.

python benchmarks/card_yield.py PROJECT... [--reasons] [--draw N] [--seed S]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from notes2cards.cards.make import make_cards
from notes2cards.cards.titles import Use, read_title
from notes2cards.cards.visibility import sides
from notes2cards.model.kinds import CARD_KINDS, DEFINITIONS, EXAMPLES, THEOREMS
from notes2cards.model.nodes import Embed, Flashcard, Statement
from notes2cards.model.tree import parts, plain_text
from notes2cards.project.discovery import discover
from notes2cards.project.placement import course_of
from notes2cards.project.project import Project, Request
from notes2cards.readers.formats import read_note

GROUPS = ("explicit", "titled", "untitled", "examples")


def documents(folder):
    root = folder.resolve()
    project = Project(root, Request((root,)))
    for path in discover(project, [root]).notes:
        yield read_note(project.source(path), project.resolver, project.options)


def group_of(node):
    if isinstance(node, Flashcard):
        return "explicit"
    if isinstance(node, Statement) and node.kind in EXAMPLES:
        return "examples"
    if isinstance(node, Statement) and node.kind in DEFINITIONS | THEOREMS:
        return "untitled" if read_title(node)[0] is Use.NONE else "titled"
    return None


def outcomes(document):
    """The group of each statement, with its cards or else the reason that it has none."""
    cards, skipped = make_cards(document, course=course_of(document), kinds=CARD_KINDS, findings=())
    made = {}
    for card in cards:
        made.setdefault(card.span, []).append(card)
    reasons = {item.span: item.reason for item in skipped}
    for node in own_nodes(document.children):
        if group := group_of(node):
            yield group, made.get(node.span, []), reasons.get(node.span, "UNEXPLAINED")


def own_nodes(nodes):
    """Without what is embedded from elsewhere, which is counted there."""
    for node in nodes:
        yield node
        if not isinstance(node, Embed):
            yield from own_nodes(parts(node))


def describe(card):
    shown, hidden = sides(card.prompt)
    context = " › ".join(map(plain_text, card.context))
    back = " | ".join([*hidden, plain_text(card.answer)])
    heading = f"{card.name} {plain_text(card.title)}".strip()
    return f"{card.source} [{context}]\n  front: {heading}: {shown}\n  back:  {back[:400]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--reasons", action="store_true", help="count the reasons for skipping")
    parser.add_argument("--draw", type=int, default=0, help="print this many cards")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    everything = []
    print("| Project |", " | ".join(map(str.capitalize, GROUPS)), "|")
    print("| --- " * (len(GROUPS) + 1) + "|")
    for folder in options.projects:
        results = [each for document in documents(folder) for each in outcomes(document)]
        total = Counter(group for group, _, _ in results)
        made = Counter(group for group, cards, _ in results if cards)
        cells = [
            f"{made[g]}/{total[g]} ({made[g] / total[g]:.0%})" if total[g] else "" for g in GROUPS
        ]
        print(f"| {folder.name} |", " | ".join(cells), "|")
        everything += results
    if options.reasons:
        reasons = Counter((group, reason) for group, cards, reason in everything if not cards)
        for (group, reason), count in sorted(reasons.items()):
            print(f"{count:6} {group}: {reason}")
    pool = [card for _, cards, _ in everything for card in cards]
    for card in random.Random(options.seed).sample(pool, min(options.draw, len(pool))):
        print(describe(card))


if __name__ == "__main__":
    main()

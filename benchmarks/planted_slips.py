"""Plant one slip at a time in the worked examples of some projects, and count those caught.

python benchmarks/planted_slips.py PROJECT... [--slips N] [--seed S] [--misses N] [--reasons]

A slip goes into any formula of an example or its solution that holds an equals sign, at a place
that is drawn without regard to what the checker understands. Many such slips leave a note that is
merely different, and not wrong, so no checker could catch them all.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from card_yield import documents
from msgspec.structs import replace

from notes2cards.check.driver import check_document
from notes2cards.model.kinds import EXAMPLES
from notes2cards.model.nodes import Math, Statement
from notes2cards.model.tree import rewrite, walk

LETTER = r"(?<![A-Za-z\\])[A-Za-z](?![A-Za-z])"
PLACES = {
    "digit": re.compile(r"(?<![_^])(?<![_^]\{)\d"),
    "sign": re.compile(r"[-+]"),
    "exponent": re.compile(r"(?:(?<=\^)|(?<=\^\{))\d"),
    "symbol": re.compile(LETTER),
}


def examples_in(document):
    """Each example as a document of its own, with the block before it and its solution."""
    blocks = document.children
    for place, block in enumerate(blocks):
        if isinstance(block, Statement) and block.kind in EXAMPLES:
            sequel = blocks[place + 1 : place + 2]
            if not any(getattr(each, "kind", "") in ("solution", "proof") for each in sequel):
                sequel = ()
            context = blocks[max(0, place - 1) : place]
            yield replace(document, children=(*context, block, *sequel)), (block, *sequel)


def places_in(projects):
    places = defaultdict(list)
    for document in (document for project in projects for document in documents(project)):
        for example, own in examples_in(document):
            for formula in walk(own):
                if isinstance(formula, Math) and "=" in formula.tex.text:
                    for kind, pattern in PLACES.items():
                        found = pattern.finditer(formula.tex.text)
                        places[kind] += [(example, formula, match.start()) for match in found]
    return places


def slip_for(kind, tex, place, rng):
    old = tex[place]
    if kind == "sign":
        return "+" if old == "-" else "-"
    others = set(re.findall(LETTER, tex)) if kind == "symbol" else set("123456789")
    return rng.choice(sorted(others - {old} or {"w", "u"} - {old}))


def planted(example, formula, place, new):
    tex = formula.tex.text
    changed = replace(formula, tex=replace(formula.tex, text=tex[:place] + new + tex[place + 1 :]))
    children = rewrite(example.children, lambda node: (changed if node is formula else node,))
    return replace(example, children=children)


def trial(kind, example, formula, place, rng):
    """Whether the slip is caught, the slip in its surroundings, and what was said of its claim."""
    tex = formula.tex.text
    new = slip_for(kind, tex, place, rng)
    result = check_document(planted(example, formula, place, new))
    is_caught = len(result.findings) > len(check_document(example).findings)
    spot = formula.tex.span(place, place + 1)
    reasons = [claim.reason for claim in result.claims if claim.span.contains(spot)]
    shown = f"{tex[max(0, place - 90) : place]}⟦{new}¦{tex[place]}⟧{tex[place + 1 : place + 70]}"
    return is_caught, " ".join(shown.split()), reasons[-1] if reasons else "it is part of no claim"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--slips", type=int, default=400, help="how many of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", type=int, default=0, help="how many of each kind to show")
    parser.add_argument("--reasons", action="store_true", help="why the misses went unchecked")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    reasons = Counter()
    for kind, places in places_in(options.projects).items():
        drawn = rng.sample(places, min(options.slips, len(places)))
        trials = [trial(kind, *place, rng) for place in drawn]
        misses = [(shown, reason) for is_caught, shown, reason in trials if not is_caught]
        caught = len(trials) - len(misses)
        print(f"{kind}: {caught} of {len(trials)} caught ({caught / max(1, len(trials)):.1%})")
        reasons.update(reason for _, reason in misses)
        for shown, reason in misses[: options.misses]:
            print(f"  {shown}\n      {reason}")
    for reason, count in reasons.most_common(20 * options.reasons):
        print(f"{count:5} {reason}")


if __name__ == "__main__":
    main()

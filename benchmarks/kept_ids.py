"""How many cards keep their id when notes are edited, and how many replacements inherit one.

    python benchmarks/kept_ids.py DIRECTORY [SEED ...]

DIRECTORY holds groups of projects, as in DIRECTORY/latex/COURSE. Each project is copied and built.
For each seed, a tenth of its untitled cards then get one to three small edits, and half of those
change file. Then each card is replaced by the next card of its file.
"""

import os
import random
import re
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from notes2cards.cards.fingerprint import Fingerprint
from notes2cards.project.assembly import assemble
from notes2cards.project.batch import Analyst
from notes2cards.project.discovery import discover
from notes2cards.project.ledger import Ledger, Record
from notes2cards.project.note import Needs
from notes2cards.project.project import Project, Request
from notes2cards.project.recognition import TokenReader, recognize_cards
from notes2cards.project.saving import save_ledgers

WORD = re.compile(r"(?<= )[a-z]{3,}(?= )|(?<=[ =+-])\d+(?=[ $])")
TITLED = re.compile(r"\\begin\{[^}]*\}\s*[\[{]|\\\w+\{[^}]*\}\s*\{|\[![^\]]*\][+-]? *\w")


def build(root):
    with assemble(Request((root,), cache=False), Needs(check=False, fields=False)) as deck:
        save_ledgers(deck)
        return deck.entries


def small_edits(text, generator):
    for _ in range(generator.randint(1, 3)):
        if words := list(WORD.finditer(text)):
            word = generator.choice(words)
            new = generator.choice([word[0][::-1] + "s", "", f"{word[0]} indeed", "7"])
            text = text[: word.start()] + new + text[word.end() :]
    return text


class Notes:
    """Each file as lines that remember the card that starts on them."""

    def __init__(self, root, entries):
        self.root = root
        self.lines = {}
        for entry in entries:
            path = entry.location.path
            if path not in self.lines:
                text = (root / path).read_text(encoding="utf-8")
                self.lines[path] = [[line, []] for line in text.split("\n")]
            self.lines[path][entry.location.line - 1][1].append(entry.id)

    def block(self, entry):
        return self.lines[entry.location.path][entry.location.line - 1 : entry.location.end_line]

    def save(self, arrivals):
        """Returns the ids that are due at each place."""
        due = {}
        for path, lines in self.lines.items():
            kept = []
            for number, line in enumerate(lines, 1):
                for block in arrivals[path, number]:
                    kept += [["", []], *block, ["", []]]
                kept += [line] if line[0] is not None else []
            (self.root / path).write_text("\n".join(text for text, _ in kept), encoding="utf-8")
            due |= {(path, number): ids for number, (_, ids) in enumerate(kept, 1)}
        return due


def trial(root, generator):
    entries = build(root)
    notes = Notes(root, entries)
    alone = [e for e in entries if sum(len(ids) for _, ids in notes.block(e)) == 1]
    # Half a merge conflict reads otherwise in another file.
    alone = [e for e in alone if all(text != "=======" for text, _ in notes.block(e))]
    untitled = [e for e in alone if not e.label and not TITLED.search(notes.block(e)[0][0])]
    chosen = generator.sample(untitled, -(-len(untitled) // 10))
    arrivals = defaultdict(list)
    for entry in chosen:
        block = notes.block(entry)
        edited = small_edits("\n".join(text for text, _ in block), generator).split("\n")
        for line, text in zip(block, edited, strict=True):
            line[0] = text
        hosts = [e.location for e in alone if e.location.path != entry.location.path]
        if hosts and generator.random() < 0.5:
            host = generator.choice(hosts)
            arrivals[host.path, host.line].append([list(line) for line in block])
            for line in block:
                line[0] = None
    due = notes.save(arrivals)
    known, touched = {entry.id for entry in entries}, {entry.id for entry in chosen}
    counts = Counter()
    for entry in build(root):
        expected = due.get((entry.location.path, entry.location.line), [])
        if expected or entry.id in known:
            verdict = "kept" if entry.id in expected else "wrong" if entry.id in known else "lost"
            counts["all", verdict] += 1
            counts["touched", verdict] += bool(touched.intersection(expected))
    return counts


def count_inherited_ids(root):
    """Replace each card by the next of its file, and count the replacements that take its id.

    The two are compared alone, so that no other card of the file can warn of a series. Pairs with
    the same text or label are one card by definition, and are counted apart.
    """
    project, counts = Project(root, Request((root,), cache=False)), Counter()
    tokens = TokenReader(project)
    for note in Analyst(project, Needs(check=False)).notes_in(discover(project, [root])):
        for old, new in pairwise(note.drafts):
            if old.location == new.location:
                continue
            record = Record("0" * 16, note.path, 0, "", old.fingerprint, ("",))
            ledger = Ledger("key", "deck", {record.id: record})
            notes = {note.path: replace(note, drafts=(new,))}
            is_inherited = bool(recognize_cards(tokens, ledger, notes, set(), set()).ids)
            old_text, new_text = (Fingerprint.parse(card.fingerprint).text for card in (old, new))
            if old_text == new_text or (old.label and old.label == new.label):
                counts["same text or label"] += 1
            else:
                counts["inherited" if is_inherited else "new"] += 1
                if is_inherited:
                    print(f"  inherited: {root.name}/{note.path}:{new.location.line}")
    return counts


def time_a_mass_move(root, generator, edit):
    words = [
        f"{'bcdfghklmnprst'[n % 14]}{'aeiou'[n % 5]}{chr(97 + n // 70) * 2}" for n in range(1800)
    ]
    texts = [" ".join(generator.choices(words, k=30)) for _ in range(10_000)]
    for folder in ("before", "after"):
        shutil.rmtree(root / "before", ignore_errors=True)
        (root / folder).mkdir(parents=True)
        for file in range(100):
            cards = [edit(text) if folder == "after" else text for text in texts[file::100]]
            note = "".join(f"> [!card]\n> {text} ==so== it is.\n\n" for text in cards)
            (root / folder / f"{folder}{file}.md").write_text(note)
        started = time.perf_counter()
        ids = {entry.id for entry in build(root)}
        if folder == "before":
            before = ids
    return (
        f"{len(ids & before)} of {len(before)} kept, {time.perf_counter() - started:.1f} s to list"
    )


def main(directory, *seeds):
    projects = sorted(path for path in Path(directory).glob("*/*") if path.is_dir())
    total = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in seeds or ["0"]:
            generator = random.Random(int(seed))
            os.environ["XDG_STATE_HOME"] = str(Path(scratch, seed, "state"))
            for project in projects:
                copy = shutil.copytree(project, Path(scratch, seed, "projects", project.name))
                total += trial(copy, generator)
            shutil.rmtree(Path(scratch, seed))
        for group in ("all", "touched"):
            print(group, {verdict: total[group, verdict] for verdict in ("kept", "lost", "wrong")})
        replaced = sum((count_inherited_ids(project.resolve()) for project in projects), Counter())
        print("replaced by the next card", dict(replaced))
        edits = {"moved": str, "moved and edited": lambda text: small_edits(text, generator)}
        for name, edit in edits.items():
            print(f"every card {name}:", time_a_mass_move(Path(scratch) / name, generator, edit))


if __name__ == "__main__":
    main(*sys.argv[1:])

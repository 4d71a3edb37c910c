"""Random lives of a project, with a real Anki collection that imports and reviews along the way."""

import random
import re
import shutil
from dataclasses import dataclass, field

import pytest

from tests.support.anki_collection import open_anki
from tests.support.commands import commit, git, run
from tests.support.notes import write_files

VOCABULARY = """
    group ring field module ideal kernel image basis norm limit series measure graph tree path cycle
    open closed finite dense smooth convex linear normal simple prime even odd bounded compact every
    some each has is of the a with in on and or not maps onto divides contains equals
"""
WORDS = VOCABULARY.split()


@dataclass
class Card:
    """`serial` is known to the test alone."""

    serial: int
    words: list
    title: str
    label: str = ""

    def text(self):
        return " ".join(self.words)

    def source(self, path):
        if path.endswith(".md"):
            label = f"\n^{self.label}\n" if self.label else ""
            return f"> [!theorem] {self.title}\n> {self.text()}.\n{label}\n"
        label = f"\\label{{{self.label}}}" if self.label else ""
        return f"\\begin{{theorem}}[{self.title}]{label}\n{self.text()}.\n\\end{{theorem}}\n\n"


@dataclass
class Life:
    random: random.Random
    anki: object
    root: object
    files: dict = field(default_factory=dict)
    shelved: list = field(default_factory=list)
    guids: dict = field(default_factory=dict)
    reviews: dict = field(default_factory=dict)
    serial: int = 0

    def fresh(self, prefix):
        self.serial += 1
        return f"{prefix}{self.serial}"

    def title(self):
        # Few enough that titles recur, also within a file.
        return " ".join(self.random.sample(WORDS[:6], 2)).capitalize()

    def some_file(self):
        return self.files[self.random.choice(sorted(self.files))]

    def some_card(self):
        return self.random.choice(
            [(cards, card) for cards in self.files.values() for card in cards]
        )

    def place(self, card):
        cards = self.some_file()
        cards.insert(self.random.randint(0, len(cards)), card)

    def new_path(self):
        return self.fresh(self.random.choice(["", "a/", "b/"]) + "n") + self.random.choice(
            [".md", ".tex"]
        )

    def insert(self):
        self.place(Card(self.fresh(""), self.random.choices(WORDS, k=24), self.title()))

    def edit(self):
        words = self.some_card()[1].words
        words[self.random.randrange(len(words))] = self.random.choice(WORDS)

    def retitle(self):
        self.some_card()[1].title = self.title()

    def label(self):
        card = self.some_card()[1]
        card.label = card.label or self.fresh("label")

    def reorder(self):
        self.random.shuffle(self.some_file())

    def move(self):
        cards, card = self.some_card()
        cards.remove(card)
        self.place(card)

    def rename_file(self):
        self.files[self.new_path()] = self.files.pop(self.random.choice(sorted(self.files)))

    def remove(self):
        cards, card = self.some_card()
        cards.remove(card)
        self.shelved.append(card)
        self.insert()

    def restore(self):
        if self.shelved:
            self.place(self.shelved.pop())

    def change_notes(self, count):
        changes = [self.insert, self.edit, self.retitle, self.label, self.reorder, self.move]
        for change in self.random.sample(
            [*changes, self.rename_file, self.remove, self.restore], count
        ):
            change()

    def save(self):
        for note in [*self.root.rglob("*.md"), *self.root.rglob("*.tex")]:
            note.unlink()
        notes = {path: "".join(c.source(path) for c in cards) for path, cards in self.files.items()}
        write_files(self.root, notes)

    def study(self, *paths):
        """Build, import, see that each card is where its history is, and review one."""
        deck = self.anki.media.parent / "deck.apkg"
        run(self.root, "build", "--no-check", "-o", deck, *paths)
        self.anki.import_package(deck)
        notes = self.anki.notes()
        for card in [card for path in paths or self.files for card in self.files[path]]:
            (note,) = [
                n for n in notes if card.text() in " ".join(re.sub("<.*?>", " ", n.back).split())
            ]
            assert self.guids.setdefault(card.serial, note.guid) == note.guid
            assert note.reviews == self.reviews.get(card.serial, 0)
        assert len(notes) == len(set(self.guids.values())) == len(self.guids)
        serial = self.random.choice(sorted(self.guids))
        self.anki.review(self.guids[serial])
        self.reviews[serial] = self.reviews.get(serial, 0) + 1

    def work(self):
        self.change_notes(2)
        self.save()
        if self.random.random() < 0.3:
            self.study(self.random.choice([path for path, cards in self.files.items() if cards]))

    def rename_project(self):
        self.root = self.root.rename(self.root.with_name(self.fresh("project")))

    def root_moves_up(self):
        outer, name = self.root.with_name(self.fresh("outer")), self.root.name
        outer.mkdir()
        shutil.rmtree(self.root / ".git", ignore_errors=True)
        self.root.rename(outer / name)
        self.root, self.files = (
            outer,
            {f"{name}/{path}": cards for path, cards in self.files.items()},
        )

    def root_moves_down(self):
        inner = self.root / self.fresh("inner")
        inner.mkdir()
        (self.root / "notes2cards.lock").rename(inner / "notes2cards.lock")
        for ledger in set(self.root.rglob("*.lock")) - {inner / "notes2cards.lock"}:
            ledger.unlink()
        files, self.files = self.files, {}
        self.save()
        self.root, self.files = inner, files
        self.save()

    def clones_merge(self):
        """Each clone works on files of its own, and Anki imports from both before they merge."""
        for ledger in self.root.glob("*/**/*.lock"):
            ledger.unlink()
        commit(self.root)
        clone, origin, merged = self.root.with_name(self.fresh("clone")), self.root, {}
        git(origin, "clone", origin, clone)
        files, paths = self.files, sorted(self.files, key=lambda path: -len(self.files[path]))
        for self.root, own in ((clone, paths[0::2]), (origin, paths[1::2])):
            others = {path: (self.root / path).read_bytes() for path in paths if path not in own}
            self.files = {path: files[path] for path in own}
            self.insert()
            self.change_notes(2)
            # What one clone removes, the other still has, and so cannot restore.
            self.shelved = []
            self.save()
            write_files(self.root, others)
            self.study(*self.files)
            commit(self.root)
            merged |= self.files
        git(origin, "pull", "--no-rebase", "--no-edit", clone, "main", check=False)
        self.files = merged
        self.save()


@pytest.mark.parametrize("seed", range(4))
def test_history_stays_with_its_card(tmp_path, seed):
    with open_anki() as anki:
        life = Life(random.Random(seed), anki, tmp_path / "project")
        life.files = {life.new_path(): [] for _ in range(4)}
        for _ in range(10):
            life.insert()
        events = [life.rename_project, life.root_moves_up, life.root_moves_down, life.clones_merge]
        events += [life.work] * 10
        for event in [life.save, *life.random.sample(events, len(events))]:
            event()
            life.study()

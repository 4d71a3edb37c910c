import re

from tests.support.commands import cards
from tests.support.notes import FIXTURES, write_files

PAGE = (FIXTURES.parent / "docs/obsidian.md").read_text()
CALLOUTS, FRONT_MATTER, PLUGINS = re.findall(r"```markdown\n(.*?)```", PAGE, re.DOTALL)


def test_the_callouts(tmp_path):
    found = cards(write_files(tmp_path, {"a.md": CALLOUTS}))
    assert [(card["kind"], card["label"]) for card in found] == [
        ("definition", None),
        ("theorem", "markov"),
        ("flashcard", None),
        ("flashcard", None),
    ]


def test_the_front_matter(tmp_path):
    found = cards(write_files(tmp_path, {"a.md": FRONT_MATTER}))
    assert [card["deck"] for card in found] == ["Maths::Statistics"]


def test_the_cards_of_other_tools(tmp_path):
    found = cards(write_files(tmp_path / "vault", {"a.md": PLUGINS}))
    assert [card["deck"] for card in found] == ["statistics", "statistics", "vault", "vault"]

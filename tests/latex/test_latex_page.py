"""The examples of docs/latex.md."""

import re

import pytest

from notes2cards.model.tree import plain_text
from tests.support.commands import cards
from tests.support.latex import document
from tests.support.notes import FIXTURES, read_text, write_files

PAGE = (FIXTURES.parent / "docs/latex.md").read_text()


def rows(header):
    lines = PAGE.split(header)[1].split("\n\n")[0].splitlines()[2:]
    assert lines
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def test_the_flashcard_gives_two_cards(tmp_path):
    (example,) = re.findall(r"```latex\n(.*?)```", PAGE, re.DOTALL)
    assert [card["label"] for card in cards(write_files(tmp_path, {"a.tex": example}))] == [
        "beta-mean"
    ] * 2


@pytest.mark.parametrize(("tool", "card"), rows("| Tool |"))
def test_each_dialect_gives_one_card(tmp_path, tool, card):
    assert [each["kind"] for each in cards(write_files(tmp_path, {"a.tex": card}))] == ["flashcard"]


@pytest.mark.parametrize(("preamble", "text", "expected"), rows("| Preamble |"))
def test_statements(preamble, text, expected):
    (statement,) = read_text(document(preamble, text)).children
    assert f"{statement.kind}, {plain_text(statement.title)}" == expected


@pytest.mark.parametrize(("target", "expected"), rows("| Target |"))
def test_references(target, expected):
    label = re.search(r"\\label(\{.*?\})", target)[1]
    assert plain_text(read_text(f"{target}\n\n\\cref{label}").children[-1:]) == expected

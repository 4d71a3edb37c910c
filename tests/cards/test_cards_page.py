"""The examples in the tables of docs/cards.md."""

import re
from pathlib import Path

import pytest

from tests.support.fronts import callout, front, only_card

PAGE = (Path(__file__).parents[2] / "docs" / "cards.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (theorem|definition|example) \| `(.+?)` \| `(.+?)` \|(.*)$", PAGE, re.M)


def test_every_example_is_found():
    assert len(ROWS) == len(re.findall(r"^\|.*\| `", PAGE, re.M)) > 0


@pytest.mark.parametrize(("kind", "written", "expected", "why"), ROWS)
def test_example(kind, written, expected, why):
    title, body = (written, "Every finite domain is a field.") if why else ("", written)
    card = only_card(callout(kind, body, title), "Untitled.md")
    assert front(card) == expected.replace(" / ", " | ")

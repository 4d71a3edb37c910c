"""Banners in Chromium, with Anki's MathJax."""

import json
from pathlib import Path

import pytest

from notes2cards.model.findings import Finding
from notes2cards.writers.banner import render_banner
from tests.support.browser import PHONE_WIDTH
from tests.support.commands import run
from tests.support.notes import write_files
from tests.support.rendering import SPAN

ERRORS = Path(__file__).parents[1] / "project/baseline_0_1_0/errors.txt"


def show_banner(reviewer, message, rule="false-identity"):
    [side] = reviewer.show([render_banner((Finding(rule, "warning", SPAN, message),))])
    return side


def build_flagged_cards(root):
    """Build a card for each example of `ERRORS`, and return the path of the package."""
    note = ERRORS.read_text().replace("[!example]", "[!theorem]")
    run(write_files(root, {"errors.md": note}), "build", "-o", "deck.apkg")
    return root / "deck.apkg"


def test_the_checkers_messages_are_typeset_within_a_phones_width(reviewer, root):
    sides = reviewer.show_package(build_flagged_cards(root)).values()
    backs = [back for _, back in sides if "This card may" in back.text]
    assert len(backs) >= 20
    assert [fault for back in backs for fault in back.faults] == []
    assert max(back.width for back in backs) <= PHONE_WIDTH


def test_quoted_tex_is_typeset_and_a_warning_has_its_own_title(reviewer):
    side = show_banner(reviewer, r"`\frac{1}{2} < x` fails, and `(` is never closed")
    assert (len(side.formulas), side.faults) == (2, [])
    assert side.text.startswith("This card may have a typo")


@pytest.mark.parametrize(
    ("rule", "tex"),
    [("mistyped-tex", "^{10}"), ("false-identity", r"\frac{1"), ("false-identity", "\\")],
)
def test_malformed_tex_and_the_subject_of_mistyped_tex_stay_source(reviewer, rule, tex):
    side = show_banner(reviewer, f"see `{tex}` here", rule)
    assert side.formulas == []
    assert f"See {tex} here" in side.text


def test_quoted_tex_cannot_add_markup(reviewer):
    side = show_banner(reviewer, r"`\) <img src=x> \href{https://example.org}{y}` is false")
    assert side.errors == side.images == []
    assert reviewer.page.locator("#qa a").count() == 0


def test_banners_are_the_same_after_a_markdown_export(root):
    def list_banners(*paths):
        run(root, "build", *paths, "-o", "deck.json")
        cards = json.loads((root / "deck.json").read_text())["cards"]
        return {card["id"]: card["warning"] for card in cards}

    build_flagged_cards(root)
    expected = list_banners()
    assert any("<code>^10</code>" in banner for banner in expected.values())
    run(root, "build", "-o", "deck.md")
    assert list_banners("deck.md") == expected

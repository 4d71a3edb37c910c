"""Scroll position, history and keyboard focus."""

import pytest
from playwright.sync_api import expect

from tests.preview.support import built_page, definitions, get_row_offset, scroll_to_row, write

WRONG_CARDS = "".join(f"> [!card] Sum n{n}?\n> ${n} + 100 = {n + 101}$\n\n" for n in range(30))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write(root / "algebra/terms.md", definitions(120))
    write(root / "arithmetic/sums.md", WRONG_CARDS)
    write(root / "other.html", "<p>Another page</p>")
    return built_page(root).as_uri()


def assert_row_offset(tab, index, expected):
    expect(tab.rows.nth(index)).to_be_in_viewport()
    assert get_row_offset(tab, index) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("index", [2, 80, 148])
def test_reload_restores_the_position_and_the_flipped_cards(visit, address, index):
    tab = visit(address + "#answers=true")
    scroll_to_row(tab, index)
    tab.rows.nth(index).get_by_role("button", name="Hide answer").click()
    offset = get_row_offset(tab, index)
    tab.page.reload()
    assert_row_offset(tab, index, offset)
    expect(tab.rows.nth(index)).to_contain_text("Show answer")


def test_reload_of_the_live_page_follows_the_card_and_not_its_index(visit, preview, tmp_path):
    write(tmp_path / "terms.md", definitions(100))
    tab = visit(preview(tmp_path).address)
    offset = scroll_to_row(tab, 70)
    write(tmp_path / "added.md", "> [!definition] New\n> Thing.\n")
    expect(tab.count).to_have_text("101 cards")
    tab.page.reload()
    assert_row_offset(tab, 71, offset)


def test_back_from_another_page_restores_the_position(visit, address):
    tab = visit(address + "#answers=true")
    offset = scroll_to_row(tab, 80)
    tab.page.goto("about:blank")
    tab.page.go_back()
    assert_row_offset(tab, 80, offset)


def test_back_and_forward_move_between_a_finding_and_its_card(visit, address):
    tab = visit(address + "#view=findings")
    finding_offset = scroll_to_row(tab, 20)
    tab.rows.nth(20).get_by_role("button", name="Show its card").click()
    expect(tab.card("Sum n20?")).to_be_focused()
    card_offset = get_row_offset(tab, 140)
    tab.page.go_back()
    expect(tab.count).to_have_text("30 findings")
    assert_row_offset(tab, 20, finding_offset)
    tab.page.go_forward()
    assert_row_offset(tab, 140, card_offset)


@pytest.mark.parametrize("uses_back", [True, False])
def test_a_list_keeps_its_position_while_another_is_shown(visit, address, uses_back):
    tab = visit(address)
    offset = scroll_to_row(tab, 80)
    tab.press("Findings")
    expect(tab.count).to_have_text("30 findings")
    tab.page.go_back() if uses_back else tab.press("Cards")
    assert_row_offset(tab, 80, offset)


@pytest.mark.parametrize("name", ["Flagged", "Answers", "Cards", "Night mode", "Keys", "Deck"])
def test_keys_reach_the_cards_after_a_click_on_a_control(visit, address, name):
    tab = visit(address)
    tab.search("sum")
    if name == "Deck":
        tab.page.get_by_label("Deck").click()
        tab.type("End", "Enter")
        expect(tab.page.get_by_label("Deck")).not_to_have_value("")
    else:
        tab.press(name)
    if name == "Keys":
        tab.press("Close")
    expect(tab.count).to_have_text("30 of 150 cards")
    get_row_offset(tab, 0)
    tab.type("Space")
    expect(tab.rows.first).to_contain_text("Show answer" if name == "Answers" else "Hide answer")
    tab.type("j")
    expect(tab.rows.nth(1)).to_be_focused()


def test_a_control_reached_by_tab_keeps_its_own_keys(visit, address):
    tab = visit(address)
    expect(tab.count).to_have_text("150 cards")
    tab.type("/", "Tab", "ArrowDown")
    expect(tab.count).to_have_text("120 of 150 cards")
    tab.type("End")
    expect(tab.count).to_have_text("30 of 150 cards")
    tab.type("a")
    expect(tab.rows.first).to_contain_text("Hide answer")
    tab.type("Tab", "Space")
    expect(tab.page.locator("#flagged")).to_have_attribute("aria-pressed", "true")
    expect(tab.page.locator("#flagged")).to_be_focused()

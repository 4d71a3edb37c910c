"""The page in Chromium, as `build -o cards.html` writes it."""

import pytest
from playwright.sync_api import expect

from tests.preview.support import built_page, definitions, write, write_course
from tests.support.browser import Reviewer, anki_assets


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return built_page(write_course(tmp_path_factory.mktemp("course"))).as_uri()


def test_cards_flip_by_click_and_are_typeset_offline(visit, address):
    tab = visit(address, offline=True)
    card = tab.card("Bézout")
    expect(card).not_to_contain_text("integers")
    card.locator(".title").click()
    expect(card.locator("mjx-container[display] mjx-math")).to_be_visible()
    expect(card.locator("mjx-assistive-mml math")).to_contain_text("gcd")
    tab.page.wait_for_function(
        "() => [...document.fonts].some(f => f.family == 'MJXTEX-I' && f.status == 'loaded')"
    )
    card.locator("summary").click()
    expect(card.get_by_text("Euclid")).to_be_visible()
    card.get_by_role("button", name="Hide answer").click()
    expect(card).not_to_contain_text("integers")
    expect(card.get_by_role("button", name="Show answer")).to_be_focused()

    tab.card("Limit").first.locator(".title").click()
    expect(tab.rows.locator("img")).to_have_js_property("naturalWidth", 40)


def test_mathjax_is_set_up_as_in_anki(browser, visit, address):
    setup = """async () => {
        await MathJax.startup.promise;
        const {packages, inlineMath, displayMath, processEscapes, processEnvironments, processRefs}
            = MathJax.startup.input[0].options;
        return [MathJax.version, [...new Set(packages)].sort(), inlineMath, displayMath,
            processEscapes, processEnvironments, processRefs];
    }"""
    in_anki = Reviewer(browser, anki_assets()).page.evaluate(setup)
    assert "mathtools" in in_anki[1]
    assert visit(address).page.evaluate(setup) == in_anki


def test_keys(visit, address):
    tab = visit(address)
    expect(tab.card("Bézout")).to_be_visible()
    tab.type("j", "j", "j", "k", "Space")
    expect(tab.card("Hide answer")).to_contain_text("integers")
    tab.type("Enter")
    expect(tab.card("Hide answer")).to_have_count(0)
    tab.type("a")
    expect(tab.card("Group").first).to_contain_text("monoid")
    tab.type("/", "f", "j", "a")
    expect(tab.count).to_have_text("0 of 5 cards")
    tab.type("Escape", "f")
    expect(tab.count).to_have_text("1 of 5 cards")
    tab.type("?")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Flip the card")


def test_search_and_filters_combine_and_outlive_a_reload(visit, address):
    tab = visit(address)
    for query, count in [
        ("BEZOUT'S", 1),
        (r"\gcd", 1),
        ("sums partial", 1),
        ('"sums partial"', 0),
        ("limits.md", 2),
        ("class", 0),
    ]:
        tab.search(query)
        expect(tab.count).to_have_text(f"{count} of 5 cards")
        expect(tab.rows).to_have_count(count)
    tab.press("Clear filters")
    tab.page.get_by_label("Deck").select_option(label="algebra")
    expect(tab.rows).to_have_count(3)
    tab.press("Flagged")
    tab.page.reload()
    expect(tab.rows).to_contain_text(["Two dice"])
    expect(tab.count).to_have_text("1 of 5 cards")
    tab.page.get_by_label("Deck").select_option(label="analysis")
    expect(tab.rows).to_have_count(0)


def test_findings_stand_beside_their_card_and_in_a_list(visit, address):
    tab = visit(address)
    card = tab.card("Two dice")
    expect(card.locator(".pv-line")).to_contain_text(r"10  Two dice give \cloze{$6 \times 6 = 38$}")
    expect(card.locator(".pv-line mark")).to_contain_text("38")
    paper, notice = (card.locator(part).bounding_box() for part in (".pv-paper", ".pv-notice"))
    assert notice["x"] > paper["x"] + paper["width"]

    expect(tab.page.get_by_role("button", name="Skipped")).to_be_hidden()
    tab.press("Findings 1")
    tab.press("Show its card")
    expect(card).to_be_focused()
    expect(card.locator(".banner")).to_contain_text("36")
    expect(card.locator(".banner mjx-container").first).to_be_visible()


def test_a_phone_at_night(visit, address):
    phone = {"width": 320, "height": 640}
    tab = visit(address + "#flagged=true&answers=true", viewport=phone, color_scheme="dark")
    expect(tab.rows.locator("mjx-container:not(.banner *)")).to_be_visible()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(tab.rows.locator(".card")).not_to_have_css("background-color", "rgb(255, 255, 255)")
    tab.press("Night mode")
    expect(tab.rows.locator(".card")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_note_text_stays_text(visit, tmp_path):
    markup = "</script><i id=leak>{{Back}}$&"
    write(tmp_path / "notes2cards.toml", f"deck = '{markup}'")
    write(
        tmp_path / "<i id=leak>.md",
        f"> [!definition] Tag `{markup}`\n> Text.\n> `{markup}` and $2 + 2 = 5$.\n",
    )
    tab = visit(built_page(tmp_path).as_uri())
    expect(tab.rows.locator(".title")).to_have_text(f"Tag {markup}")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(markup)
    assert tab.page.locator("#leak").count() == 0
    tab.press("Findings")
    expect(tab.rows).to_contain_text("<i id=leak>.md:3")
    assert tab.page.locator("#leak").count() == 0


def test_of_thousands_of_cards_only_those_near_the_screen_are_drawn(visit, tmp_path):
    write(tmp_path / "terms.md", definitions(5000))
    tab = visit(built_page(tmp_path).as_uri() + "#answers=true")
    expect(tab.count).to_have_text("5,000 cards")
    expect(tab.rows.first.locator("mjx-container")).to_be_visible()
    tab.type("End")
    expect(tab.rows.last.locator("mjx-container")).to_contain_text("4999")
    expect(tab.rows.last).to_be_in_viewport()
    assert tab.page.locator("mjx-container").count() < 60
    for number in range(100, 1100, 100):
        tab.rows.nth(number).scroll_into_view_if_needed()
        expect(tab.rows.nth(number)).to_contain_text(f"Term n{number}")
    expect(tab.rows.first).to_be_empty()
    tab.rows.first.scroll_into_view_if_needed()
    expect(tab.rows.first.locator("mjx-container")).to_be_visible()

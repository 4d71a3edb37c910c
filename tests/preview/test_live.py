"""The page in Chromium, following `notes2cards preview`."""

from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

from playwright.sync_api import expect

from notes2cards.preview import refreshing, runs
from notes2cards.preview.server import serving
from notes2cards.project.project import Request
from tests.preview.support import definitions, draw, edit, write, write_course


def test_a_save_keeps_the_place_the_filters_and_the_flipped_cards(visit, preview, tmp_path):
    note = tmp_path / "terms.md"
    write(note, definitions(60) + "> [!definition] Other\n> Thing.\n")
    tab = visit(preview(tmp_path).address)
    tab.search("term is")
    expect(tab.count).to_have_text("60 of 61 cards")
    tab.rows.nth(40).evaluate("row => row.scrollIntoView({block: 'center'})")
    tab.card("Term n40").locator(".title").click()
    expect(tab.card("Term n40")).to_contain_text("It is")
    top = tab.card("Term n40").bounding_box()["y"]

    # With no ledger, a new title is a new id.
    new = "> [!definition] First term\n> It is new.\n\n"
    write(note, new + note.read_text().replace("Term n40\n> It is", "Renamed term\n> It is now"))
    expect(tab.card("Renamed term")).to_contain_text("It is now")
    expect(tab.count).to_have_text("61 of 62 cards")
    expect(tab.card("Hide answer")).to_have_count(1)
    assert abs(tab.card("Renamed term").bounding_box()["y"] - top) <= 2

    expect(tab.page.locator("#news")).to_contain_text("1 card changed, 1 card added")
    tab.page.locator("#news button").click()
    expect(tab.card("It is new")).to_be_in_viewport()


def test_pictures_diagnostics_failure_and_restart(visit, preview, tmp_path):
    program = preview(write_course(tmp_path))
    tab = visit(program.address + "#answers=true&search=limits.md")
    expect(tab.rows.locator("img")).to_have_js_property("naturalWidth", 40)
    draw(tmp_path / "analysis/plot.png", 70)
    expect(tab.rows.locator("img")).to_have_js_property("naturalWidth", 70)

    write(tmp_path / "notes2cards.toml", "dek = 'Maths'")
    expect(tab.page.get_by_role("alert")).to_contain_text("Did you mean deck?")
    expect(tab.rows).to_have_count(2)
    edit(tmp_path / "notes2cards.toml", "dek", "deck")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Maths")
    expect(tab.page.locator("#failure")).to_be_empty()

    tab.search("")
    tab.press("Findings 2")
    expect(tab.card("12 + 30")).to_contain_text("Flags no card")
    tab.press("Skipped 1")
    expect(tab.rows.locator(".pv-source")).to_contain_text("Obvious.")
    tab.press("Diagnostics 1")
    expect(tab.rows.locator(".pv-message")).to_contain_text("absent.png")

    program.stop()
    expect(tab.page.locator("#connection")).to_contain_text("Stopped")
    draw(tmp_path / "analysis/absent.png", 10)
    preview(tmp_path, f"--port={program.port}")
    expect(tab.count).to_have_text("Every note was read without trouble.")
    expect(tab.page.locator("#connection")).to_have_text("Live")


def test_cards_go_ahead_of_a_slow_checker_and_keep_their_flags(visit, tmp_path, monkeypatch):
    request, turns = Request((write_course(tmp_path),)), Semaphore(2)

    def held_back(*arguments, check):
        assert turns.acquire(timeout=60)
        return runs.run(*arguments, check=check)

    monkeypatch.setattr(refreshing, "run", held_back)
    with serving(0) as server, ThreadPoolExecutor() as pool:
        refreshing.refresh(server, request, None, check=True)
        tab = visit(server.address + "#flagged=true&answers=true")
        expect(tab.rows.locator(".pv-face")).to_contain_text("Two dice")
        edit(tmp_path / "algebra/groups.tex", "38$} outcomes", "36$} results")
        pool.submit(refreshing.refresh, server, request, None, check=True)
        expect(tab.page.locator("#connection")).to_have_text("Reading…")
        turns.release()
        expect(tab.rows.locator(".pv-face")).to_contain_text("results")
        expect(tab.page.locator("#connection")).to_have_text("Checking…")
        expect(tab.rows.locator(".banner, .pv-error")).to_have_count(2)
        turns.release()
        expect(tab.count).to_have_text("0 of 5 cards")
        expect(tab.page.locator("#connection")).to_have_text("Live")
